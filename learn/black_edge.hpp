// The first try at MSAA that most students make, kept so that its seam can be looked at.
#pragma once

#include <opencv2/core/mat.hpp>

#include "rasterizer.hpp"

namespace rst::learn {

// The rasterizer's filled draws again, with one depth and one colour a pixel. Where the depth at
// the pixel's centre passes, it gets the triangle's colour times the share of 2x2 samples covered.
cv::Mat black_edge_picture(rasterizer& source);

}  // namespace rst::learn
