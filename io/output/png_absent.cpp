// Stands in for png.cpp in a build without ISA-L.
#include <opencv2/imgcodecs.hpp>

#include "io/output/png.hpp"

namespace rst::io {

std::vector<uchar> encode_png(const cv::Mat& picture) {
    std::vector<uchar> bytes;
    return cv::imencode(".png", picture, bytes) ? bytes : std::vector<uchar>();
}

}  // namespace rst::io
