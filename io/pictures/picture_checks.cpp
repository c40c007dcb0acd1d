// Walks a PNG's chunks and a JPEG's segments.
#include "io/pictures/picture_checks.hpp"

#include "base/input.hpp"
#include "base/text.hpp"

namespace rst::io {

std::optional<SoundPicture> png_pixel_chunks(std::string_view file) {
    constexpr std::size_t frame_bytes = 12;  // Length, type and checksum.
    SoundPicture kept{std::string(png_signature)};
    file.remove_prefix(png_signature.size());
    int grey_bits = 0;
    while (file.size() >= frame_bytes) {
        const std::size_t length = unsigned_from(file.substr(0, 4), ByteOrder::Big);
        if (length > file.size() - frame_bytes) {
            break;
        }
        const std::string_view type = file.substr(4, 4);
        if (type[0] != lower_case(type[0]) || type == "tRNS" || type == "eXIf") {
            kept.bytes += file.substr(0, frame_bytes + length);
        }
        if (type == "IHDR" && length >= 10) {
            kept.width = unsigned_from(file.substr(8, 4), ByteOrder::Big);
            kept.height = unsigned_from(file.substr(12, 4), ByteOrder::Big);
            grey_bits = file[17] == 0 ? file[16] : 0;
        } else if (type == "tRNS" && length == 2 && grey_bits > 0) {
            const int widening = grey_bits < 8 ? 255 / ((1 << grey_bits) - 1) : 1;
            kept.clear_grey = widening * unsigned_from(file.substr(8, 2), ByteOrder::Big);
        } else if (type == "IEND") {
            return kept;
        }
        file.remove_prefix(frame_bytes + length);
    }
    return std::nullopt;
}

std::optional<SoundPicture> whole_jpeg(std::string_view file) {
    SoundPicture picture;
    for (std::size_t at = 2; (at = file.find('\xFF', at)) < file.size() - 1;) {
        const auto marker = static_cast<unsigned char>(file[++at]);
        if (marker == 0xD9) {
            picture.bytes = file.substr(0, at + 1);
            return picture;
        }
        // The rest have no length: padding, restarts, and a 255 in the compressed data.
        if (marker >= 0xC0 && marker != 0xFF && (marker < 0xD0 || marker > 0xD8)) {
            const std::string_view segment = file.substr(at + 1);
            const bool starts_frame =
                marker < 0xD0 && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
            if (starts_frame && segment.size() >= 7) {
                picture.height = unsigned_from(segment.substr(3, 2), ByteOrder::Big);
                picture.width = unsigned_from(segment.substr(5, 2), ByteOrder::Big);
            }
            at += 1 + unsigned_from(segment.substr(0, 2), ByteOrder::Big);
        }
    }
    return std::nullopt;
}

}  // namespace rst::io
