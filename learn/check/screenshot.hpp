// Finds the program's frame in a screenshot.
#pragma once

#include <opencv2/core/mat.hpp>

namespace rst::learn {

// The largest area that is mostly black to its edges, scaled to 700 pixels across, or less if it is
// tall. It may be a cropped frame, or have a black title bar. Empty if there is none.
cv::Mat find_frame(const cv::Mat& screenshot);

}  // namespace rst::learn
