// Makes a triangle's planes from its barycentric coordinates, and runs the shader on one pixel.
#include "pipeline/interpolator.hpp"

#include <algorithm>
#include <limits>

#include "pipeline/scalar_lanes.hpp"
#include "pipeline/texture.hpp"

namespace rst::pipeline {
namespace scalar {
#include "pipeline/shader.inl.hpp"
}

Interpolator::Interpolator(const Triangle& triangle, const DrawCall& draw, int index)
    : triangle_(triangle),
      draw_(draw),
      id_(static_cast<Color>(draw.first_id + index)),
      edges_(triangle.edges()),
      box_(triangle.boundingBox(max_side, max_side)) {
    set_varyings(draw, attributes_of(triangle), triangle.signedDoubleArea() > 0, varyings_);
}

void Interpolator::set_planes() {
    // The barycentrics at the anchor, and how much they change from one pixel to the next.
    const std::array<double, 3> share =
        barycentrics(edges_, sample_position(anchor_[0], anchor_[1], pixel_center));
    const double per_area = 1 / static_cast<double>(edges_[0].c + edges_[1].c + edges_[2].c);
    std::array<double, 3> per_x{};
    std::array<double, 3> per_y{};
    for (int i = 0; i < 3; ++i) {
        per_x[i] = static_cast<double>(edges_[i].a * subpixels) * per_area;
        per_y[i] = static_cast<double>(edges_[i].b * subpixels) * per_area;

        const double per_w = draw_.transform.perspective ? triangle_.v[i].z() : 1;
        weights_[i] = {static_cast<float>(share[i] * per_w), static_cast<float>(per_x[i] * per_w),
                       static_cast<float>(per_y[i] * per_w)};
    }

    const double first = triangle_.v[0].z();
    const double to_second = triangle_.v[1].z() - first;
    const double to_third = triangle_.v[2].z() - first;
    nearness_ = {static_cast<float>(first + share[1] * to_second + share[2] * to_third),
                 static_cast<float>(per_x[1] * to_second + per_x[2] * to_third),
                 static_cast<float>(per_y[1] * to_second + per_y[2] * to_third)};
}

std::array<float, 2> Interpolator::from_anchor(int x, int y) {
    const int anchor_x = std::max(x - x % tile_width, box_.left);
    const int anchor_y = std::max(y - y % tile_height, box_.top);
    if (anchor_x != anchor_[0] || anchor_y != anchor_[1]) {
        anchor_ = {anchor_x, anchor_y};
        set_planes();
    }
    return {static_cast<float>(x - anchor_x), static_cast<float>(y - anchor_y)};
}

float Interpolator::nearness(int x, int y, SampleOffset sample) {
    const auto [dx, dy] = from_anchor(x, y);
    return scalar::value_at(nearness_, dx, dy) +
           (nearness_.per_x * from_center(sample.x) + nearness_.per_y * from_center(sample.y));
}

Color Interpolator::color(int x, int y) {
    const auto [dx, dy] = from_anchor(x, y);
    return draw_.paints_ids ? id_ : scalar::shade(draw_, varyings_, weights_, dx, dy);
}

bool Interpolator::is_cut_out(int x, int y) {
    if (!has_holes(draw_.texture)) {
        return false;
    }
    const auto [dx, dy] = from_anchor(x, y);
    return scalar::alpha_margin(*draw_.texture, varyings_, weights_, dx, dy) < 0;
}

}  // namespace rst::pipeline
