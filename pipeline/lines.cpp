// Clips a line, then steps along its longer axis, one pixel at a time.
#include "pipeline/lines.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "pipeline/clip.hpp"

namespace rst::pipeline {
namespace {

struct LineEnd {
    std::array<double, 2> pixel{};
    double per_w = 0;
    Eigen::Vector3d color;  // 0 to 255.
};

// Returns whether any of the line is left.
bool clip_line(const Transform& transform, ClipVertex& a, ClipVertex& b) {
    for (int i = 0; i < transform.plane_count; ++i) {
        const auto plane = static_cast<ClipPlane>(i);
        const bool a_inside = plane_distance(a.position, plane) >= 0;
        const bool b_inside = plane_distance(b.position, plane) >= 0;
        if (!a_inside && !b_inside) {
            return false;
        }
        if (!a_inside) {
            a = intersect(b, a, plane);
        } else if (!b_inside) {
            b = intersect(a, b, plane);
        }
    }
    return a.position.w > 0 && b.position.w > 0;
}

LineEnd project(const DrawCall& draw, int triangle, const ClipVertex& vertex) {
    const ScreenVertex screen = draw.transform.to_screen(vertex.position);
    LineEnd end{
        {static_cast<double>(screen.x) / subpixels, static_cast<double>(screen.y) / subpixels},
        1 / vertex.position.w,
        Eigen::Vector3d::Constant(255)};
    if (draw.colors != nullptr) {
        end.color.setZero();
        for (int i = 0; i < 3; ++i) {
            end.color +=
                255 * vertex.share[i] * draw.colors[draw.indices[triangle][i]].cast<double>();
        }
    }
    return end;
}

// The pixel that holds a coordinate. The course counts rows upwards, so a line that runs exactly
// between two rows takes the upper one.
int pixel_of(double coordinate, int axis) {
    return static_cast<int>(axis == 0 ? std::floor(coordinate) : std::ceil(coordinate) - 1);
}

void draw_line(LineEnd a, LineEnd b, SampleBuffer& samples) {
    const std::array<int, 2> size{samples.layout().width, samples.layout().height};
    const int along =
        std::abs(b.pixel[0] - a.pixel[0]) >= std::abs(b.pixel[1] - a.pixel[1]) ? 0 : 1;
    const int across = 1 - along;
    if (a.pixel[along] > b.pixel[along]) {
        std::swap(a, b);
    }
    const double length = b.pixel[along] - a.pixel[along];
    const int last = std::min(pixel_of(b.pixel[along], along), size[along] - 1);
    for (int i = std::max(pixel_of(a.pixel[along], along), 0); i <= last; ++i) {
        const double t = length > 0 ? std::clamp((i + 0.5 - a.pixel[along]) / length, 0.0, 1.0) : 0;
        const int j = pixel_of(a.pixel[across] + t * (b.pixel[across] - a.pixel[across]), across);
        if (j >= 0 && j < size[across]) {
            const double share_of_b = t * b.per_w / ((1 - t) * a.per_w + t * b.per_w);
            const Eigen::Vector3d color = a.color + share_of_b * (b.color - a.color);
            samples.fill_pixel(along == 0 ? i : j, along == 0 ? j : i,
                               pack(color.cast<float>()) | opaque);
        }
    }
}

}  // namespace

void draw_edges(const DrawCall& draw, SampleBuffer& samples) {
    for (int triangle = 0; triangle < draw.triangle_count; ++triangle) {
        const std::array<ClipVertex, 3> corners = clip_corners(draw, triangle);
        if (!std::all_of(corners.begin(), corners.end(),
                         [](const ClipVertex& corner) { return is_finite(corner.position); })) {
            continue;
        }
        for (int i = 0; i < 3; ++i) {
            ClipVertex a = corners[i];
            ClipVertex b = corners[(i + 1) % 3];
            if (clip_line(draw.transform, a, b)) {
                draw_line(project(draw, triangle, a), project(draw, triangle, b), samples);
            }
        }
    }
}

}  // namespace rst::pipeline
