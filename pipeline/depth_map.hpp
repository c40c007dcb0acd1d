// The metric depth of the triangle that each pixel's centre sees.
#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "pipeline/draw_call.hpp"

namespace rst::pipeline {

// CV_32FC1, with 0 where `ids` has -1.
cv::Mat depth_map(const std::vector<DrawCall>& draws, const cv::Mat& ids, int threads);

}  // namespace rst::pipeline
