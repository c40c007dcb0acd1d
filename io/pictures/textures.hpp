// Finds and decodes the textures of one model, each once.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <tuple>

#include "base/report.hpp"
#include "io/file_finder.hpp"
#include "mesh/mesh.hpp"

namespace rst::io {

struct Image {
    std::string name;
    cv::Mat pixels;  ///< CV_8UC4, BGRA.
};

/// What a texture's alpha looks like: nothing but zeros, all or nothing, or mostly in between.
enum class AlphaUse { Padding, CutOut, Shades };

/// A texture that is missing or unreadable gives a warning and a null image.
class Textures {
public:
    explicit Textures(Report& report) : report_(report), finder_(report) {}

    const Image* from_file(const std::filesystem::path& folder, std::string_view name);
    /// Decodes an image file that is embedded in the model; `name` tells it from the others.
    const Image* from_bytes(const std::string& name, std::string_view bytes);
    /// The same, for a file that must first be unpacked, which happens once.
    const Image* from_bytes(const std::string& name, const std::function<std::string()>& unpack);

    /// Makes `color` the material's texture, with its alpha from `opacity`. Either may be null.
    /// `channel` is the opacity's: one of "bgra", 'l' for its brightness, or 0 to go by habit.
    void apply(const Image* color, const Image* opacity, Material& material, char channel = 0);

private:
    const Image* decode_once(const std::string& name, const std::function<cv::Mat()>& decode);

    Report& report_;
    FileFinder finder_;
    std::map<std::string, std::filesystem::path> first_spellings_;  ///< By lower-case name.
    std::map<std::string, Image> images_;
    std::map<std::tuple<const Image*, const Image*, char>, cv::Mat> with_opacity_;
    std::map<const void*, AlphaUse> alpha_uses_;  ///< By a texture's pixels.
};

/// CV_8UC4 as it is stored, and CV_8UC3 as cv::imread gives it. They throw ReadError, whose text
/// follows the file's name.
cv::Mat read_picture(const std::filesystem::path& path);
cv::Mat read_photograph(const std::filesystem::path& path);

}  // namespace rst::io
