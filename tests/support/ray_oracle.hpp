// What a scene must look like, found by casting rays in double. It has no edge functions, no
// clipping and no interpolation on the screen, and so shares no mistake with the rasterizer.
#pragma once

#include <Eigen/Dense>
#include <algorithm>
#include <cmath>
#include <limits>
#include <opencv2/core.hpp>
#include <vector>

#include "bench/scene.hpp"

namespace rst::test {

// In pixels from a pixel's top left corner, as the documentation gives them.
inline std::vector<cv::Point2d> sample_offsets(SamplePattern pattern) {
    if (pattern == SamplePattern::Rotated) {
        return {{0.375, 0.125}, {0.875, 0.375}, {0.125, 0.625}, {0.625, 0.875}};
    }
    const int side = pattern == SamplePattern::Center    ? 1
                     : pattern == SamplePattern::Grid2x2 ? 2
                                                         : 4;
    std::vector<cv::Point2d> offsets;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            offsets.emplace_back((x + 0.5) / side, (y + 0.5) / side);
        }
    }
    return offsets;
}

struct Hit {
    int triangle = -1;
    double distance = std::numeric_limits<double>::infinity();  // Along the view axis.
    Eigen::Vector3d shares = Eigen::Vector3d::Zero();           // Of the triangle's corners.
};

// For a scene with one model matrix and a symmetric projection.
class RayOracle {
public:
    explicit RayOracle(const bench::Scene& scene)
        : scene_(scene), lens_(scene.projection.cast<double>()) {
        const Eigen::Matrix4d to_eye = scene.view.cast<double>() * scene.models[0].cast<double>();
        for (const Eigen::Vector3f& position : scene.positions) {
            points_.emplace_back((to_eye * position.cast<double>().homogeneous()).head<3>());
        }
    }

    // The nearest triangle between the near and far planes. `at` is in pixels.
    Hit cast(cv::Point2d at) const {
        const double x = (2 * at.x / scene_.size.width - 1) / lens_(0, 0);
        const double y = (1 - 2 * at.y / scene_.size.height) / lens_(1, 1);
        const bool parallel = lens_(3, 3) != 0;
        const Eigen::Vector3d origin(parallel ? x : 0, parallel ? y : 0, 0);
        const Eigen::Vector3d ray(parallel ? 0 : x, parallel ? 0 : y, -1);
        Hit nearest;
        for (std::size_t i = 0; i < scene_.triangles.size(); ++i) {
            const Eigen::Vector3i& corners = scene_.triangles[i];
            const Eigen::Vector3d side = points_[corners[1]] - points_[corners[0]];
            const Eigen::Vector3d other = points_[corners[2]] - points_[corners[0]];
            const Eigen::Vector3d from = origin - points_[corners[0]];
            // Cramer's rule for from + t ray = u side + v other.
            const double volume = side.dot(ray.cross(other));
            const double u = from.dot(ray.cross(other)) / volume;
            const double v = ray.dot(from.cross(side)) / volume;
            const double t = other.dot(from.cross(side)) / volume;
            if (u >= 0 && v >= 0 && u + v <= 1 && t < nearest.distance && is_in_range(t)) {
                nearest = {static_cast<int>(i), t, {1 - u - v, u, v}};
            }
        }
        return nearest;
    }

    // Whether snapping the vertices to 1/256 pixel could change which triangle is hit. `spread`
    // gets how much it could change the distance.
    bool is_borderline(cv::Point2d at, const Hit& hit, double& spread) const {
        constexpr double step = 1.0 / 128;
        spread = 0;
        for (const cv::Point2d& offset :
             {cv::Point2d(step, step), {step, -step}, {-step, step}, {-step, -step}}) {
            const Hit beside = cast(at + offset);
            if (beside.triangle != hit.triangle) {
                return true;
            }
            spread = std::fmax(spread, std::abs(beside.distance - hit.distance));
        }
        return false;
    }

    Eigen::Vector3d color(const Hit& hit) const {
        Eigen::Vector3d sum = Eigen::Vector3d::Zero();
        for (int i = 0; i < 3; ++i) {
            sum += hit.shares[i] * scene_.colors[scene_.triangles[hit.triangle][i]].cast<double>();
        }
        return sum;
    }

private:
    bool is_in_range(double distance) const {
        const Eigen::Vector4d clip = lens_ * Eigen::Vector4d(0, 0, -distance, 1);
        return std::abs(clip.z()) <= clip.w();
    }

    const bench::Scene& scene_;
    Eigen::Matrix4d lens_;
    std::vector<Eigen::Vector3d> points_;  // In eye space.
};

}  // namespace rst::test
