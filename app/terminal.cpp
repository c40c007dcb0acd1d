// Formats the lines for standard error.
#include "app/terminal.hpp"

#include <algorithm>
#include <atomic>
#include <iostream>
#include <mutex>
#include <new>
#include <opencv2/core.hpp>
#include <stdexcept>
#include <utility>

#include "base/platform.hpp"
#include "base/text.hpp"

namespace rst::app {
namespace {

std::mutex printing;
std::size_t bar_shown = 0;  // Characters.
std::atomic<int> bars{0};

void print_over_bar(const std::string& text) {
    const std::scoped_lock lock(printing);
    const std::string blank(std::exchange(bar_shown, 0), ' ');
    platform::print_to_stderr(blank.empty() ? text : "\r" + blank + "\r" + text);
}

}  // namespace

std::string line_of(const std::string& message) {
    return "Rasterizer: " + printable(message) + "\n";
}

std::string message_of(const std::exception& error) {
    const auto* from_opencv = dynamic_cast<const cv::Exception*>(&error);
    if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr ||
        (from_opencv != nullptr && from_opencv->code == cv::Error::StsNoMem)) {
        return "out of memory: use a smaller --size, fewer samples (--aa) or a smaller model";
    }
    return error.what();
}

void print_error(const std::exception& error) {
    print_over_bar(line_of(message_of(error)));
}

void print_warning(const std::string& message) {
    print_over_bar(line_of("warning: " + message));
}

void flush_output() {
    if (!std::cout.flush()) {
        throw std::runtime_error("cannot write to standard output: is the disk full?");
    }
}

Progress::Progress(std::string label) : label_(std::move(label)), is_outermost_(bars++ == 0) {}

Progress::~Progress() {
    erase();
    --bars;
}

void Progress::show(double fraction) {
    constexpr int bar_length = 20;
    const double seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    if (!is_outermost_ || seconds < next_seconds_ || fraction <= 0 ||
        !platform::stderr_is_terminal()) {
        return;
    }
    next_seconds_ = seconds + 0.1;
    const int filled = std::min(static_cast<int>(bar_length * fraction), bar_length);
    const int left = cvCeil(std::min(seconds * (1 - fraction) / fraction, 1e8));
    std::string line =
        label_ + ": [" + std::string(filled, '#') + std::string(bar_length - filled, '.') +
        cv::format("] %d%%, %d:%02d left", static_cast<int>(100 * fraction), left / 60, left % 60);
    const std::scoped_lock lock(printing);
    line.resize(bar_shown = std::max(bar_shown, line.size()), ' ');
    platform::print_to_stderr("\r" + line);
}

void Progress::erase() const {
    if (is_outermost_) {
        print_over_bar("");
    }
}

}  // namespace rst::app
