// Tells one pixel's story, from the pipeline's own numbers.
#pragma once

#include <string>

#include "rasterizer.hpp"

namespace rst::learn {

// For the pixel in column x and row y of the picture, after filled draws into a cleared frame.
// Throws std::invalid_argument if there is no such pixel.
std::string explain_pixel(rasterizer& source, int x, int y);

}  // namespace rst::learn
