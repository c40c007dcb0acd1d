// Stands in for tga.cpp in a build without stb_image.
#include "scene/readers/tga.hpp"

namespace rst::readers {

cv::Mat decode_tga(std::string_view /*file*/) {
    return {};
}

}  // namespace rst::readers
