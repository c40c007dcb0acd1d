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
    const SubpixelPoint anchor = sample_position(anchor_[0], anchor_[1], pixel_center);
    const std::int64_t signed_area = triangle_.signedDoubleArea();

    // Barycentric i is edge function i over the area.
    const float per_area = 1 / static_cast<float>(std::abs(signed_area));
    for (int i = 0; i < 3; ++i) {
        const float per_w = draw_.transform.perspective ? triangle_.v[i].z() : 1;
        const auto weight = [&](std::int64_t edge) {
            return static_cast<float>(edge) * per_area * per_w;
        };
        weights_[i] = {weight(edges_[i].at(anchor)), weight(edges_[i].a * subpixels),
                       weight(edges_[i].b * subpixels)};
    }

    // The slopes of the plane through the three corners, from its normal. All in subpixels.
    const auto corner = [&](int i) {
        const Eigen::Vector3f& v = triangle_.v[i];
        return Eigen::Vector3d(v.x() * subpixels, v.y() * subpixels, v.z());
    };
    const Eigen::Vector3d first = corner(0);
    const Eigen::Vector3d p = corner(1) - first;
    const Eigen::Vector3d q = corner(2) - first;
    const double per_normal_z = 1 / static_cast<double>(signed_area);
    const double per_x = (p.z() * q.y() - q.z() * p.y()) * per_normal_z;
    const double per_y = (q.z() * p.x() - p.z() * q.x()) * per_normal_z;
    nearness_ = {
        static_cast<float>(first.z() + per_x * (static_cast<double>(anchor.x) - first.x()) +
                           per_y * (static_cast<double>(anchor.y) - first.y())),
        static_cast<float>(per_x * subpixels), static_cast<float>(per_y * subpixels)};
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
    if (draw_.paints_ids) {
        return id_;
    }
    const auto [dx, dy] = from_anchor(x, y);
    const scalar::SurfacePoint point = scalar::locate(weights_, dx, dy);
    scalar::Triple rgb = scalar::interpolate(varyings_.color, point);
    if (const Texture* texture = draw_.texture) {
        rgb =
            scalar::textured(rgb, *texture, scalar::texel_at(*texture, varyings_, weights_, point));
    }
    if (draw_.shading != Shading::Unlit) {
        rgb = scalar::shaded(
            draw_.shading, rgb,
            scalar::eye_normal(draw_.transform, scalar::interpolate(varyings_.normal, point)));
    }
    return scalar::to_fields<8>(rgb) | opaque;
}

bool Interpolator::is_cut_out(int x, int y) {
    if (!has_holes(draw_.texture)) {
        return false;
    }
    const auto [dx, dy] = from_anchor(x, y);
    return scalar::alpha_margin(*draw_.texture, varyings_, weights_, dx, dy) < 0;
}

}  // namespace rst::pipeline
