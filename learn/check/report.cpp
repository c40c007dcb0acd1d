// Lays a student's picture beside the right one and their difference, with the worst spot enlarged.
#include <algorithm>
#include <string>
#include <vector>

#include "learn/check/check.hpp"
#include "learn/check/frame.hpp"

namespace rst::learn {
namespace {

constexpr int spot_size = 28;
constexpr int spot_zoom = course::frame_size / spot_size;
constexpr int caption_height = 44;
constexpr int gutter = 8;

cv::Scalar backdrop() {
    return cv::Scalar::all(64);
}

// Red where the difference is slight, through to yellow where it is greatest.
cv::Mat heat_map(const cv::Mat& differing) {
    const std::vector<cv::Mat> channels{cv::Mat::zeros(differing.size(), CV_8UC1), differing,
                                        differing > 0};
    cv::Mat map;
    cv::merge(channels, map);
    return map;
}

// Squared, so that a short dark seam outweighs a long edge that is merely sampled differently.
cv::Rect worst_spot(const cv::Mat& differing) {
    cv::Mat weight;
    differing.convertTo(weight, CV_32F);
    cv::GaussianBlur(weight.mul(weight), weight, cv::Size(), spot_size / 8.0);
    double greatest = 0;
    cv::Point centre;
    cv::minMaxLoc(weight, nullptr, &greatest, nullptr, &centre);
    if (greatest == 0) {
        centre = {differing.cols / 2, differing.rows / 2};
    }
    const auto start = [](int middle) {
        return std::clamp(middle - spot_size / 2, 0, course::frame_size - spot_size);
    };
    return {start(centre.x), start(centre.y), spot_size, spot_size};
}

cv::Mat captioned(const cv::Mat& picture, const std::string& caption) {
    cv::Mat panel;
    cv::copyMakeBorder(picture, panel, caption_height, gutter, gutter, gutter, cv::BORDER_CONSTANT,
                       backdrop());
    cv::putText(panel, caption, cv::Point(gutter, caption_height - 14), cv::FONT_HERSHEY_SIMPLEX,
                0.8, cv::Scalar::all(255), 1, cv::LINE_AA);
    return panel;
}

cv::Mat with_spot_marked(const cv::Mat& picture, const cv::Rect& spot) {
    cv::Mat marked = picture.clone();
    cv::rectangle(marked, spot + cv::Point(-1, -1) + cv::Size(2, 2), cv::Scalar(255, 0, 255));
    return marked;
}

cv::Mat magnified(const cv::Mat& picture, const cv::Rect& spot) {
    cv::Mat large;
    cv::resize(picture(spot), large, picture.size(), 0, 0, cv::INTER_NEAREST);
    for (int line = 0; line < large.rows; line += spot_zoom) {
        large.row(line).setTo(backdrop());
        large.col(line).setTo(backdrop());
    }
    return large;
}

cv::Mat column(const cv::Mat& picture, const std::string& title, const cv::Rect& spot) {
    const std::string place =
        "Magnified from column " + std::to_string(spot.x) + ", row " + std::to_string(spot.y);
    cv::Mat both;
    cv::vconcat(captioned(with_spot_marked(picture, spot), title),
                captioned(magnified(picture, spot), place), both);
    return both;
}

}  // namespace

cv::Mat report_picture(const cv::Mat& picture, const cv::Mat& right_picture) {
    require_course_frame(picture);
    require_course_frame(right_picture);
    const cv::Mat differing = difference(picture, right_picture);
    const cv::Rect spot = worst_spot(differing);
    const std::string count = std::to_string(cv::countNonZero(differing));
    const std::vector<cv::Mat> columns{
        column(picture, "Yours", spot), column(right_picture, "Right", spot),
        column(heat_map(differing), "Pixels that differ: " + count, spot)};
    cv::Mat report;
    cv::hconcat(columns, report);
    return report;
}

}  // namespace rst::learn
