// Small operations on the course's frame, shared by the diagnosis and the report.
#pragma once

#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>
#if CV_VERSION_MAJOR >= 5
#include <opencv2/geometry.hpp>  // It took the contours' functions from imgproc.
#endif
#include <stdexcept>
#include <vector>

#include "learn/course_scene.hpp"

namespace rst::learn {

inline void require_course_frame(const cv::Mat& picture) {
    if (picture.type() != CV_8UC3 || picture.rows != course::frame_size ||
        picture.cols != course::frame_size) {
        throw std::invalid_argument("only the course's 700x700 frame in 8-bit BGR can be checked");
    }
}

inline cv::Mat largest_channel(const cv::Mat& picture) {
    std::vector<cv::Mat> channels;
    cv::split(picture, channels);
    cv::max(channels[0], channels[1], channels[0]);
    cv::max(channels[0], channels[2], channels[0]);
    return channels[0];
}

// For each pixel, the largest difference in any channel; zero where rounding accounts for it.
inline cv::Mat difference(const cv::Mat& a, const cv::Mat& b) {
    cv::Mat channels;
    cv::absdiff(a, b, channels);
    cv::Mat largest = largest_channel(channels);
    largest.setTo(0, largest <= 1);
    return largest;
}

// Non-zero where a pixel and its eight neighbours are not all of one colour.
inline cv::Mat edge_mask(const cv::Mat& picture) {
    cv::Mat brightest;
    cv::Mat darkest;
    cv::dilate(picture, brightest, cv::Mat());
    cv::erode(picture, darkest, cv::Mat());
    return difference(brightest, darkest);
}

}  // namespace rst::learn
