// Lines one pixel wide: a step along the longer axis for each pixel.
#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>

#include "pipeline/clip.hpp"

namespace rst::pipeline {

// The pixel that holds a coordinate. The course counts rows upwards, so a line that runs exactly
// between two rows takes the upper one.
template <int Axis>
int pixel_of(double coordinate) {
    const auto whole = static_cast<int>(coordinate);
    return whole - ((Axis == 0 ? whole > coordinate : whole >= coordinate) ? 1 : 0);
}

template <int Along, class Plot>
void step_along(const ScreenVertex& from, const ScreenVertex& to, const PixelBox& box,
                const Plot& plot) {
    constexpr int across = 1 - Along;
    const auto in_pixels = [](const ScreenVertex& vertex) {
        return std::array{vertex.x / double{subpixels}, vertex.y / double{subpixels}};
    };
    const bool is_backwards = Along == 0 ? from.x > to.x : from.y > to.y;
    const std::array<double, 2> a = in_pixels(is_backwards ? to : from);
    const std::array<double, 2> b = in_pixels(is_backwards ? from : to);
    const std::array<int, 2> low{box.left, box.top};
    const std::array<int, 2> high{box.right, box.bottom};
    const double length = b[Along] - a[Along];
    const double rise = b[across] - a[across];
    const int last = std::min(pixel_of<Along>(b[Along]), high[Along]);
    for (int i = std::max(pixel_of<Along>(a[Along]), low[Along]); i <= last; ++i) {
        const double t =
            length > 0 ? std::min(std::max((i + 0.5 - a[Along]) / length, 0.0), 1.0) : 0;
        const int j = pixel_of<across>(a[across] + t * rise);
        if (j >= low[across] && j <= high[across]) {
            plot(Along == 0 ? i : j, Along == 0 ? j : i, is_backwards ? 1 - t : t);
        }
    }
}

// Calls plot(x, y, t) for the line's pixels within the box, where t goes from 0 at a to 1 at b.
template <class Plot>
void for_each_pixel(const ScreenVertex& a, const ScreenVertex& b, const PixelBox& box,
                    const Plot& plot) {
    std::abs(b.x - a.x) >= std::abs(b.y - a.y) ? step_along<0>(a, b, box, plot)
                                               : step_along<1>(a, b, box, plot);
}

// Calls paint(x, y, color) for an edge of the triangle, as clip_edge() left it.
template <class Paint>
void draw_line(const Polygon& line, const DrawCall& draw, int triangle, const PixelBox& box,
               const Paint& paint) {
    if (line.empty()) {
        return;
    }
    const auto color_at = [&](const ClipVertex& end) {
        if (draw.surface.colors == nullptr) {
            return Eigen::Vector3d(to_rgb(to_bgr(pack(draw.surface.color))).cast<double>());
        }
        Eigen::Vector3d rgb = Eigen::Vector3d::Zero();
        for (int i = 0; i < 3; ++i) {
            rgb += 255 * end.barycentrics[i] *
                   draw.surface.colors->data()[draw.corners_of(triangle)[i]].cast<double>();
        }
        return rgb;
    };
    const Eigen::Vector3d first = color_at(line[0]);
    const Eigen::Vector3d change = color_at(line[1]) - first;
    for_each_pixel(line[0].screen, line[1].screen, box, [&](int x, int y, double t) {
        const double weight =  // Perspective-correct.
            t * line[0].position.w / (t * line[0].position.w + (1 - t) * line[1].position.w);
        paint(x, y, pack((first + weight * change).cast<float>()) | opaque);
    });
}

}  // namespace rst::pipeline
