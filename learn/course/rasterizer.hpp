// rasterizer.hpp as a student's main.cpp expects it, with the headers that come along with it.
#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <rst/rasterizer.hpp>
#include <type_traits>

#include "Triangle.hpp"
#include "global.hpp"

namespace rst {

// Takes the switches for anti-aliasing that students add to the constructor and to draw().
class course_rasterizer : public rasterizer {
public:
    course_rasterizer(int width, int height) : rasterizer(width, height) {}

    // False, or one sample, turns it off.
    template <class Switch, class... Ignored>
    course_rasterizer(int width, int height, Switch samples, const Ignored&... /*ignored*/)
        : rasterizer(width, height) {
        if constexpr (std::is_arithmetic_v<Switch>) {
            if (static_cast<double>(samples) < (std::is_same_v<Switch, bool> ? 1 : 2)) {
                set_sample_pattern(SamplePattern::Center);
            }
        }
    }

    using rasterizer::draw;
    template <class Ignored>
    void draw(pos_buf_id positions, ind_buf_id indices, col_buf_id colors, Primitive primitive,
              const Ignored& /*ignored*/) {
        draw(positions, indices, colors, primitive);
    }
};

}  // namespace rst
