// Tells one pixel's story, from the pipeline's own numbers.
#pragma once

#include <functional>
#include <string>

#include "learn/shaders.hpp"
#include "learn/text.hpp"
#include "rasterizer.hpp"

namespace rst::learn {

struct Question {
    cv::Point pixel;
    // With one of the course's shaders, the one of each triangle. It adds the shading terms.
    std::function<CourseShader(int triangle)> shader_of;
    bool shows_black_edge = false;
    Language language = Language::English;
};

// After filled draws of one mesh into a cleared frame, all with the matrices that it still has.
std::string explain_pixel(rasterizer& source, const Question& question);

}  // namespace rst::learn
