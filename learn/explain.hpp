// Tells one pixel's story, from the pipeline's own numbers.
#pragma once

#include <string>
#include <vector>

#include "learn/shaders.hpp"
#include "rasterizer.hpp"

namespace rst::learn {

// For the pixel in column x and row y of the picture, after filled draws into a cleared frame.
// Throws std::invalid_argument if there is no such pixel.
// `shaders` has one for each draw, or none; with them, it also gives the shading terms.
std::string explain_pixel(rasterizer& source, int x, int y,
                          const std::vector<CourseShader>& shaders = {});

}  // namespace rst::learn
