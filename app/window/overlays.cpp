// Draws the depth view, the help panel and the magnifier's frame.
#include "app/window/overlays.hpp"

#include <opencv2/imgproc.hpp>

namespace rst::app {
namespace {

constexpr int line_height = 22;
constexpr int margin = 10;

void put_text(cv::Mat& picture, const std::string& text, cv::Point at) {
    cv::putText(picture, text, at, cv::FONT_HERSHEY_SIMPLEX, 0.5, cv::Scalar::all(255), 1,
                cv::LINE_AA);
}

// As much of the panel as fits.
void paste(cv::Mat& picture, const cv::Mat& panel, cv::Point at) {
    const cv::Rect visible = cv::Rect(at, panel.size()) & cv::Rect({}, picture.size());
    if (!visible.empty()) {
        panel(visible - at).copyTo(picture(visible));
    }
}

}  // namespace

cv::Mat depth_picture(const cv::Mat& depth) {
    const cv::Mat drawn = depth != 0;
    double nearest = 0;
    double farthest = 0;
    cv::minMaxLoc(depth, &nearest, &farthest, nullptr, nullptr, drawn);
    // A flat surface must not have its rounding errors stretched into a pattern.
    const double slope = farthest - nearest > 1e-5 * farthest ? -191 / (farthest - nearest) : 0;
    cv::Mat grey;
    depth.convertTo(grey, CV_8U, slope, 255 - slope * nearest);
    cv::Mat picture;
    cv::cvtColor(grey & drawn, picture, cv::COLOR_GRAY2BGR);
    return picture;
}

void add_help(cv::Mat& picture, const std::vector<KeyHelp>& keys) {
    cv::Mat panel(static_cast<int>(keys.size()) * line_height + margin, 400, CV_8UC3,
                  cv::Scalar::all(40));
    int y = line_height;
    for (const KeyHelp& key : keys) {
        put_text(panel, key.keys, {margin, y});
        put_text(panel, key.action, {90, y});
        y += line_height;
    }
    paste(picture, panel, {margin, margin});
}

void add_magnifier(cv::Mat& picture, const cv::Mat& magnified, cv::Point pointer,
                   const cv::Mat& depth) {
    cv::Mat panel;
    cv::copyMakeBorder(magnified, panel, 0, line_height, 0, 0, cv::BORDER_CONSTANT,
                       cv::Scalar::all(40));
    const cv::Vec3b bgr = picture.at<cv::Vec3b>(pointer);
    put_text(panel,
             cv::format("%d,%d   ", pointer.x, pointer.y) +
                 (depth.empty() ? cv::format("RGB %d,%d,%d", bgr[2], bgr[1], bgr[0])
                                : cv::format("depth %.7g", depth.at<float>(pointer))),
             {6, panel.rows - 6});
    const int x = pointer.x < picture.cols / 2 ? picture.cols - panel.cols - margin : margin;
    paste(picture, panel, {x, picture.rows - panel.rows - margin});
}

}  // namespace rst::app
