// Checks PNG and JPEG files before their decoders see them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace rst::io {

inline constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n";

inline constexpr std::string_view jpeg_signature = "\xFF\xD8";

struct SoundPicture {
    std::string bytes;
    std::uint64_t width = 0;
    std::uint64_t height = 0;
    /// The decoded value that a grey PNG has as clear, which OpenCV passes over.
    std::optional<double> clear_grey = std::nullopt;
};

/// libpng prints to stderr about damage and about the colour profiles that common editors write,
/// and OpenCV cannot stop it. So this keeps only the chunks that hold or turn pixels; nothing if
/// any of those is damaged or missing. `file` starts with the signature.
std::optional<SoundPicture> png_pixel_chunks(std::string_view file);

/// OpenCV fills the missing rows of a cut JPEG without a word. This gives a whole one up to its
/// end, without what cameras append; otherwise nothing.
std::optional<SoundPicture> whole_jpeg(std::string_view file);

}  // namespace rst::io
