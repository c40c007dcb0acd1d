// Saves files so that one is only ever replaced by a complete one, and an input never.
#pragma once

#include <filesystem>
#include <opencv2/core/mat.hpp>
#include <vector>

#include "io/output/encode.hpp"
#include "io/output/input_files.hpp"

namespace rst::io {

// The absolute path. Through a symbolic link, it is that of the file at the other end.
std::filesystem::path resolved(const std::filesystem::path& path);

// Whether they are, or would be once saved.
bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b);

// The name with this before its extension.
std::filesystem::path with_suffix(std::filesystem::path path, const std::string& suffix);

// Throws what can be foreseen before any work: a format that will not do, or a missing folder.
void check_destination(const std::filesystem::path& path, Content content);
// Only the folder.
void check_place(const std::filesystem::path& path);

struct OutputFile {
    std::filesystem::path path;
    cv::Mat picture;
    std::string text{};  // In place of a picture.
};

// Writes all of them beside their places before it moves any into place.
void save(const std::vector<OutputFile>& files, const InputFiles& inputs);

}  // namespace rst::io
