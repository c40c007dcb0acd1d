// A chunk is its length, its type, the data, and a checksum of the type and the data.
#include "scene/readers/png_chunks.hpp"

#include <array>

#include "scene/readers/input.hpp"
#include "scene/readers/text.hpp"

namespace rst::readers {
namespace {

std::uint32_t png_checksum(std::string_view bytes) {
    static constexpr std::array<std::uint32_t, 256> table = [] {
        std::array<std::uint32_t, 256> remainders{};
        for (std::uint32_t byte = 0; byte < remainders.size(); ++byte) {
            std::uint32_t remainder = byte;
            for (int bit = 0; bit < 8; ++bit) {
                remainder = (remainder >> 1U) ^ ((remainder & 1U) * 0xEDB88320U);
            }
            remainders[byte] = remainder;
        }
        return remainders;
    }();
    std::uint32_t sum = ~0U;
    for (const char byte : bytes) {
        sum = table[(sum ^ static_cast<unsigned char>(byte)) & 0xFFU] ^ (sum >> 8U);
    }
    return ~sum;
}

}  // namespace

std::optional<SoundPng> png_pixel_chunks(std::string_view file) {
    constexpr std::size_t frame_bytes = 12;  // Length, type and checksum.
    SoundPng kept{std::string(png_signature)};
    file.remove_prefix(png_signature.size());
    while (file.size() >= frame_bytes) {
        const std::size_t length = unsigned_from(file.substr(0, 4), ByteOrder::Big);
        if (length > file.size() - frame_bytes) {
            break;
        }
        const std::string_view type = file.substr(4, 4);
        if (type[0] != lower_case(type[0]) || type == "tRNS") {
            if (png_checksum(file.substr(4, 4 + length)) !=
                unsigned_from(file.substr(8 + length, 4), ByteOrder::Big)) {
                break;
            }
            kept.bytes += file.substr(0, frame_bytes + length);
        }
        if (type == "IHDR" && length >= 8) {
            kept.width = unsigned_from(file.substr(8, 4), ByteOrder::Big);
            kept.height = unsigned_from(file.substr(12, 4), ByteOrder::Big);
        } else if (type == "IEND") {
            return kept;
        }
        file.remove_prefix(frame_bytes + length);
    }
    return std::nullopt;
}

}  // namespace rst::readers
