// Encodes a PNG file. With ISA-L that is png.cpp, and otherwise png_absent.cpp.
#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

namespace rst::io {

// Takes grey of 8 or 16 bits, BGR or BGRA. The result is empty if the picture could not be encoded.
std::vector<uchar> encode_png(const cv::Mat& picture);

}  // namespace rst::io
