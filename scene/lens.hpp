// A real lens, as a pinhole camera whose frame holds all its rays, and where each pixel looks in
// that.
#pragma once

#include <optional>

#include "base/thread_pool.hpp"
#include "pipeline/irregular_z_buffer.hpp"
#include "scene/scene.hpp"

namespace rst {

// Any number of threads may use one.
class Lens {
public:
    // Throws std::invalid_argument if no pixel has a ray.
    Lens(const CalibratedCamera& camera, const platform::ThreadPool& pool);
    bool is_of(const CalibratedCamera& camera) const;

    cv::Size pinhole_size() const { return pinhole_size_; }
    const Eigen::Matrix4f& projection() const { return projection_; }
    // If not, the pinhole's frame is the camera's.
    bool is_distorted() const { return positions_.has_value(); }

    // The share of the pixels that have no ray, and so show the background.
    double blind_share() const { return blind_share_; }

    bool is_orthographic() const { return camera_.is_orthographic; }
    // What the pixel sees at this depth, in the camera's frame.
    cv::Vec3f point(int x, int y, float depth) const;

    // These need distortion. Where the pixels look in the pinhole's frame:
    const pipeline::SamplePositions& positions() const { return *positions_; }
    cv::Point pinhole_pixel(cv::Point pixel) const {
        return cv::Point2f(positions_->points(pixel));
    }
    // From the pinhole's picture, which it may change, to the camera's.
    void distort(cv::Mat& pinhole_picture, bool is_smooth, pipeline::Color background,
                 cv::Mat& picture) const;

private:
    CalibratedCamera camera_;
    cv::Size pinhole_size_;
    Eigen::Matrix4f projection_;
    cv::Matx33d to_ray_;  // From the pinhole's pixels.
    double blind_share_ = 0;
    cv::Mat whole_pixels_, fractions_;  // The points as cv::remap likes them.
    std::optional<pipeline::SamplePositions> positions_;
};

inline bool distorts(const Lens* lens) {
    return lens != nullptr && lens->is_distorted();
}

inline cv::Vec3f Lens::point(int x, int y, float depth) const {
    const cv::Vec2f at = positions_ ? positions_->points(y, x) : cv::Vec2f(cv::Vec2i(x, y));
    const cv::Vec3d ray = to_ray_ * cv::Vec3d(at[0], at[1], 1);
    const double scale = is_orthographic() ? 1 : depth;
    return cv::Vec3d(ray[0] * scale, ray[1] * scale, depth);
}

}  // namespace rst
