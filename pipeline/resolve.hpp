// Turns samples into pictures, top row first.
#pragma once

#include <opencv2/core/mat.hpp>

#include "pipeline/sample_buffer.hpp"

namespace rst::pipeline {

// CV_8UC3, BGR: the mean of each pixel's samples, with halves rounded to even.
cv::Mat resolve(const SampleBuffer& samples);

// CV_8UC4, BGRA: the mean of the drawn samples alone, and their share of the pixel as alpha.
cv::Mat resolve_with_alpha(const SampleBuffer& samples);

// CV_32SC1: each pixel's first sample as it is, for a frame that was painted with triangle ids.
cv::Mat read_ids(const SampleBuffer& samples);

}  // namespace rst::pipeline
