// Stands in for tga.cpp in a build without stb_image.
#include "io/pictures/tga.hpp"

namespace rst::io {

cv::Mat decode_tga(std::string_view /*file*/) {
    return {};
}

}  // namespace rst::io
