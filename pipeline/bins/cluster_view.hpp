// Where a cluster can lie on the screen, from its bounds alone.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "pipeline/buffers/geometry.hpp"
#include "pipeline/vertices/transform.hpp"

namespace rst::pipeline {

struct ClusterView {
    enum class Place {
        Unseen,     // No part of it is in the frame.
        Unclipped,  // All of it is inside the clip planes, and the box holds it.
        Anywhere,
    };

    Place place = Place::Anywhere;
    int left = 0;  // In subpixels.
    int top = 0;
    int right = 0;
    int bottom = 0;
    float nearest = std::numeric_limits<float>::infinity();
    float farthest = std::numeric_limits<float>::infinity();
};

// A row of a transform over a box: its value at the centre, and how far it can be from that.
class RowOverBox {
public:
    RowOverBox(const Transform::Row& row, const Eigen::Vector3d& center,
               const Eigen::Vector3d& half) {
        const Eigen::Map<const Eigen::Vector3d> slope(row.data());
        middle = slope.dot(center) + row[3];
        reach_ = slope.cwiseProduct(half);
        // Far more than the rounding here, in Transform::to_clip, and in clipping.
        error_ = 1e-12 * (slope.cwiseAbs().dot(center.cwiseAbs() + half) + std::abs(row[3]));
    }

    double radius() const { return reach_.cwiseAbs().sum() + error_; }
    // Of this row plus `factor` times the other.
    double radius_with(double factor, const RowOverBox& other) const {
        return (reach_ + factor * other.reach_).cwiseAbs().sum() + error_ +
               std::abs(factor) * other.error_;
    }

    double middle;

private:
    Eigen::Vector3d reach_;
    double error_;
};

// Every test is written so that a NaN leads to Anywhere.
inline ClusterView view_of(const Bounds& bounds, const Transform& transform) {
    using Place = ClusterView::Place;
    const Eigen::Vector3d half = (bounds.high.cast<double>() - bounds.low.cast<double>()) / 2;
    const Eigen::Vector3d center = bounds.low.cast<double>() + half;
    const RowOverBox x(transform.x, center, half);
    const RowOverBox y(transform.y, center, half);
    const RowOverBox w(transform.w, center, half);

    // Whether all of the box is outside the plane row + factor w = 0, for this factor or its
    // negative.
    const auto is_beyond = [&](const RowOverBox& row, double factor) {
        return row.middle + factor * w.middle < -row.radius_with(factor, w) ||
               row.middle - factor * w.middle > row.radius_with(-factor, w);
    };
    if (is_beyond(x, transform.center_x + subpixels) ||
        is_beyond(y, transform.center_y + subpixels)) {
        return {Place::Unseen};
    }
    if (transform.plane_count > Near) {
        const RowOverBox z(transform.z, center, half);
        if (!(w.middle + z.middle > z.radius_with(1, w) &&
              w.middle - z.middle > z.radius_with(-1, w))) {
            return {is_beyond(z, 1) ? Place::Unseen : Place::Anywhere};
        }
    }
    const double least_w = w.middle - w.radius();
    if (!(least_w > 2 / max_nearness)) {
        return {w.middle + w.radius() < 0 ? Place::Unseen : Place::Anywhere};
    }

    // x / w - s is (x - s w) / w, and for the centre's own s the numerator is zero there.
    const double per_least_w = 1 / least_w;
    const double per_w = 1 / w.middle;
    const auto extent = [&](const RowOverBox& row, double margin) {
        const double middle = row.middle * per_w;
        const double radius = row.radius_with(-middle, w) * per_least_w + margin;
        return std::array<double, 2>{middle - radius, middle + radius};
    };
    const auto [left, right] = extent(x, 2);
    const auto [top, bottom] = extent(y, 2);
    constexpr double band = guard_band;
    if (!(left > -band && right < band && top > -band && bottom < band)) {
        return {Place::Anywhere};
    }
    const auto [farthest, nearest] =
        transform.perspective ? std::array<double, 2>{2 * per_w - per_least_w, per_least_w}
                              : extent(RowOverBox(transform.nearness, center, half), 0);
    const auto to_float = [](double nearness) {
        return static_cast<float>(std::clamp(nearness, -max_nearness, max_nearness));
    };
    return {Place::Unclipped,
            static_cast<int>(left) + transform.center_x,
            static_cast<int>(top) + transform.center_y,
            static_cast<int>(right) + transform.center_x,
            static_cast<int>(bottom) + transform.center_y,
            to_float(nearest),
            to_float(farthest)};
}

}  // namespace rst::pipeline
