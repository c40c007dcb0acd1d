// Reads the options, runs the steps and prints the results.
#pragma once

#include "steps.hpp"

namespace selftest {

// The functions that get a verdict: those that are required, and then each bonus that was
// attempted.
std::vector<std::string> rows_of(const std::vector<Step>& steps, const Log& log) {
    std::vector<std::string> rows;
    for (const Step& step : steps) {
        if (step.function != "unit_colours" && step.function != "bilinear") {
            rows.push_back(step.function);
        }
    }
    for (const char* bonus : {"msaa", "bilinear"}) {
        if (log.about(bonus).is_found()) {
            rows.emplace_back(bonus);
        }
    }
    return rows;
}

void print_result(const Homework& homework, const Log& log, bool as_tsv) {
    const bool is_written = log.is_right() || !is_unwritten(homework, log.function);
    const Text result = log.is_right()   ? Text{"right", "正确"}
                        : !is_written    ? Text{"not written", "未完成"}
                        : log.is_wrong() ? Text{"wrong", "错误"}
                                         : Text{"not tested", "未测试"};
    std::string findings;
    for (const Kind kind : {Kind::Wrong, Kind::Untested, Kind::Remark}) {
        for (const std::string& note : is_written ? log.notes(kind) : std::vector<std::string>()) {
            findings += !as_tsv ? "\n    " : findings.empty() ? "" : " ";
            findings += (kind == Kind::Remark ? log.pick({"Remark: ", "提示："}) : "") + note;
        }
    }
    if (as_tsv) {
        std::cout << homework.assignment << '\t' << log.function << '\t' << result.english << '\t';
    } else {
        std::cout << log.function << ": " << log.pick(result);
    }
    std::cout << findings << '\n';
}

bool locale_is_chinese() {
    for (const char* name : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
        const char* value = std::getenv(name);
        if (value && *value) {
            return std::string(value).compare(0, 2, "zh") == 0;
        }
    }
#ifdef _WIN32
    return PRIMARYLANGID(GetUserDefaultUILanguage()) == LANG_CHINESE;
#else
    return false;
#endif
}

Text usage() {
    return {
        "Usage: selftest [--lang en|zh] [--seconds N] [--tsv]\n"
        "Tests the homework that it was built with. --seconds is each function's time, 20 by "
        "default.\n"
        "--tsv prints a line for each: assignment, function, result and finding.",
        "用法：selftest [--lang en|zh] [--seconds N] [--tsv]\n"
        "测试与它一起编译的作业。--seconds 是每个函数的时限，默认 20 秒。\n"
        "--tsv 让每个函数输出一行：作业、函数、结果和说明。"};
}

struct Options {
    bool chinese = locale_is_chinese(), as_tsv = false, help = false;
    int seconds = 20;
    std::string unknown;  // The first argument that cannot be used.
    int step = -1;        // Where there is no fork(), the program runs itself for each step.
};

Options parse(const std::vector<std::string>& words) {
    Options options;
    for (size_t i = 0; i < words.size(); ++i) {
        const std::string& word = words[i];
        const std::string value = i + 1 < words.size() ? words[i + 1] : "";
        const bool is_number = !value.empty() && value.size() < 5 &&
                               value.find_first_not_of("0123456789") == std::string::npos;
        if (word == "--tsv") {
            options.as_tsv = true;
        } else if (word == "--help" || word == "-h") {
            options.help = true;
        } else if (word == "--lang" && (value == "en" || value == "zh")) {
            options.chinese = words[++i] == "zh";
        } else if (word == "--seconds" && is_number && std::stoi(value) > 0) {
            options.seconds = std::stoi(words[++i]);
        } else if (word == "--step" && is_number && std::getenv("SELFTEST_LOG")) {
            options.step = std::stoi(words[++i]);
        } else if (options.unknown.empty()) {
            options.unknown.append(word).append(value.empty() ? "" : " ").append(value);
        }
    }
    return options;
}

int run(const Homework& homework, const Options& options) {
#ifdef _WIN32
    SetConsoleOutputCP(CP_UTF8);
#endif
    Log log{"", options.chinese, ""};
    if (!options.unknown.empty()) {
        throw std::runtime_error(log.pick(fill({"cannot use '{1}'\n{0}", "无法识别参数“{1}”\n{0}"},
                                               {usage(), verbatim(options.unknown)})));
    }
    if (options.help) {
        std::cout << log.pick(usage()) << '\n';
        return 0;
    }
    const std::vector<Step> steps = steps_for(homework);
    if (options.step >= 0) {
        const Step& step = steps.at(options.step);
        run_here(step, {std::getenv("SELFTEST_LOG"), options.chinese, step.function});
    }
    log.path = cv::tempfile(".log");
    if (!std::ofstream(log.path)) {
        throw std::runtime_error(
            log.pick({"cannot write a temporary file; set OPENCV_TEMP_PATH to a folder",
                      "无法写入临时文件，请把 OPENCV_TEMP_PATH 设为一个可写的文件夹"}));
    }
    if (!options.as_tsv) {
        std::cout << log.pick(fill({"Assignment {0}", "作业 {0}"}, {show(homework.assignment)}))
                  << std::endl;
    }
    for (size_t i = 0; i < steps.size(); ++i) {
        run_step(steps, i, log.about(steps[i].function), options.seconds);
    }
    bool all_right = true;
    for (const std::string& function : rows_of(steps, log)) {
        print_result(homework, log.about(function), options.as_tsv);
        all_right = all_right && log.about(function).is_right();
    }
    std::remove(log.path.c_str());
    std::remove((log.path + ".png").c_str());
    return all_right ? 0 : 1;
}

}  // namespace selftest
