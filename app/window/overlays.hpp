// What the window draws over a frame, or in place of it.
#pragma once

#include <opencv2/core/mat.hpp>
#include <string>
#include <vector>

namespace rst::app {

struct KeyHelp {
    std::string keys;
    std::string action;
};

// A depth map as CV_8UC3: white where nearest, dark grey where farthest, black for background.
cv::Mat depth_picture(const cv::Mat& depth);

void add_help(cv::Mat& picture, const std::vector<KeyHelp>& keys);

// Puts the magnified pixels in a corner, away from the pointer, with its pixel's place, and its
// colour or any depth.
void add_magnifier(cv::Mat& picture, const cv::Mat& magnified, cv::Point pointer,
                   const cv::Mat& depth);

}  // namespace rst::app
