// Decodes TGA through stb_image.
#include "io/pictures/tga.hpp"

#include <algorithm>
#include <memory>
#include <new>
#include <opencv2/imgproc.hpp>

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_TGA
#define STBI_NO_STDIO
#define STBI_MAX_DIMENSIONS 16384
#include <stb_image.h>

namespace rst::io {

cv::Mat decode_tga(std::string_view file) {
    const auto* const bytes = reinterpret_cast<const stbi_uc*>(file.data());
    cv::Size size;
    // A run of 128 pixels takes at least two bytes.
    if (stbi_info_from_memory(bytes, static_cast<int>(file.size()), &size.width, &size.height,
                              nullptr) == 0 ||
        1.0 * size.width * size.height > 64.0 * static_cast<double>(file.size())) {
        return {};
    }
    // stb_image fills in what a cut file lacks, so its reads are watched.
    struct Source {
        std::string_view rest;
        bool ran_out = false;
    } source{file};
    const stbi_io_callbacks callbacks{
        [](void* own, char* to, int count) {
            Source& from = *static_cast<Source*>(own);
            const std::size_t copied = from.rest.copy(to, count);
            from.rest.remove_prefix(copied);
            from.ran_out |= copied == 0 && count > 0;
            std::fill(to + copied, to + count, 0);
            return static_cast<int>(copied);
        },
        [](void* own, int count) {
            std::string_view& rest = static_cast<Source*>(own)->rest;
            rest.remove_prefix(std::min<std::size_t>(count, rest.size()));
        },
        [](void* own) { return static_cast<Source*>(own)->rest.empty() ? 1 : 0; }};
    const std::unique_ptr<stbi_uc, void (*)(void*)> rgba(
        stbi_load_from_callbacks(&callbacks, &source, &size.width, &size.height, nullptr, 4),
        stbi_image_free);
    if (!rgba && std::string_view(stbi_failure_reason()) == "outofmem") {
        throw std::bad_alloc();
    }
    cv::Mat bgra;
    if (rgba && !source.ran_out) {
        cv::cvtColor(cv::Mat(size, CV_8UC4, rgba.get()), bgra, cv::COLOR_RGBA2BGRA);
        if (const bool runs_leftwards = (file.at(17) & 0x10) != 0;
            runs_leftwards) {  // stb_image ignores it.
            cv::flip(bgra, bgra, 1);
        }
    }
    return bgra;
}

}  // namespace rst::io
