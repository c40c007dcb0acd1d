// Reads a student's PNG, BMP or JPEG. The size and the structure are checked before decoding,
// because the decoders allocate whatever a header claims, and print their own complaints.
#include <cstdint>
#include <cstdlib>
#include <opencv2/imgcodecs.hpp>
#include <stdexcept>
#include <string>
#include <string_view>

#include "base/input.hpp"
#include "base/text.hpp"
#include "io/pictures/picture_checks.hpp"
#include "learn/check/check.hpp"

namespace rst::learn {
namespace {

namespace fs = std::filesystem;

// Both are above a screenshot of an 8K screen, and keep a check within its seconds.
constexpr std::uintmax_t largest_file_bytes = 140'000'000;
constexpr std::uint64_t most_pixels = 40'000'000;

// The remedy for every file that opens but will not do.
Error not_the_frame(const Text& cause) {
    return Error(
        {cause.english + "; save the frame itself as a PNG, by running your program as "
                         "`Rasterizer output.png` or with cv::imwrite",
         cause.chinese +
             "。请用 `Rasterizer output.png` 运行你的程序，或调用 cv::imwrite，把画面保存成 PNG"});
}

Error damaged() {
    return not_the_frame({"the file is damaged or cut short", "文件已损坏或不完整"});
}

std::string_view slice(std::string_view bytes, std::size_t start, std::size_t length) {
    if (start > bytes.size() || length > bytes.size() - start) {
        throw damaged();
    }
    return bytes.substr(start, length);
}

io::SoundPicture checked_bmp(std::string bytes) {
    const auto field = [&](std::size_t start) -> std::uint64_t {
        // A negative height means that the top row comes first.
        return std::abs(std::int64_t{
            static_cast<std::int32_t>(unsigned_from(slice(bytes, start, 4), ByteOrder::Little))});
    };
    const std::uint64_t width = field(18);
    const std::uint64_t height = field(22);
    if (field(2) > bytes.size()) {
        throw damaged();
    }
    return {std::move(bytes), width, height};
}

StudentPicture decode(std::string bytes) {
    const bool is_jpeg = starts_with(bytes, io::jpeg_signature);
    std::optional<io::SoundPicture> sound;
    if (is_jpeg) {
        sound = io::whole_jpeg(bytes);
    } else if (starts_with(bytes, io::png_signature)) {
        sound = io::png_pixel_chunks(bytes);
    } else if (starts_with(bytes, "BM")) {
        sound = checked_bmp(std::move(bytes));
    } else {
        throw not_the_frame(bytes.empty() ? Text{"the file is empty", "文件是空的"}
                                          : Text{"this is not a PNG, BMP or JPEG picture",
                                                 "这不是 PNG、BMP 或 JPEG 图片"});
    }
    if (!sound || sound->width == 0 || sound->height == 0) {
        throw damaged();
    }
    if (sound->width * sound->height > most_pixels) {
        const std::string size = joined(sound->width, "x", sound->height);
        throw not_the_frame(
            {"the picture is " + size + ", which is too large: the limit is 40 million pixels",
             "图片的尺寸是 " + size + "，超过了 4000 万像素的上限"});
    }
    cv::Mat pixels;
    try {
        pixels = cv::imdecode(
            cv::Mat(1, static_cast<int>(sound->bytes.size()), CV_8UC1, sound->bytes.data()),
            cv::IMREAD_COLOR);
    } catch (const cv::Exception&) {
        throw damaged();
    }
    if (pixels.empty()) {
        throw damaged();
    }
    return {pixels, is_jpeg};
}

}  // namespace

StudentPicture read_student_picture(const fs::path& path) {
    const Text start{"cannot check '" + path.u8string() + "': ",
                     "无法检查“" + path.u8string() + "”："};
    try {
        if (readable_size(path) > largest_file_bytes) {
            throw not_the_frame(
                {"the file is too large: the limit is 140 MB", "文件超过了 140 MB 的上限"});
        }
        return decode(read_whole(path));
    } catch (const Error& error) {
        throw Error({start.english + error.what(), start.chinese + error.in_chinese.what()});
    } catch (const ReadError& error) {
        throw Error({start.english + "it " + error.what(),
                     start.chinese + "文件不存在或无法读取，请检查文件名、路径和权限"});
    }
}

}  // namespace rst::learn
