// How a reader reports errors, warnings and progress.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <opencv2/core.hpp>
#include <set>
#include <stdexcept>
#include <string>
#include <utility>

#include "base/folder_listings.hpp"
#include "base/load_callbacks.hpp"
#include "base/text.hpp"

namespace rst {

/// A fault in the file being read. The text gives place and cause; `load_mesh` adds the file.
class ReadError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The share of the progress bar for reading the file; the rest is for building the mesh.
inline constexpr double reading_share = 0.7;

/// Passes warnings, progress and files to the caller of one load.
class Report {
public:
    Report() = default;
    Report(std::filesystem::path model, LoadCallbacks callbacks, std::filesystem::path assets)
        : model_(std::move(model)), assets_(std::move(assets)), callbacks_(std::move(callbacks)) {}

    /// The loads of a batch share these two. `reserve` is told of the bytes that a texture or an
    /// unpacked part is about to take, and may wait until other loads have given theirs back.
    std::shared_ptr<FolderListings> listings = std::make_shared<FolderListings>();
    std::function<void(std::uint64_t bytes)> reserve = [](std::uint64_t /*bytes*/) {};

    const std::filesystem::path& model() const { return model_; }
    const std::filesystem::path& assets() const { return assets_; }
    const LoadCallbacks& callbacks() const { return callbacks_; }

    void uses_file(const std::filesystem::path& path) {
        if (callbacks_.on_file && files_.insert(path).second) {
            callbacks_.on_file(path);
        }
    }

    void misses_file(const std::filesystem::path& path) {
        if (callbacks_.on_missing_file && missing_files_.insert(path).second) {
            callbacks_.on_missing_file(path);
        }
    }

    /// Gives each distinct warning once.
    void warn(const std::string& message) {
        if (!callbacks_.on_warning || given_.size() > max_warnings ||
            !given_.insert(message).second) {
            return;
        }
        const bool too_many = given_.size() > max_warnings;
        callbacks_.on_warning(with_file_name(too_many ? "further warnings are left out" : message));
    }

    void progress(double fraction) const {
        if (callbacks_.on_progress) {
            callbacks_.on_progress(fraction);
        }
    }

    /// Returns what `read` does. If that fails, it throws a std::runtime_error that names the file.
    template <class Read>
    auto naming_the_file(const Read& read) const {
        constexpr const char* no_memory = "there is not enough memory to load it";
        try {
            return read();
        } catch (const ReadError& error) {
            throw std::runtime_error(with_file_name(error.what()));
        } catch (const std::bad_alloc&) {
            throw std::runtime_error(with_file_name(no_memory));
        } catch (const cv::Exception& error) {
            throw std::runtime_error(
                with_file_name(error.code == cv::Error::StsNoMem ? no_memory : error.err));
        }
    }

private:
    std::string with_file_name(const std::string& message) const {
        return printable(model_.u8string() + ": " + message);
    }

    static constexpr std::size_t max_warnings = 50;

    std::filesystem::path model_, assets_;
    LoadCallbacks callbacks_;
    std::set<std::filesystem::path> files_, missing_files_;
    std::set<std::string> given_;
};

}  // namespace rst
