// The frame's background is blacker than the dark themes round it.
#include "learn/check/screenshot.hpp"

#include <algorithm>

#include "learn/check/frame.hpp"

namespace rst::learn {
namespace {

constexpr int blackest_theme = 11;
constexpr int least_side = 80;
constexpr double working_side = 2000;

// Shadows and text join the frame by thin lines, and JPEG blurs its border.
cv::Rect trimmed(cv::Rect box, const cv::Mat& black) {
    const auto is_border = [&](const cv::Rect& line) {
        return 2 * cv::countNonZero(black(line)) < line.area();
    };
    for (cv::Rect before; box != before && std::min(box.width, box.height) >= least_side;) {
        before = box;
        const int top = is_border({box.x, box.y, box.width, 1}) ? 1 : 0;
        const int bottom = is_border({box.x, box.br().y - 1, box.width, 1}) ? 1 : 0;
        const int left = is_border({box.x, box.y, 1, box.height}) ? 1 : 0;
        const int right = is_border({box.br().x - 1, box.y, 1, box.height}) ? 1 : 0;
        box = cv::Rect(box.tl() + cv::Point(left, top), box.br() - cv::Point(right, bottom));
    }
    return box;
}

}  // namespace

cv::Mat find_frame(const cv::Mat& screenshot) {
    cv::Mat picture = screenshot;
    if (std::min(picture.cols, picture.rows) < least_side) {
        return {};
    }
    if (const double shrink = working_side / std::min(picture.cols, picture.rows); shrink < 0.7) {
        cv::resize(screenshot, picture, {}, shrink, shrink, cv::INTER_AREA);
    }
    cv::Mat black;
    cv::morphologyEx(largest_channel(picture) <= blackest_theme, black, cv::MORPH_OPEN, cv::Mat());
    cv::Mat labels;
    cv::Mat1i stats;
    cv::Mat centroids;
    cv::connectedComponentsWithStats(black, labels, stats, centroids, 4);
    if (stats.rows < 2) {
        return {};
    }
    cv::Point largest;
    cv::minMaxLoc(stats.col(cv::CC_STAT_AREA).rowRange(1, stats.rows), nullptr, nullptr, nullptr,
                  &largest);
    const int* own = stats[largest.y + 1];
    const cv::Rect box = trimmed({own[cv::CC_STAT_LEFT], own[cv::CC_STAT_TOP],
                                  own[cv::CC_STAT_WIDTH], own[cv::CC_STAT_HEIGHT]},
                                 black);
    if (std::min(box.width, box.height) < least_side || box.width > 8 * box.height ||
        box.height > 8 * box.width) {
        return {};
    }
    const double scale = course::frame_size / std::max<double>(box.width, box.height / 1.2);
    cv::Mat frame;
    cv::resize(picture(box), frame, {}, scale, scale,
               scale < 1 ? cv::INTER_AREA : cv::INTER_LINEAR);
    return frame;
}

}  // namespace rst::learn
