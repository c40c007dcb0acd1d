// Draws through a distorting lens by way of a pinhole camera, whose frame it fits round the lens's
// rays.
#include "scene/lens.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <opencv2/imgproc.hpp>
#include <stdexcept>
#include <utility>

#include "scene/framing.hpp"
#include "scene/rays.hpp"

namespace rst {

Lens::Lens(const CalibratedCamera& camera, const platform::ThreadPool& pool)
    : camera_(camera), pinhole_size_(camera.size) {
    cv::Matx33d k = camera.matrix;
    if (std::any_of(camera.distortion.begin(), camera.distortion.end(),
                    [](double each) { return each != 0; })) {
        cv::Mat2f points = rays_of(camera, pool);
        const auto pixel_of = [&](const cv::Vec2f& ray) {
            return Eigen::Vector2d(ray[0] * k(0, 0) + ray[1] * k(0, 1) + k(0, 2),
                                   ray[1] * k(1, 1) + k(1, 2));
        };
        std::vector<Eigen::AlignedBox2d> boxes(points.rows);
        std::atomic<int> blind{0};
        pool.run_rows(points.rows, [&](int y) {
            Eigen::AlignedBox2d own;
            int own_blind = 0;
            std::for_each(points[y], points[y] + points.cols, [&](const cv::Vec2f& ray) {
                std::isnan(ray[0]) ? void(++own_blind) : void(own.extend(pixel_of(ray)));
            });
            boxes[y] = own;
            blind += own_blind;
        });
        Eigen::AlignedBox2d box;
        for (const Eigen::AlignedBox2d& own : boxes) {
            box.extend(own);
        }
        if (box.isEmpty()) {
            throw std::invalid_argument(
                "distortion: these coefficients fold the picture over, so that no pixel has a ray. "
                "Check their order, and the size");
        }
        blind_share_ = 1.0 * blind / camera.size.area();
        // The pinhole has the camera's own pixels in the middle, unless a very wide lens would need
        // too many.
        constexpr int margin = 2;
        const Eigen::Array2d extent = box.sizes().array() + 1;
        const double most_pixels = std::min(9.0 * camera.size.area(), max_samples / 17.0);
        const double scale = std::min({1.0, std::sqrt(most_pixels / extent.prod()),
                                       (max_side - 4 * margin) / extent.maxCoeff()});
        const Eigen::Array2d corner = (box.min().array() * scale).floor() - margin;
        k = cv::Matx33d(scale, 0, -corner.x(), 0, scale, -corner.y(), 0, 0, 1) * k;
        pinhole_size_ = {cvCeil(extent.x() * scale) + 3 * margin,
                         cvCeil(extent.y() * scale) + 3 * margin};
        whole_pixels_.create(points.size(), CV_16SC2);
        fractions_.create(points.size(), CV_16UC1);
        pool.run_rows(points.rows, [&](int y) {
            std::transform(
                points[y], points[y] + points.cols, points[y], [&](const cv::Vec2f& ray) {
                    return std::isnan(ray[0]) ? cv::Vec2f::all(pipeline::SamplePositions::nowhere)
                                              : cv::Vec2f(cv::Vec2d(pixel_of(ray).data()));
                });
            cv::convertMaps(points.row(y), cv::noArray(), whole_pixels_.row(y), fractions_.row(y),
                            CV_16SC2);
        });
        positions_.emplace(points, pinhole_size_, pool);
    }
    projection_ = pinhole_projection(k, pinhole_size_);
    if (camera.is_orthographic) {  // As if all were at a distance of 1.
        projection_.col(3) = -projection_.col(2);
        projection_.col(2).setZero();
    }
    to_ray_ = k.inv();
}

bool Lens::is_of(const CalibratedCamera& camera) const {
    return camera.matrix == camera_.matrix && camera.size == camera_.size &&
           camera.distortion == camera_.distortion &&
           camera.is_orthographic == camera_.is_orthographic;
}

void Lens::distort(cv::Mat& pinhole_picture, bool is_smooth, pipeline::Color background,
                   cv::Mat& picture) const {
    const bool has_alpha = pinhole_picture.channels() == 4;
    const cv::Vec3b bgr = has_alpha ? cv::Vec3b() : pipeline::to_bgr(background);
    const cv::Scalar blind(bgr[0], bgr[1], bgr[2]);
    if (!is_smooth) {
        cv::remap(pinhole_picture, picture, positions_->points, cv::noArray(), cv::INTER_NEAREST,
                  cv::BORDER_CONSTANT, blind);
        return;
    }
    // Colours are mixed times their alpha, or the empty pixels would darken the rim.
    if (has_alpha) {
        cv::cvtColor(pinhole_picture, pinhole_picture, cv::COLOR_RGBA2mRGBA);
    }
    cv::remap(pinhole_picture, picture, whole_pixels_, fractions_, cv::INTER_LINEAR,
              cv::BORDER_CONSTANT, blind);
    if (has_alpha) {
        cv::cvtColor(picture, picture, cv::COLOR_mRGBA2RGBA);
    }
}

}  // namespace rst
