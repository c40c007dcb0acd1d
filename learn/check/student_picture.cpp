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
#include "scene/readers/input.hpp"
#include "scene/readers/png_chunks.hpp"

namespace rst::learn {
namespace {

namespace fs = std::filesystem;

// Four times the frame as uncompressed 16-bit RGBA.
constexpr std::uintmax_t largest_file_bytes = 16'000'000;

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

void require_frame_size(std::int64_t width, std::int64_t height) {
    if (width != course::frame_size || height != course::frame_size) {
        throw not_the_frame("the picture is " + std::to_string(width) + "x" +
                            std::to_string(height) +
                            ", not 700x700, so it is a screenshot or has been resized");
    }
}

std::string checked_png(std::string_view bytes) {
    std::optional<readers::SoundPng> png = readers::png_pixel_chunks(bytes);
    if (!png || png->width == 0) {
        throw damaged();
    }
    require_frame_size(static_cast<std::int64_t>(png->width),
                       static_cast<std::int64_t>(png->height));
    return std::move(png->bytes);
}

void check_bmp(std::string_view bytes) {
    const auto field = [&](std::size_t start) -> std::int64_t {
        return static_cast<std::int32_t>(
            readers::unsigned_from(slice(bytes, start, 4), readers::ByteOrder::Little));
    };
    // A negative height means that the top row comes first.
    require_frame_size(field(18), std::abs(field(22)));
    if (field(2) > static_cast<std::int64_t>(bytes.size())) {
        throw damaged();
    }
}

std::string checked(std::string bytes) {
    const auto starts_with = [&](std::string_view prefix) { return bytes.rfind(prefix, 0) == 0; };
    if (starts_with(readers::png_signature)) {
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
