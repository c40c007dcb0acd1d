// Lists the tests of each assignment, and runs each in a process of its own.
#pragma once

#include "inside.hpp"
#include "rasterize.hpp"
#include "rotation.hpp"
#include "shaders.hpp"

namespace selftest {

struct Step {
    std::string function;
    bool is_callable;
    std::function<void(const Log&)> test;
    // A call that main() makes and the test does not. It excuses a failure.
    std::string omitted_call{};
};

std::vector<Step> steps_for(const Homework& h) {
    std::vector<Step> steps;
    const auto add = [&](const char* function, bool is_callable, auto test) {
        steps.push_back({function, is_callable, [&h, test](const Log& log) { test(h, log); }});
    };
    const auto add_shader = [&](const char* function, const ShaderWithTexture& shader,
                                Shading shading) {
        steps.push_back({function, shader != nullptr, [&h, &shader, shading](const Log& log) {
                             test_shader(h, shader, shading, log);
                         }});
    };
    if (h.assignment == 1) {
        add("get_model_matrix", h.model != nullptr, test_model);
        if (h.rotation || has(h.main_code, "get_rotation(")) {
            add("get_rotation", h.rotation != nullptr, test_rotation);
        }
    }
    if (h.phong && h.draw) {
        add("unit_colours", true, find_unit_colours);
    }
    add("get_projection_matrix", h.projection != nullptr, test_projection);
    if (h.assignment > 1) {
        add("insideTriangle", h.inside != nullptr, test_inside);
        add("rasterize_triangle", h.draw != nullptr, test_rasterize);
        steps.back().omitted_call = own_method(h);
    }
    if (h.bilinear) {
        add("bilinear", true, test_bilinear);
    }
    if (h.assignment == 3) {
        add_shader("phong_fragment_shader", h.phong, Shading::Phong);
        add_shader("texture_fragment_shader", h.texture, Shading::Texture);
        add_shader("bump_fragment_shader", h.bump, Shading::Bump);
        add_shader("displacement_fragment_shader", h.displacement, Shading::Displacement);
    }
    return steps;
}

void report_failure(const Step& step, const Log& log, const Text& what) {
    if (!step.omitted_call.empty()) {
        report_own_method(step.omitted_call, log);
        return;
    }
    const std::vector<std::string> inputs = log.notes(Kind::Trying);
    log.add(Kind::Wrong, fill({"For {0}: {1}", "测试用例：{0}。结果：{1}"},
                              {verbatim(inputs.empty() ? "?" : inputs.back()), what}));
}

[[noreturn]] void run_here(const Step& step, const Log& log) {
#ifdef _WIN32
    const char* nowhere = "NUL";
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    _set_error_mode(_OUT_TO_STDERR);
    std::signal(SIGABRT, [](int) { std::_Exit(3); });  // Or a dialog would wait for a click.
#else
    const char* nowhere = "/dev/null";
#endif
    // What the student's code prints is no part of the report.
    if (std::freopen(nowhere, "r", stdin) && std::freopen(nowhere, "w", stdout) &&
        std::freopen(nowhere, "w", stderr)) {
        try {
            step.test(log);
        } catch (const std::exception& error) {
            report_failure(step, log,
                           fill({"it throws an exception: {0}", "抛出了异常：{0}"},
                                {verbatim(std::string(error.what()).substr(0, 200))}));
        } catch (...) {
            report_failure(step, log, {"it throws an exception.", "抛出了异常。"});
        }
        log.add(Kind::Done);
    }
    std::_Exit(0);  // Destructors could trip over a damaged heap.
}

// Returns false if the time ran out.
bool run_apart(const std::vector<Step>& steps, size_t index, const Log& log, int seconds) {
#ifdef _WIN32
    static_cast<void>(steps);
    std::wstring program(32768, L'\0');
    GetModuleFileNameW(nullptr, program.data(), static_cast<DWORD>(program.size()));
    SetEnvironmentVariableA("SELFTEST_LOG", log.path.c_str());
    std::wstring command =
        L"selftest --step " + std::to_wstring(index) + L" --lang " + (log.chinese ? L"zh" : L"en");
    STARTUPINFOW startup{};
    startup.cb = sizeof startup;
    PROCESS_INFORMATION child{};
    if (!CreateProcessW(program.c_str(), command.data(), nullptr, nullptr, FALSE, 0, nullptr,
                        nullptr, &startup, &child)) {
        throw std::runtime_error(log.pick({"cannot start a process", "无法创建进程"}));
    }
    const bool in_time = WaitForSingleObject(child.hProcess, 1000 * seconds) == WAIT_OBJECT_0;
    TerminateProcess(child.hProcess, 1);
    WaitForSingleObject(child.hProcess, INFINITE);
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
    return in_time;
#else
    std::fflush(nullptr);
    const pid_t child = fork();
    if (child == 0) {
        // The processor's time, so that a busy machine fails nobody. The alarm ends a wait.
        const rlimit time{static_cast<rlim_t>(seconds), static_cast<rlim_t>(seconds) + 1}, core{};
        setrlimit(RLIMIT_CPU, &time);
        setrlimit(RLIMIT_CORE, &core);
        alarm(6 * seconds);
        run_here(steps[index], log);
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) < 0) {
        throw std::runtime_error(log.pick({"cannot start a process", "无法创建进程"}));
    }
    return !WIFSIGNALED(status) || (WTERMSIG(status) != SIGXCPU && WTERMSIG(status) != SIGALRM);
#endif
}

void run_step(const std::vector<Step>& steps, size_t index, const Log& log, int seconds) {
    const Step& step = steps[index];
    if (!step.is_callable) {
        log.add(Kind::Untested, {"It cannot be called by the starter's names and parameters.",
                                 "函数名或参数与作业框架里的不同，无法调用。"});
        return;
    }
    if (!run_apart(steps, index, log, seconds)) {
        report_failure(
            step, log,
            fill({"it does not return within {0} s. Does each loop move towards its end?",
                  "{0} 秒内没有返回。请检查是否有死循环。"},
                 {show(seconds)}));
    } else if (log.notes(Kind::Done).empty()) {
        report_failure(
            step, log,
            Text{"it crashes. Is an index out of range, a return missing, or << given too "
                 "few or too many values?",
                 "程序崩溃。常见的原因有下标越界、缺少 return，以及 << 后面的值个数不对。"});
    }
}

}  // namespace selftest
