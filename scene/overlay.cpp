// A picture over a photograph.
#include <stdexcept>

#include "scene/scene.hpp"

namespace rst {

void overlay(const cv::Mat& color_with_alpha, double opacity, cv::Mat& photograph) {
    if (color_with_alpha.type() != CV_8UC4) {
        throw std::invalid_argument("color: it needs its alpha");
    }
    if (photograph.type() != CV_8UC3) {
        throw std::invalid_argument("photograph: it must have three channels of 8 bits");
    }
    if (photograph.size() != color_with_alpha.size()) {
        throw std::invalid_argument(cv::format("photograph: it is %dx%d, but the frame is %dx%d",
                                               photograph.cols, photograph.rows,
                                               color_with_alpha.cols, color_with_alpha.rows));
    }
    if (!(opacity >= 0 && opacity <= 1)) {
        throw std::invalid_argument("opacity: it runs from 0 to 1");
    }
    for (int y = 0; y < photograph.rows; ++y) {
        const auto* const above = color_with_alpha.ptr<cv::Vec4b>(y);
        auto* const below = photograph.ptr<cv::Vec3b>(y);
        for (int x = 0; x < photograph.cols; ++x) {
            const double share = opacity * above[x][3] / 255;
            for (int i = 0; i < 3 && share > 0; ++i) {
                below[x][i] =
                    cv::saturate_cast<uchar>(below[x][i] + share * (above[x][i] - below[x][i]));
            }
        }
    }
}

}  // namespace rst
