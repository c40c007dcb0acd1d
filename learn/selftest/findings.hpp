// Sentences in two languages, and the log in which the tests leave what they find.
#pragma once

#include "arithmetic.hpp"

namespace selftest {

struct Text {
    std::string english, chinese;
};

Text verbatim(const std::string& text) {
    return {text, text};
}
Text show(double value) {
    std::ostringstream out;
    out.precision(4);
    out << (std::abs(value) < 1e-6 ? 0 : value);
    return verbatim(out.str());
}

// Puts the values in place of {0}, {1} and so on.
Text fill(Text pattern, const std::vector<Text>& values) {
    for (size_t i = 0; i < values.size(); ++i) {
        const std::string mark = "{" + std::to_string(i) + "}";
        for (const auto language : {&Text::english, &Text::chinese}) {
            const size_t at = (pattern.*language).find(mark);
            if (at != std::string::npos) {
                (pattern.*language).replace(at, mark.size(), values[i].*language);
            }
        }
    }
    return pattern;
}

Text show(double x, double y) {
    return fill(verbatim("({0}, {1})"), {show(x), show(y)});
}
Text show(Vec v) {
    return fill(verbatim("({0}, {1}, {2})"), {show(v.x), show(v.y), show(v.z)});
}
Text show(const Corners& c) {
    return fill({"the triangle {0} {1} {2}", "三角形 {0} {1} {2}"},
                {show(c[0].x, c[0].y), show(c[1].x, c[1].y), show(c[2].x, c[2].y)});
}

// Two sentences, of which either may be empty.
Text operator+(const Text& a, const Text& b) {
    return {a.english + (a.english.empty() || b.english.empty() ? "" : " ") + b.english,
            a.chinese + b.chinese};
}

Text unseen_in_homework() {
    return {"This fault cannot show in the homework's own picture.",
            "这个错误在作业本身的图里看不出来。"};
}

Text depends_on(const char* function) {
    return fill({"It depends on {0}: put that right first.", "它要用到 {0}，请先把那个函数改对。"},
                {verbatim(function)});
}

Text finding(const Text& input, const Text& got, const Text& expected, const Text& cause) {
    return fill({"For {0}: {1}, but it should be {2}.",
                 "测试用例：{0}。结果：{1}，正确的应是 {2}。"},
                {input, got, expected}) +
           cause;
}

enum class Kind : char {
    Trying = 't',
    Wrong = 'w',
    Remark = 'r',
    Untested = 'u',
    Done = 'd',
    Found = 'f'  // Of a bonus: that it was attempted.
};

// What the tests have found. It is a file, as each test is a process that may die at any point.
struct Log {
    std::string path;
    bool chinese = false;
    std::string function;  // The one being tested.

    std::string pick(const Text& text) const { return chinese ? text.chinese : text.english; }

    void add(Kind kind, const Text& text = {}) const {
        std::string line = pick(text);
        for (char& c : line) {
            c = std::iscntrl(static_cast<unsigned char>(c)) ? ' ' : c;
        }
        std::ofstream(path, std::ios::app)
            << static_cast<char>(kind) << function << ' ' << line << '\n';
    }

    // Returns false, so that a check can end with it.
    // A cause is given only if it reproduces what was seen.
    bool wrong(const Text& input, const Text& got, const Text& expected,
               const Text& cause = {}) const {
        add(Kind::Wrong, finding(input, got, expected, cause));
        return false;
    }

    Log about(const std::string& other) const { return {path, chinese, other}; }

    std::vector<std::string> notes(Kind kind) const {
        const std::string start = static_cast<char>(kind) + function + ' ';
        std::vector<std::string> found;
        std::ifstream file(path);
        for (std::string line; std::getline(file, line);) {
            if (line.compare(0, start.size(), start) == 0) {
                found.push_back(line.substr(start.size()));
            }
        }
        return found;
    }

    bool is_found() const { return !notes(Kind::Found).empty(); }
    bool is_wrong() const { return !notes(Kind::Wrong).empty(); }
    bool is_right() const { return !is_wrong() && notes(Kind::Untested).empty(); }
};

}  // namespace selftest
