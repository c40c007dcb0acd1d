// Reads a student's PNG or BMP. The size and the structure are checked before decoding, because
// the decoders allocate whatever a header claims, and print their own complaints.
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <opencv2/imgcodecs.hpp>
#include <stdexcept>
#include <string>
#include <string_view>

#include "learn/check/check.hpp"

namespace rst::learn {
namespace {

namespace fs = std::filesystem;

// Four times the frame as uncompressed 16-bit RGBA.
constexpr std::uintmax_t largest_file_bytes = 16'000'000;

constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";

// The remedy for every file that opens but will not do.
std::runtime_error not_the_frame(const std::string& cause) {
    return std::runtime_error(cause +
                              "; save the frame itself as a PNG, by running your program as "
                              "`Rasterizer output.png` or with cv::imwrite");
}

std::runtime_error damaged() {
    return not_the_frame("the file is damaged or cut short");
}

std::string read_bytes(const fs::path& path) {
    std::error_code error;
    if (fs::status(path, error).type() == fs::file_type::not_found) {
        throw std::runtime_error("there is no such file; check the name and the folder");
    }
    if (!error && !fs::is_regular_file(path, error)) {
        throw std::runtime_error("this is not an ordinary file; name the picture itself");
    }
    const std::uintmax_t size = fs::file_size(path, error);
    if (!error && size > largest_file_bytes) {
        throw not_the_frame("the file is far too large for a 700x700 picture");
    }
    std::string bytes(error ? 0 : size, '\0');
    std::ifstream file(path, std::ios::binary);
    if (error || !file.read(bytes.data(), static_cast<std::streamsize>(bytes.size()))) {
        throw std::runtime_error("the file cannot be read; check its permissions");
    }
    return bytes;
}

std::string_view slice(std::string_view bytes, std::size_t start, std::size_t length) {
    if (start > bytes.size() || length > bytes.size() - start) {
        throw damaged();
    }
    return bytes.substr(start, length);
}

std::uint32_t big_endian(std::string_view field) {
    std::uint32_t value = 0;
    for (const char byte : field) {
        value = value << 8 | static_cast<unsigned char>(byte);
    }
    return value;
}

std::uint32_t little_endian(std::string_view field) {
    return big_endian(std::string(field.rbegin(), field.rend()));
}

void require_frame_size(std::int64_t width, std::int64_t height) {
    if (width != course::frame_size || height != course::frame_size) {
        throw not_the_frame("the picture is " + std::to_string(width) + "x" +
                            std::to_string(height) +
                            ", not 700x700, so it is a screenshot or has been resized");
    }
}

std::uint32_t png_checksum(std::string_view bytes) {
    std::uint32_t crc = ~0U;
    for (const char byte : bytes) {
        crc ^= static_cast<unsigned char>(byte);
        for (int bit = 0; bit < 8; ++bit) {
            crc = (crc >> 1) ^ ((crc & 1) * 0xEDB88320U);
        }
    }
    return ~crc;
}

// Keeps only the chunks that hold the pixels: the others can turn them, or draw warnings.
std::string checked_png(std::string_view bytes) {
    if (slice(bytes, 12, 4) != "IHDR") {
        throw damaged();
    }
    require_frame_size(big_endian(slice(bytes, 16, 4)), big_endian(slice(bytes, 20, 4)));
    std::string kept(png_signature);
    std::string_view type;
    for (std::size_t start = png_signature.size(); type != "IEND";) {
        // A chunk is its length, its type, the data, and a checksum of the type and the data.
        const std::size_t length = big_endian(slice(bytes, start, 4));
        const std::string_view chunk = slice(bytes, start, length + 12);
        type = slice(chunk, 4, 4);
        if (type == "IHDR" || type == "PLTE" || type == "IDAT" || type == "IEND") {
            if (png_checksum(slice(chunk, 4, length + 4)) !=
                big_endian(slice(chunk, length + 8, 4))) {
                throw damaged();
            }
            kept += chunk;
        }
        start += chunk.size();
    }
    return kept;
}

void check_bmp(std::string_view bytes) {
    const auto field = [&](std::size_t start) -> std::int64_t {
        return static_cast<std::int32_t>(little_endian(slice(bytes, start, 4)));
    };
    // A negative height means that the top row comes first.
    require_frame_size(field(18), std::abs(field(22)));
    if (field(2) > static_cast<std::int64_t>(bytes.size())) {
        throw damaged();
    }
}

std::string checked(std::string bytes) {
    const auto starts_with = [&](std::string_view prefix) { return bytes.rfind(prefix, 0) == 0; };
    if (starts_with(png_signature)) {
        return checked_png(bytes);
    }
    if (starts_with("BM")) {
        check_bmp(bytes);
        return bytes;
    }
    if (starts_with("\xFF\xD8\xFF")) {
        throw not_the_frame("JPEG is a lossy format, which blurs the edges that the check reads");
    }
    throw not_the_frame(bytes.empty() ? "the file is empty" : "this is not a PNG or BMP picture");
}

cv::Mat decode(std::string bytes) {
    cv::Mat picture;
    try {
        const cv::Mat buffer(1, static_cast<int>(bytes.size()), CV_8UC1, bytes.data());
        picture = cv::imdecode(buffer, cv::IMREAD_COLOR);
    } catch (const cv::Exception&) {
        throw damaged();
    }
    if (picture.size() != cv::Size(course::frame_size, course::frame_size)) {
        throw damaged();
    }
    return picture;
}

}  // namespace

cv::Mat read_student_picture(const fs::path& path) {
    try {
        return decode(checked(read_bytes(path)));
    } catch (const std::runtime_error& error) {
        throw std::runtime_error("cannot check '" + path.u8string() + "': " + error.what());
    }
}

}  // namespace rst::learn
