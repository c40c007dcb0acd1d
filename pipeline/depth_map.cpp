// Meets each pixel's ray with its triangle's plane, in double. The depth buffer would not do: it
// belongs to the snapped triangle, and on a grazing surface 1/256 pixel is a long way in depth.
#include "pipeline/depth_map.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "pipeline/clip.hpp"
#include "pipeline/parallel.hpp"
#include "pipeline/sample_pattern.hpp"

namespace rst::pipeline {
namespace {

double distance_along_ray(const std::array<ClipVertex, 3>& corners, bool perspective, double x,
                          double y) {
    // Seen along the ray, the corners lie at (x_i - x w_i, y_i - y w_i), and the ray at the origin.
    std::array<double, 3> dx{};
    std::array<double, 3> dy{};
    std::array<double, 3> distance{};
    for (int i = 0; i < 3; ++i) {
        const ClipPosition& corner = corners[i].position;
        dx[i] = corner.x - x * corner.w;
        dy[i] = corner.y - y * corner.w;
        distance[i] = perspective ? corner.w : -corner.nearness;
    }
    double total = 0;
    double weighted = 0;
    for (int i = 0; i < 3; ++i) {
        const double area = dx[(i + 1) % 3] * dy[(i + 2) % 3] - dy[(i + 1) % 3] * dx[(i + 2) % 3];
        total += area;
        weighted += area * distance[i];
    }
    // The ray can miss the true triangle by the width of the snapping. It must not slide far.
    const auto [nearest, farthest] = std::minmax({distance[0], distance[1], distance[2]});
    const double hit = total != 0 ? weighted / total : farthest;
    return perspective && hit <= 0 ? farthest : std::clamp(hit, nearest, farthest);
}

const DrawCall& draw_of(const std::vector<DrawCall>& draws, int id) {
    return *std::prev(std::partition_point(
        draws.begin(), draws.end(), [id](const DrawCall& draw) { return draw.first_id <= id; }));
}

}  // namespace

cv::Mat depth_map(const std::vector<DrawCall>& draws, const cv::Mat& ids, int threads) {
    cv::Mat depth = cv::Mat::zeros(ids.size(), CV_32FC1);
    run_jobs(ids.rows, worker_count(threads), [&](int y, int /*worker*/) {
        int current = -1;
        const Transform* transform = nullptr;
        std::array<ClipVertex, 3> corners;
        for (int x = 0; x < ids.cols; ++x) {
            const int id = ids.at<int>(y, x);
            if (id < 0) {
                continue;
            }
            if (id != current) {
                const DrawCall& draw = draw_of(draws, id);
                corners = clip_corners(draw, static_cast<int>(id - draw.first_id));
                transform = &draw.transform;
                current = id;
            }
            const SubpixelPoint center = sample_position(x, y, pixel_center);
            depth.at<float>(y, x) = static_cast<float>(
                distance_along_ray(corners, transform->perspective,
                                   static_cast<double>(center.x - transform->center_x),
                                   static_cast<double>(center.y - transform->center_y)));
        }
    });
    return depth;
}

}  // namespace rst::pipeline
