// Which file formats hold each kind of result, and its bytes in one of them.
#pragma once

#include <filesystem>
#include <opencv2/core/mat.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace rst::io {

// Each has its own formats: those that hold it without loss, and JPEG for a plain picture.
enum class Content { Picture, PictureWithAlpha, Depth, Ids, Mask, Normals };

std::vector<std::string_view> formats_for(Content content);
// The extension, in lower case and without its dot.
std::string format_of(const std::filesystem::path& path);
bool has_extension_for(const std::filesystem::path& path, Content content);
bool is_png(const std::filesystem::path& path);

// Throws unless the extension suits the content, and the installed OpenCV keeps all its bits.
void check_format(const std::filesystem::path& path, Content content);

// In the format that the extension names.
std::vector<uchar> encode(const std::filesystem::path& path, const cv::Mat& picture);

[[noreturn]] void cannot_save(const std::filesystem::path& path,
                              const std::string& cause_and_remedy);

}  // namespace rst::io
