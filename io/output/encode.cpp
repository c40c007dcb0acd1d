// Encodes pictures and maps. It does so in memory, because cv::imwrite reports success on a full
// disk.
#include "io/output/encode.hpp"

#include <algorithm>
#include <array>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <stdexcept>

#include "base/platform.hpp"
#include "base/spelling.hpp"
#include "io/output/png.hpp"

namespace rst::io {
namespace {

namespace fs = std::filesystem;

// Both formats below say that the bytes are little-endian, as on every processor that we name.
std::vector<uchar> after_header(const std::string& header, const cv::Mat& picture) {
    std::vector<uchar> bytes(header.begin(), header.end());
    for (int y = 0; y < picture.rows; ++y) {
        bytes.insert(bytes.end(), picture.ptr(y),
                     picture.ptr(y) + picture.cols * picture.elemSize());
    }
    return bytes;
}

// OpenCV's own goes through a temporary file, and does not notice if that is cut short.
std::vector<uchar> encode_pfm(const cv::Mat& map) {
    cv::Mat bottom_first;
    cv::flip(map, bottom_first, 0);
    return after_header(
        cv::format("P%c\n%d %d\n-1\n", map.channels() == 3 ? 'F' : 'f', map.cols, map.rows),
        bottom_first);
}

// NumPy's format, version 1.0, with a header of 128 bytes.
std::vector<uchar> encode_npy(const cv::Mat& map) {
    const char* type = map.depth() == CV_32F ? "<f4" : map.depth() == CV_32S ? "<i4" : "|u1";
    std::string header("\x93NUMPY\x01\x00\x76\x00", 10);
    header += cv::format("{'descr': '%s', 'fortran_order': False, 'shape': (%d, %d%s)}", type,
                         map.rows, map.cols, map.channels() == 3 ? ", 3" : "");
    header.resize(127, ' ');
    return after_header(header + "\n", map);
}

// Empty if OpenCV cannot.
std::vector<uchar> encode_by_opencv(const std::string& format, const cv::Mat& picture) {
    std::vector<uchar> bytes;
    // A file's red, green and blue are a normal's x, y and z. As TIFF, they are exact only if they
    // are not compressed.
    cv::Mat bgr = picture;
    std::vector<int> choices;
    if (picture.type() == CV_32FC3) {
        cv::cvtColor(picture, bgr = cv::Mat(), cv::COLOR_RGB2BGR);
        choices = format == "exr" ? choices : std::vector<int>{cv::IMWRITE_TIFF_COMPRESSION, 1};
    }
    const auto run = [&] {
        if (!cv::imencode("." + format, bgr, bytes, choices)) {
            bytes.clear();
        }
    };
    try {
        // EXR goes through a temporary file, which must not be left behind.
        format == "exr" ? platform::without_interruption(run) : run();
    } catch (const cv::Exception& error) {
        if (error.code == cv::Error::StsNoMem) {
            throw;
        }
        bytes.clear();
    }
    return bytes;
}

// What a build of OpenCV can write depends on its version and options, and it converts the rest to
// 8 bits without a word. So a small picture of the same type is sent there and back.
bool keeps_every_bit(const std::string& format, Content content) {
    if (format == "npy" || format == "pfm" || format == "png") {
        return true;
    }
    const std::array types{CV_8UC3, CV_8UC4, CV_32FC1, CV_32SC1, CV_8UC1, CV_32FC3};
    const int type = types.at(static_cast<std::size_t>(content));
    const std::vector<uchar> bytes =
        encode_by_opencv(format, cv::Mat(8, 8, type, cv::Scalar(100, 110, 120, 130)));
    cv::Mat decoded;
    if (!bytes.empty()) {
        platform::without_interruption(
            [&] { decoded = cv::imdecode(bytes, cv::IMREAD_UNCHANGED); });
    }
    return !decoded.empty() && decoded.type() == type &&
           (content != Content::Normals || decoded.at<cv::Vec3f>(0) == cv::Vec3f(120, 110, 100));
}

}  // namespace

std::vector<std::string_view> formats_for(Content content) {
    switch (content) {
    case Content::Picture:
        return {"png", "jpg", "jpeg", "bmp", "tif", "tiff", "webp", "ppm"};
    case Content::PictureWithAlpha:
        return {"png", "tif", "tiff", "webp"};
    case Content::Depth:
        return {"tif", "tiff", "pfm", "exr", "npy", "png"};
    case Content::Ids:
        return {"tif", "tiff", "npy"};
    case Content::Normals:
        return {"npy", "pfm", "exr", "tif", "tiff"};
    case Content::Mask:
        break;
    }
    return {"png", "bmp", "tif", "tiff", "pgm", "npy"};
}

std::string format_of(const fs::path& path) {
    return lower_case(path.extension().u8string()).erase(0, 1);
}

bool has_extension_for(const fs::path& path, Content content) {
    const std::vector<std::string_view> formats = formats_for(content);
    return std::find(formats.begin(), formats.end(), format_of(path)) != formats.end();
}

bool is_png(const fs::path& path) {
    return format_of(path) == "png";
}

void check_format(const fs::path& path, Content content) {
    constexpr std::array names{
        "a picture", "a transparent picture", "a depth map", "32-bit ids", "a mask", "normals"};
    const std::string name = names.at(static_cast<std::size_t>(content));
    std::vector<std::string_view> formats = formats_for(content);
    if (!has_extension_for(path, content)) {
        cannot_save(path, "its extension is not that of a format for " + name + "; use " +
                              alternatives(formats));
    }
    if (!keeps_every_bit(format_of(path), content)) {
        const auto loses = [&](std::string_view other) {
            return !keeps_every_bit(std::string(other), content);
        };
        formats.erase(std::remove_if(formats.begin(), formats.end(), loses), formats.end());
        cannot_save(path, "this build of OpenCV (" + cv::getVersionString() + ") cannot write " +
                              name + " as " + format_of(path) + " with every bit; use " +
                              alternatives(formats) + ", or a newer or fuller OpenCV");
    }
}

std::vector<uchar> encode(const fs::path& path, const cv::Mat& picture) {
    const std::string format = format_of(path);
    std::vector<uchar> bytes = format == "pfm"   ? encode_pfm(picture)
                               : format == "npy" ? encode_npy(picture)
                               : format == "png" ? encode_png(picture)
                                                 : encode_by_opencv(format, picture);
    if (bytes.empty()) {
        cannot_save(path, "OpenCV could not encode it as " + format + "; use png or tiff" +
                              (format == "exr" ? ", or free some space for temporary files" : ""));
    }
    return bytes;
}

void cannot_save(const fs::path& path, const std::string& cause_and_remedy) {
    throw std::runtime_error("cannot save '" + path.u8string() + "': " + cause_and_remedy);
}

}  // namespace rst::io
