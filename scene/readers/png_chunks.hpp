// Checks a PNG file before libpng sees it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace rst::readers {

inline constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n";

struct SoundPng {
    std::string bytes;
    std::uint64_t width = 0;
    std::uint64_t height = 0;
};

/// libpng prints to stderr about damage and about the colour profiles that common editors write,
/// and OpenCV cannot stop it. So this keeps only the chunks that hold pixels; nothing if any of
/// those is damaged or missing. `file` starts with the signature.
std::optional<SoundPng> png_pixel_chunks(std::string_view file);

}  // namespace rst::readers
