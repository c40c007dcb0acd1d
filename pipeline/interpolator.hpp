// A triangle's depth and colour anywhere on the screen, one sample at a time, for the plain loop.
#pragma once

#include <array>

#include "Triangle.hpp"
#include "pipeline/color.hpp"
#include "pipeline/draw_call.hpp"
#include "pipeline/sample_pattern.hpp"
#include "pipeline/varyings.hpp"

namespace rst::pipeline {

// x and y are a pixel in the triangle's bounding box.
class Interpolator {
public:
    // `triangle` is a piece of the draw's triangle number `index`. Both must outlive this.
    Interpolator(const Triangle& triangle, const DrawCall& draw, int index);

    // 1/w is affine on the screen, unlike the distance w itself, so mixing the corners' nearness
    // by the screen's barycentrics is perspective-correct.
    float nearness(int x, int y, SampleOffset sample);

    // Both at the pixel's centre: multisampling shades once a pixel, not once a sample.
    Color color(int x, int y);
    bool is_cut_out(int x, int y);

private:
    // Moves the planes to the pixel's tile, and returns the pixel's place from their anchor.
    std::array<float, 2> from_anchor(int x, int y);
    void set_planes();

    const Triangle& triangle_;
    const DrawCall& draw_;
    Color id_;
    Edges edges_;
    PixelBox box_;
    Varyings varyings_;
    std::array<int, 2> anchor_{-1, -1};
    Plane nearness_;
    std::array<Plane, 3> weights_;
};

}  // namespace rst::pipeline
