// Saves pictures and maps so that a file is only ever replaced by a complete one.
#pragma once

#include <filesystem>
#include <opencv2/core/mat.hpp>
#include <string>
#include <vector>

namespace rst::app {

// Each has its own formats: those that hold it without loss, and JPEG for a plain picture.
enum class Content { Picture, PictureWithAlpha, Depth, Ids, Mask };

bool has_extension_for(const std::filesystem::path& path, Content content);
// "a, b or c"
std::string extensions_for(Content content);
bool is_png(const std::filesystem::path& path);
bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b);

// Throws what can be foreseen before any work: a wrong extension, or a missing folder.
void check_destination(const std::filesystem::path& path, Content content);

struct PictureFile {
    std::filesystem::path path;
    cv::Mat picture;
};

// Writes all of them beside their places before it moves any into place.
void save(const std::vector<PictureFile>& files);

}  // namespace rst::app
