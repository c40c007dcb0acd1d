// Runs the built program as a user would: in a folder of its own, with no display.
#pragma once

#include <gtest/gtest.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <iterator>
#include <opencv2/imgcodecs.hpp>
#include <set>
#include <string>
#include <vector>

#include "tests/support/scratch_folder.hpp"

namespace rst::test {

using Arguments = std::vector<std::string>;

struct Outcome {
    int status = -1;  // -1 after a crash.
    std::string out;
    std::string err;
    int signal = 0;  // The one that ended it.
};

inline std::string contents_of(const std::filesystem::path& path) {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

inline testing::AssertionResult contains(const std::string& text, const std::string& part) {
    return testing::AssertionResult(text.find(part) != std::string::npos) << "in: " << text;
}

class Program : public testing::Test {
protected:
    // `prepare` runs in the child, just before the program starts.
    Outcome run(
        const Arguments& arguments, const std::function<void()>& prepare = [] {}) const {
        return wait_for(start(arguments, prepare));
    }

    pid_t start(Arguments arguments, const std::function<void()>& prepare) const {
        arguments.insert(arguments.begin(), RST_PROGRAM);
        std::vector<char*> argv(arguments.size() + 1);
        std::transform(arguments.begin(), arguments.end(), argv.begin(),
                       [](std::string& argument) { return argument.data(); });
        std::fflush(nullptr);
        const pid_t child = fork();
        if (child == 0) {
            setenv("LC_ALL", "C", 1);
            unsetenv("DISPLAY");
            unsetenv("WAYLAND_DISPLAY");
            unsetenv("QT_QPA_PLATFORM");
            if (chdir(folder.path().c_str()) == 0 &&
                std::freopen((logs_.path() / "out").c_str(), "w", stdout) != nullptr &&
                std::freopen((logs_.path() / "err").c_str(), "w", stderr) != nullptr) {
                prepare();
                execv(argv[0], argv.data());
            }
            _exit(127);
        }
        return child;
    }

    Outcome wait_for(pid_t child) const {
        int status = 0;
        waitpid(child, &status, 0);
        return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, contents_of(logs_.path() / "out"),
                contents_of(logs_.path() / "err"), WIFSIGNALED(status) ? WTERMSIG(status) : 0};
    }

    cv::Mat read(const std::string& name) const {
        return cv::imread((folder.path() / name).string(), cv::IMREAD_UNCHANGED);
    }

    // Saves out.png, which must work without a word.
    cv::Mat picture(Arguments arguments) const {
        arguments.emplace_back("out.png");
        const Outcome outcome = run(arguments);
        EXPECT_EQ(outcome.status, 0);
        EXPECT_EQ(outcome.out + outcome.err, "");
        return read("out.png");
    }

    std::set<std::string> files() const {
        std::set<std::string> names;
        for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
            names.insert(entry.path().filename().string());
        }
        return names;
    }

    ScratchFolder folder;

private:
    ScratchFolder logs_;
};

inline std::function<void()> with_limit(decltype(RLIMIT_AS) resource, rlim_t bytes) {
    return [=] {
        const rlimit limit{bytes, bytes};
        setrlimit(resource, &limit);
    };
}

}  // namespace rst::test
