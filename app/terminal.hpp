// What the program says on standard error: errors, warnings and progress.
#pragma once

#include <chrono>
#include <exception>
#include <string>

#include "base/platform.hpp"

namespace rst::app {

using platform::error_status;

// Each is one line, whatever the message holds. Any thread may print.
std::string line_of(const std::string& message);
std::string message_of(const std::exception& error);
void print_error(const std::exception& error);
void print_warning(const std::string& message);

// Throws if what was printed to standard output did not arrive.
void flush_output();

// A bar with the time left, which appears on a terminal once a job has taken a while, and leaves no
// trace. The parts of a job that has one show none of their own.
class Progress {
public:
    explicit Progress(std::string label);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    void show(double fraction);
    void erase() const;

private:
    std::string label_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    double next_seconds_ = 0.3;
    bool is_outermost_;
};

}  // namespace rst::app
