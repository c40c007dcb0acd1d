// Formats the lines for standard error.
#include "app/terminal.hpp"

#include <algorithm>
#include <iostream>
#include <new>
#include <opencv2/core.hpp>
#include <opencv2/core/utils/logger.hpp>
#include <stdexcept>
#include <utility>

#include "platform/guard.hpp"
#include "platform/platform.hpp"

namespace rst::app {

std::string line_of(std::string message) {
    std::replace_if(
        message.begin(), message.end(), [](unsigned char c) { return c < ' ' || c == 127; }, ' ');
    return "Rasterizer: " + message + "\n";
}

void silence_opencv() {
    cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_SILENT);
}

void print_error(const std::exception& error) {
    const auto* from_opencv = dynamic_cast<const cv::Exception*>(&error);
    if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr ||
        (from_opencv != nullptr && from_opencv->code == cv::Error::StsNoMem)) {
        std::cerr << line_of(
            "out of memory: use a smaller --size, fewer samples (--aa) or a smaller model");
    } else {
        std::cerr << line_of(error.what());
    }
}

void print_warning(const std::string& message) {
    std::cerr << line_of("warning: " + message);
}

void flush_output() {
    if (!std::cout.flush()) {
        throw std::runtime_error("cannot write to standard output: is the disk full?");
    }
}

Progress::Progress(std::string label) : label_(std::move(label)) {}

void Progress::show(double fraction) {
    const int percent = static_cast<int>(100 * fraction);
    if (percent != shown_ && platform::stderr_is_terminal() &&
        std::chrono::steady_clock::now() - start_ > std::chrono::milliseconds(300)) {
        std::cerr << "\r" + label_ + ": " + std::to_string(percent) + "%";
        shown_ = percent;
    }
}

void Progress::erase() {
    if (std::exchange(shown_, -1) >= 0) {
        std::cerr << "\r" + std::string(label_.size() + sizeof ": 100%", ' ') + "\r";
    }
}

void read_guarded(const std::filesystem::path& file, const std::string& library,
                  const std::function<void()>& work) {
    std::error_code ignored;
    platform::guarded(std::filesystem::file_size(file, ignored),
                      line_of(file.u8string() + ": it is damaged or nested too deeply, and " +
                              library + " failed on it; save it again"),
                      error_status, work);
}

}  // namespace rst::app
