// Compares outlines, and mean colours.
#include "learn/check/appearance.hpp"

#include <algorithm>

#include "learn/check/check.hpp"
#include "learn/check/frame.hpp"
#include "learn/check/screenshot.hpp"

namespace rst::learn {
namespace {

cv::Mat inside_of(const cv::Mat& area, int margin) {
    cv::Mat inner;
    cv::erode(area, inner, cv::Mat(), {-1, -1}, margin);
    return inner;
}

double level_of(const cv::Mat& picture, const cv::Mat& area) {
    return cv::sum(cv::mean(picture, area))[0] / 3;
}

bool is_share_of(const cv::Mat& part, const cv::Mat& whole, double share) {
    return cv::countNonZero(part) > share * cv::countNonZero(whole);
}

Text describe_colors(const cv::Mat& picture, const cv::Mat& right, const cv::Mat& matte) {
    const cv::Mat inner = inside_of(largest_channel(right) > 0, 3);
    const double ratio = level_of(picture, inner) / std::max(level_of(right, inner), 1.0);
    cv::Scalar mean;
    cv::Scalar spread;
    cv::meanStdDev(picture, mean, spread, inner);
    if (cv::norm(spread) < 5) {
        const std::string rgb =
            joined(cvRound(mean[2]), ",", cvRound(mean[1]), ",", cvRound(mean[0]));
        return {"It is all of one colour, " + rgb + ".", "整个图形只有一种颜色：" + rgb + "。"};
    }
    Text text;
    if (ratio > 1.08 || ratio < 0.92) {
        // What reaches 255 can go no further, so the factor is found where nothing has.
        const cv::Mat below = inner & (largest_channel(picture) < 250);
        const double factor = is_share_of(below, inner, 0.05)
                                  ? level_of(picture, below) / std::max(level_of(right, below), 1.0)
                                  : ratio;
        const double shown = (factor > 1) == (ratio > 1) ? factor : ratio;
        text += shown > 1
                    ? Text{joined("On average it is ", shown, " times too bright."),
                           joined("平均亮度是正确值的 ", shown, " 倍。")}
                    : Text{joined("On average it has ", 100 * shown, "% of the right brightness."),
                           joined("平均亮度只有正确值的 ", 100 * shown, "%。")};
    }
    if (!matte.empty()) {
        const cv::Mat highlights = inner & (largest_channel(right - matte) > 30);
        const double base = level_of(matte, highlights);
        if (cv::countNonZero(highlights) > 20 && looks_like(picture, matte, true) &&
            level_of(picture, highlights) - base < 0.15 * (level_of(right, highlights) - base)) {
            text += {"It has no highlights.", "没有高光。"};
        }
    }
    return text.empty() && !looks_like(picture, right, false)
               ? Text{"Its colours are in other places.", "颜色的分布不对。"}
               : text;
}

}  // namespace

bool looks_like(const cv::Mat& picture, const cv::Mat& model, bool is_screenshot) {
    cv::Mat area;  // A bump's black specks belong to it.
    cv::morphologyEx(largest_channel(model) > 0, area, cv::MORPH_CLOSE, cv::Mat(), {-1, -1}, 3);
    const cv::Mat inner = inside_of(area, 8);
    cv::Mat theirs;
    cv::Mat ours;
    cv::blur(picture, theirs, {11, 11});
    cv::blur(model, ours, {11, 11});
    cv::absdiff(theirs, ours, theirs);
    const double level = level_of(ours, inner);
    return level_of(theirs, inner) < (is_screenshot ? 4 + 0.07 * level : 1.5 + 0.04 * level);
}

Text describe(const cv::Mat& picture, const cv::Mat& right, const cv::Mat& matte) {
    const cv::Mat drawn = largest_channel(picture) > 0;
    const cv::Mat area = largest_channel(right) > 0;
    if (cv::countNonZero(drawn) == 0) {
        return {"It is all black.", "图像全黑。"};
    }
    cv::Mat beside;
    cv::dilate(area, beside, cv::Mat(), {-1, -1}, 3);
    const cv::Mat inner = inside_of(area, 3);
    if (is_share_of(drawn & ~beside, drawn, 0.01)) {
        cv::Mat blocks;
        cv::morphologyEx(drawn, blocks, cv::MORPH_OPEN, cv::Mat::ones(41, 41, CV_8U));
        return is_share_of(blocks, drawn, 0.9995) && !is_share_of(inner & ~drawn, inner, 0.01)
                   ? Text{"It fills its bounding box.", "包围盒被整个填满了。"}
                   : Text{"Its outline is wrong: it reaches outside the right one.",
                          "轮廓不对：画到了正确轮廓的外面。"};
    }
    if (cv::countNonZero(inner) == 0) {  // A wireframe.
        return {};
    }
    if (is_share_of(inner & ~drawn, inner, 0.01)) {
        const double percent = 100.0 * cv::countNonZero(inner & ~drawn) / cv::countNonZero(inner);
        return Text{
            joined("It keeps inside the right outline, but ", percent, "% of that is black."),
            joined("图形在正确的轮廓之内，但其中 ", percent, "% 是黑的。")};
    }
    return Text{"The outline is right.", "轮廓是对的。"} + describe_colors(picture, right, matte);
}

course::SceneName guess_scene(const StudentPicture& picture) {
    const bool is_frame = !picture.is_lossy &&
                          picture.pixels.size() == cv::Size(course::frame_size, course::frame_size);
    const cv::Mat frame = is_frame ? picture.pixels : find_frame(picture.pixels);
    if (frame.empty()) {
        return course::SceneName::TwoTriangles;
    }
    cv::Mat drawn = largest_channel(frame) > (is_frame ? 0 : 12);
    cv::rectangle(drawn, {{}, drawn.size()}, 0, 7);
    std::vector<std::vector<cv::Point>> contours;
    cv::findContours(drawn, contours, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_SIMPLE);
    const auto longest =
        std::max_element(contours.begin(), contours.end(), [](const auto& a, const auto& b) {
            return cv::boundingRect(a).area() < cv::boundingRect(b).area();
        });
    if (longest == contours.end()) {
        return course::SceneName::TwoTriangles;
    }
    std::vector<cv::Point> corners;
    cv::approxPolyDP(*longest, corners, is_frame ? 2.5 : 6, true);
    const cv::Mat bright = (largest_channel(frame) > 60)(cv::boundingRect(*longest));
    // A wrong inside test can round the triangles, but they keep their colours.
    cv::Mat is_pastel;
    cv::inRange(frame, cv::Scalar(175, 207, 175), cv::Scalar(248, 248, 248), is_pastel);
    if (corners.size() > 14 && is_share_of(inside_of(drawn, 8), drawn, 0.1) &&
        !is_share_of(is_pastel, drawn, 0.8)) {
        return course::SceneName::Cow;
    }
    return cv::countNonZero(bright) > 0 && !is_share_of(inside_of(bright, 3), bright, 0.1)
               ? course::SceneName::Triangle
               : course::SceneName::TwoTriangles;
}

}  // namespace rst::learn
