// Puts a rendered frame with alpha over a photograph.
#include <stdexcept>

#include "base/thread_pool.hpp"
#include "scene/checks.hpp"

namespace rst {
namespace {

bool are_eight_empty(const uchar* bgra) {
    return (bgra[3] | bgra[7] | bgra[11] | bgra[15] | bgra[19] | bgra[23] | bgra[27] | bgra[31]) ==
           0;
}

}  // namespace

void overlay(const cv::Mat& color_with_alpha, double opacity, cv::Mat& photograph) {
    check_argument(color_with_alpha.type() == CV_8UC4, "color", "it needs its alpha");
    check_argument(photograph.type() == CV_8UC3, "photograph",
                   "it must have three channels of 8 bits");
    if (photograph.size() != color_with_alpha.size()) {
        throw std::invalid_argument(cv::format("photograph: it is %dx%d, but the frame is %dx%d",
                                               photograph.cols, photograph.rows,
                                               color_with_alpha.cols, color_with_alpha.rows));
    }
    check_argument(opacity >= 0 && opacity <= 1, "opacity", "it runs from 0 to 1");
    const auto mix = [&](int above, int alpha, int below) {
        return cv::saturate_cast<uchar>(below + opacity * alpha / 255 * (above - below));
    };
    // Nearly every pixel is solid or empty. The table has what a solid one gives, by its value and
    // the photograph's.
    const platform::ThreadPool pool = platform::ThreadPool::of(0);
    cv::Mat1b table(256, 256);
    pool.run_rows(table.rows, [&](int above) {
        uchar* const row = table[above];
        for (int below = 0; below < 256; ++below) {
            row[below] = static_cast<uchar>(cvRound(below + opacity * (above - below)));
        }
    });
    pool.run_rows(photograph.rows, [&](int y) {
        const uchar* const solid = table.data;
        const uchar* above = color_with_alpha.ptr(y);
        uchar* below = photograph.ptr(y);
        for (int left = photograph.cols; left > 0; --left, above += 4, below += 3) {
            while (left > 8 && above[3] == 0 && are_eight_empty(above)) {
                left -= 8;
                above += 8 * std::size_t{4};
                below += 8 * std::size_t{3};
            }
            if (above[3] == 255) {
                below[0] = solid[256 * above[0] + below[0]];
                below[1] = solid[256 * above[1] + below[1]];
                below[2] = solid[256 * above[2] + below[2]];
            } else if (above[3] > 0) {
                for (int i = 0; i < 3; ++i) {
                    below[i] = mix(above[i], above[3], below[i]);
                }
            }
        }
    });
}

}  // namespace rst
