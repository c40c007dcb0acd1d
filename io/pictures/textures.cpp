// Finds and decodes the textures of one model, each once.
#include "io/pictures/textures.hpp"

#include <cstdint>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "base/input.hpp"
#include "base/text.hpp"
#include "io/pictures/picture_checks.hpp"
#include "io/pictures/tga.hpp"

namespace rst::io {
namespace {

constexpr std::uint64_t max_side = 16384;
constexpr std::uint64_t max_file_bytes = std::uint64_t{1} << 30U;
constexpr const char* damaged = "is damaged or cut short; save it again";

void check_sides(std::uint64_t width, std::uint64_t height) {
    if (width > max_side || height > max_side) {
        throw ReadError("is larger than the limit of 16384 pixels a side; scale it down");
    }
}

void check_file_size(std::uint64_t bytes) {
    if (bytes > max_file_bytes) {
        throw ReadError("is larger than the limit of 1 GiB; scale it down");
    }
}

SoundPicture sound_picture(std::string_view file) {
    std::optional<SoundPicture> picture = starts_with(file, png_signature) ? png_pixel_chunks(file)
                                          : starts_with(file, jpeg_signature)
                                              ? whole_jpeg(file)
                                              : SoundPicture{std::string(file)};
    if (!picture || picture->bytes.empty()) {
        throw ReadError(damaged);
    }
    check_sides(picture->width, picture->height);
    return std::move(*picture);
}

cv::Mat channel(const cv::Mat& image, int index) {
    cv::Mat plane;
    cv::extractChannel(image, plane, index);
    return plane;
}

cv::Mat to_bgra(cv::Mat image) {
    if (image.depth() != CV_8U) {
        image.convertTo(image, CV_8U, image.depth() == CV_16U ? 255.0 / 65535 : 255.0);
    }
    if (image.channels() != 4) {
        cv::cvtColor(image, image,
                     image.channels() == 1 ? cv::COLOR_GRAY2BGRA : cv::COLOR_BGR2BGRA);
    }
    return image;
}

cv::Mat decode_image(std::string_view file, const Report& report = {},
                     int flags = cv::IMREAD_UNCHANGED) {
    check_file_size(file.size());
    SoundPicture picture = sound_picture(file);
    // Only PNG and JPEG have told their size by now.
    const std::uint64_t foreseen =
        std::max<std::uint64_t>(4 * picture.width * picture.height, file.size());
    report.reserve(foreseen);
    const cv::Mat encoded(1, static_cast<int>(picture.bytes.size()), CV_8U, picture.bytes.data());
    cv::Mat image = cv::imdecode(encoded, flags);
    if (image.empty() && (starts_with(file, png_signature) || starts_with(file, jpeg_signature))) {
        throw ReadError(damaged);
    }
    image = image.empty() ? decode_tga(file) : image;
    if (image.empty()) {
        throw ReadError(
            "is damaged, or in a format that this build does not read (DDS and KTX are such);"
            " convert it to PNG or JPEG");
    }
    check_sides(image.cols, image.rows);
    report.reserve(std::max<std::uint64_t>(4 * image.total(), foreseen) - foreseen);
    if (picture.clear_grey && image.channels() == 1) {
        const cv::Mat alpha = image != *picture.clear_grey;
        cv::insertChannel(alpha, image = to_bgra(image), 3);
    }
    return image;
}

/// A cut-out's alpha is all or nothing but along its edges. A pane's lies in between, and so does a
/// map of gloss. Many 32-bit BMP files pad with zeros.
AlphaUse alpha_use_of(const cv::Mat& texture) {
    const cv::Mat alpha = channel(texture, 3);
    const int solid = cv::countNonZero(alpha >= 240);
    return cv::countNonZero(alpha) == 0                             ? AlphaUse::Padding
           : solid > 0 && 2 * solid >= cv::countNonZero(alpha > 15) ? AlphaUse::CutOut
                                                                    : AlphaUse::Shades;
}

/// By habit, an opacity map speaks through its alpha if it has any, and else through its
/// brightness.
cv::Mat opacity_of(const cv::Mat& image, char named) {
    if (const std::size_t index = std::string_view("bgra").find(named); index < 4) {
        return channel(image, static_cast<int>(index));
    }
    cv::Mat opacity = channel(image, 3);
    if (named == 'l' || cv::countNonZero(opacity != 255) == 0 || cv::countNonZero(opacity) == 0) {
        cv::cvtColor(image, opacity, cv::COLOR_BGRA2GRAY);
    }
    return opacity;
}

cv::Mat join_opacity(const Image* color, const Image& opacity, char named) {
    cv::Mat joined(1, 1, CV_8UC4, cv::Scalar::all(255));
    if (color != nullptr) {
        joined = color->pixels;
    }
    const cv::Size size(std::max(joined.cols, opacity.pixels.cols),
                        std::max(joined.rows, opacity.pixels.rows));
    cv::Mat texture;
    cv::Mat alpha;
    cv::resize(joined, texture, size);
    cv::resize(opacity_of(opacity.pixels, named), alpha, size);
    cv::insertChannel(alpha, texture, 3);
    return texture;
}

}  // namespace

const Image* Textures::from_file(const std::filesystem::path& folder, std::string_view name) {
    const std::optional<std::filesystem::path> path = finder_.find(folder, name, FileKind::Texture);
    if (!path) {
        return nullptr;
    }
    // On Windows and macOS, one file answers to its name in either letter case.
    const std::filesystem::path& first =
        first_spellings_.try_emplace(lower_case(path->lexically_normal().u8string()), *path)
            .first->second;
    std::error_code ignored;
    const bool is_same = std::filesystem::equivalent(first, *path, ignored);
    return decode_once((is_same ? first : *path).u8string(), [&] {
        check_file_size(readable_size(*path));
        return decode_image(read_whole(*path), report_);
    });
}

const Image* Textures::from_bytes(const std::string& name, std::string_view bytes) {
    return decode_once(as_text(name), [&] { return decode_image(bytes, report_); });
}

const Image* Textures::from_bytes(const std::string& name,
                                  const std::function<std::string()>& unpack) {
    return decode_once(as_text(name), [&] { return decode_image(unpack(), report_); });
}

const Image* Textures::decode_once(const std::string& name,
                                   const std::function<cv::Mat()>& decode) {
    const auto [place, is_new] = images_.try_emplace(name);
    Image& image = place->second;
    if (is_new) {
        image.name = name;
        try {
            image.pixels = to_bgra(decode());
        } catch (const ReadError& error) {
            report_.warn("texture '" + name + "' " + error.what());
        } catch (const cv::Exception& error) {
            if (error.code == cv::Error::StsNoMem) {
                throw;
            }
            report_.warn("texture '" + name + "' cannot be decoded (" + error.err +
                         "); convert it to PNG or JPEG");
        }
    }
    return image.pixels.empty() ? nullptr : &image;
}

void Textures::apply(const Image* color, const Image* opacity, Material& material, char channel) {
    const bool joins = opacity != nullptr && (opacity != color || channel != 0);
    if (joins) {
        cv::Mat& joined = with_opacity_[{color, opacity, channel}];
        if (joined.empty()) {
            joined = join_opacity(color, *opacity, channel);
        }
        material.texture = joined;
    } else if (color != nullptr) {
        material.texture = color->pixels;
    } else {
        return;
    }
    material.texture_name = (color != nullptr ? color : opacity)->name;
    const auto [known, is_new] = alpha_uses_.try_emplace(material.texture.data);
    const AlphaUse use = known->second = is_new ? alpha_use_of(material.texture) : known->second;
    // Unless the material asks for opacities, only a clear cut-out is taken for one.
    material.blends = use == AlphaUse::Shades && opacity != nullptr;
    if (use == AlphaUse::Shades || (use == AlphaUse::Padding && !joins)) {
        material.alpha_cutoff = 0;
    }
}

cv::Mat read_picture(const std::filesystem::path& path) {
    check_file_size(readable_size(path));
    return to_bgra(decode_image(read_whole(path)));
}

cv::Mat read_photograph(const std::filesystem::path& path) {
    check_file_size(readable_size(path));
    // Unlike IMREAD_UNCHANGED, these turn it as its EXIF says.
    cv::Mat picture =
        to_bgra(decode_image(read_whole(path), {}, cv::IMREAD_ANYCOLOR | cv::IMREAD_ANYDEPTH));
    cv::cvtColor(picture, picture, cv::COLOR_BGRA2BGR);
    return picture;
}

}  // namespace rst::io
