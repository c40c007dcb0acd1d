// The plain resolve, which the vector kernel's must equal.
#include "pipeline/resolve.hpp"

#include <array>

namespace rst::pipeline {
namespace {

std::uint8_t mean(int sum, int count) {
    return static_cast<std::uint8_t>(
        std::lrint(static_cast<float>(sum) / static_cast<float>(count)));
}

template <class Pixel, class PixelAt>
cv::Mat make_picture(const FrameLayout& layout, PixelAt pixel_at) {
    cv::Mat picture(layout.height, layout.width, cv::traits::Type<Pixel>::value);
    for (int y = 0; y < layout.height; ++y) {
        for (int x = 0; x < layout.width; ++x) {
            picture.at<Pixel>(y, x) = pixel_at(x, y);
        }
    }
    return picture;
}

void add(std::array<int, 3>& sum, Color color) {
    for (int i = 0; i < 3; ++i) {
        sum[i] += channel(color, i);
    }
}

}  // namespace

cv::Mat resolve(const SampleBuffer& samples) {
    const int count = samples.layout().pattern.count;
    return make_picture<cv::Vec3b>(samples.layout(), [&](int x, int y) {
        std::array<int, 3> sum{};
        for (int sample = 0; sample < count; ++sample) {
            add(sum, samples.color(x, y, sample));
        }
        return cv::Vec3b(mean(sum[0], count), mean(sum[1], count), mean(sum[2], count));
    });
}

cv::Mat resolve_with_alpha(const SampleBuffer& samples) {
    const int count = samples.layout().pattern.count;
    return make_picture<cv::Vec4b>(samples.layout(), [&](int x, int y) {
        std::array<int, 3> sum{};
        int drawn = 0;
        for (int sample = 0; sample < count; ++sample) {
            const Color color = samples.color(x, y, sample);
            if ((color & opaque) != 0) {
                add(sum, color);
                ++drawn;
            }
        }
        return drawn == 0 ? cv::Vec4b()
                          : cv::Vec4b(mean(sum[0], drawn), mean(sum[1], drawn), mean(sum[2], drawn),
                                      mean(255 * drawn, count));
    });
}

cv::Mat read_ids(const SampleBuffer& samples) {
    return make_picture<int>(
        samples.layout(), [&](int x, int y) { return static_cast<int>(samples.color(x, y, 0)); });
}

}  // namespace rst::pipeline
