// How a reader reports errors, warnings and progress.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <set>
#include <stdexcept>
#include <string>
#include <utility>

namespace rst::readers {

/// A fault in the file being read. The text gives place and cause; `load_mesh` adds the file.
class ReadError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The share of the progress bar for reading the file; the rest is for building the mesh.
inline constexpr double reading_share = 0.7;

/// Passes warnings and progress to the caller of one load.
class Report {
public:
    Report(std::string file_name, std::function<void(const std::string&)> on_warning,
           std::function<void(double)> on_progress)
        : file_name_(std::move(file_name)),
          on_warning_(std::move(on_warning)),
          on_progress_(std::move(on_progress)) {}

    /// Gives each distinct warning once.
    void warn(const std::string& message) {
        if (!on_warning_ || given_.size() > max_warnings || !given_.insert(message).second) {
            return;
        }
        const bool too_many = given_.size() > max_warnings;
        on_warning_(with_file_name(too_many ? "further warnings are left out" : message));
    }

    void progress(double fraction) const {
        if (on_progress_) {
            on_progress_(fraction);
        }
    }

    /// Messages quote the file, so control characters are blanked to keep them to one plain line.
    std::string with_file_name(const std::string& message) const {
        std::string line = file_name_ + ": " + message;
        std::replace_if(
            line.begin(), line.end(), [](unsigned char c) { return c < ' '; }, ' ');
        return line;
    }

private:
    static constexpr std::size_t max_warnings = 50;

    std::string file_name_;
    std::function<void(const std::string&)> on_warning_;
    std::function<void(double)> on_progress_;
    std::set<std::string> given_;
};

}  // namespace rst::readers
