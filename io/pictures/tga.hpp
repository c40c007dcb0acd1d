// TGA, which games' models use and OpenCV does not read.
#pragma once

#include <opencv2/core/mat.hpp>
#include <string_view>

namespace rst::io {

/// CV_8UC4, BGRA. Empty for anything but a whole TGA file, and in a build without stb_image.
cv::Mat decode_tga(std::string_view file);

}  // namespace rst::io
