// Fills the maps, from the triangle that each pixel's centre sees.
//
// Each pixel's ray meets that triangle's plane, in double. The depth buffer would not do: it
// belongs to the snapped triangle, and on a grazing surface 1/256 pixel is a long way in depth.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <opencv2/core/mat.hpp>

#include "pipeline/buffers/draw_call.hpp"
#include "pipeline/maps.hpp"
#include "pipeline/outputs/sample_buffer.hpp"

namespace rst::pipeline {

constexpr Color no_triangle = 0xFFFFFFFF;

// For each of a group's triangles, quantities that are affine in the ray's place on the screen.
// Distances and barycentrics are quotients of them. ray_planes.inl.hpp sets them.
template <std::size_t Size>
struct RayPlanes {
    struct Plane {
        std::array<double, Size> per_x, per_y, at_center;

        double at(std::size_t i, double x, double y) const {
            return per_x[i] * x + per_y[i] * y + at_center[i];
        }
    };

    Plane total, distance, second, third;
    std::array<double, Size> nearest, farthest;  // Of the corners.
};

// Any number of threads may write different pixels.
class MapWriter {
public:
    // Makes room for the wanted maps. Throws if the triangles cannot all have an id.
    MapWriter(int wanted, cv::Size size, DrawRange draws, Maps& maps);

    bool needs_planes() const { return !depth_.empty() || needs_shares(); }
    bool needs_shares() const { return !barycentrics_.empty(); }

    void write_background(cv::Rect rect) const;
    // The whole frame, from one sample a pixel that holds a triangle's id or `no_triangle`.
    void write(const SampleBuffer& ids) const;

    struct Hit {
        int x;
        int y;
        std::size_t place;  // In the group.
    };

    // hit_of(i) gives each of `count` pixels that see a group of the draw's triangles.
    template <std::size_t Size, class HitOf>
    void write(const DrawCall& draw, const int* triangles, const RayPlanes<Size>& planes, int count,
               const HitOf& hit_of) const {
        const auto fill = [&](const cv::Mat& map, const auto& value_at) {
            if (!map.empty()) {
                std::uint8_t* const data = map.data;
                const std::size_t step = map.step[0];
                for (int i = 0; i < count; ++i) {
                    const Hit hit = hit_of(i);
                    reinterpret_cast<decltype(value_at(hit))*>(data + hit.y * step)[hit.x] =
                        value_at(hit);
                }
            }
        };
        const int x0 = subpixels / 2 - draw.transform.center_x;
        const int y0 = subpixels / 2 - draw.transform.center_y;
        const auto on_ray = [=](const auto& plane, const Hit& hit) {
            return plane.at(hit.place, hit.x * subpixels + x0, hit.y * subpixels + y0);
        };

        const auto first_id = static_cast<int>(draw.first_triangle);
        fill(triangle_ids_, [=](const Hit& hit) { return first_id + triangles[hit.place]; });
        fill(draw_ids_, [id = draw.id](const Hit&) { return id; });
        // The ray can miss the true triangle by the width of the snapping. It must not slide far.
        const double least = draw.transform.perspective ? 0 : -HUGE_VAL;
        fill(depth_, [&, least](const Hit& hit) {
            const double distance = on_ray(planes.distance, hit) / on_ray(planes.total, hit);
            const double farthest = planes.farthest[hit.place];
            return static_cast<float>(
                distance > least ? std::min(std::max(distance, planes.nearest[hit.place]), farthest)
                                 : farthest);
        });
        fill(barycentrics_, [&](const Hit& hit) {
            const double per_total = 1 / on_ray(planes.total, hit);
            const cv::Vec3f shares = within_triangle(on_ray(planes.second, hit) * per_total,
                                                     on_ray(planes.third, hit) * per_total);
            return draw.geometry->indices().is_reversed(triangles[hit.place])
                       ? cv::Vec3f(shares[0], shares[2], shares[1])
                       : shares;
        });
    }

private:
    static cv::Vec3f within_triangle(double second, double third) {
        const auto clamped = [](double share) { return share > 0 ? std::min(share, 1.0) : 0; };
        const cv::Vec3d shares(clamped(1 - second - third), clamped(second), clamped(third));
        const double sum = shares[0] + shares[1] + shares[2];
        return sum > 0 ? cv::Vec3f(shares * (1 / sum)) : cv::Vec3f(1, 0, 0);
    }

    DrawRange draws_;
    cv::Mat depth_;  // Empty if it is not wanted.
    cv::Mat triangle_ids_;
    cv::Mat draw_ids_;
    cv::Mat barycentrics_;
};

}  // namespace rst::pipeline
