// The program's anti-aliasing modes: the rasterizer's patterns, and the students' first try.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "pipeline/settings.hpp"

namespace rst::app {

enum class AntiAliasing { Off, Grid2x2, Grid4x4, Rotated, Coverage };

// In the order of the enum, as --aa takes them.
constexpr std::array<std::string_view, 5> anti_aliasing_names{"off", "2x2", "4x4", "rotated",
                                                              "coverage"};

constexpr SamplePattern pattern_of(AntiAliasing mode) {
    constexpr std::array patterns{SamplePattern::Center, SamplePattern::Grid2x2,
                                  SamplePattern::Grid4x4, SamplePattern::Rotated,
                                  SamplePattern::Grid2x2};
    return patterns[static_cast<std::size_t>(mode)];
}

}  // namespace rst::app
