// Our PNG files, read back by libpng and by stb_image.
#include "io/output/png.hpp"

#include <gtest/gtest.h>

#include <opencv2/imgcodecs.hpp>

#if __has_include(<stb/stb_image.h>) && !defined(__clang_analyzer__)
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#include <stb/stb_image.h>
#endif

namespace rst::test {
namespace {

void expect_same_through_stb([[maybe_unused]] const std::vector<uchar>& file,
                             [[maybe_unused]] const cv::Mat& picture) {
#ifdef STB_IMAGE_STATIC
    int width = 0, height = 0, channels = 0;
    const auto size = static_cast<int>(file.size());
    void* const pixels =
        picture.depth() == CV_16U
            ? static_cast<void*>(
                  stbi_load_16_from_memory(file.data(), size, &width, &height, &channels, 0))
            : stbi_load_from_memory(file.data(), size, &width, &height, &channels, 0);
    ASSERT_NE(pixels, nullptr);
    std::vector<cv::Mat> planes;
    cv::split(cv::Mat(height, width, CV_MAKETYPE(picture.depth(), channels), pixels), planes);
    stbi_image_free(pixels);
    std::swap(planes[0], planes[channels > 2 ? 2 : 0]);
    cv::Mat decoded;
    cv::merge(planes, decoded);
    EXPECT_EQ(cv::norm(decoded, picture, cv::NORM_INF), 0);
#endif
}

// Noise grows when it is compressed, and a flat picture leaves most bands with no output.
TEST(Png, EveryPixelComesBack) {
    cv::RNG random(5);
    for (const cv::Size& size :
         {cv::Size(1, 1), {1, 16384}, {16384, 1}, {3, 5}, {16384, 23}, {701, 517}}) {
        for (const int type : {CV_8UC1, CV_8UC3, CV_8UC4, CV_16UC1}) {
            for (const int most : {1, 4, 65536}) {
                cv::Mat picture = cv::Mat(size + cv::Size(2, 0), type).colRange(1, size.width + 1);
                random.fill(picture, cv::RNG::UNIFORM, 0, most, true);
                const std::vector<uchar> file = io::encode_png(picture);
                const cv::Mat decoded = cv::imdecode(file, cv::IMREAD_UNCHANGED);
                ASSERT_EQ(decoded.type(), type);
                EXPECT_EQ(cv::norm(decoded, picture, cv::NORM_INF), 0) << size << " " << type;
                expect_same_through_stb(file, picture);
            }
        }
    }
}

}  // namespace
}  // namespace rst::test
