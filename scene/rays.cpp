// Applies OpenCV's model of a lens to points, and finds each pixel's ray by Newton's method, as
// cv::undistortPoints stops short of it on a strong lens.
#include "scene/rays.hpp"

#include <Eigen/Geometry>
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "scene/checks.hpp"

namespace rst {
namespace {

using Point = cv::Point2d;

constexpr double no_ray = std::numeric_limits<double>::quiet_NaN();
constexpr double widest_ray = 40;  // 88.6 degrees from the axis.

// Several rays side by side.
constexpr int ray_lanes = 4;
using Lanes = Eigen::Array<double, ray_lanes, 1>;

// A step of Newton's method, for one ray or for several.
template <class Number>
struct NewtonStep {
    Number x, y;
    Number miss_x, miss_y;
    Number area, trace, r2;  // Of the Jacobian, and the squared radius.
};

class Distortion {
public:
    explicit Distortion(const CalibratedCamera& camera) {
        std::copy(camera.distortion.begin(), camera.distortion.end(), d_.begin());
        const Eigen::Matrix3d tilt = (Eigen::AngleAxisd(-d_[13], Eigen::Vector3d::UnitY()) *
                                      Eigen::AngleAxisd(-d_[12], Eigen::Vector3d::UnitX()))
                                         .toRotationMatrix();
        Eigen::Matrix3d onto_sensor;
        onto_sensor << tilt(2, 2), 0, -tilt(0, 2), 0, tilt(2, 2), -tilt(1, 2), 0, 0, 1;
        to_pixel_ = Eigen::Matrix3d(camera.matrix.val).transpose() * onto_sensor * tilt;
        from_pixel_ = to_pixel_.inverse();
        // A step that misses by this much leaves about its square.
        near_enough_ = 1e-3 / std::max(camera.matrix(0, 0), camera.matrix(1, 1));
        for (double r = 0, last = 0; r < widest_ray; last = r * radial(r * r).first) {
            r += 1e-3 * (1 + r);
            fold_ = r;
            if (!(r * radial(r * r).first > last)) {
                break;
            }
        }
    }

    Eigen::Vector2d pixel_of(double x, double y) const {
        const NewtonStep<double> step = step_to(0.0, 0.0, x, y);  // It misses by the whole way.
        return is_unfolded(step) && step.r2 < fold_ * fold_
                   ? Eigen::Vector2d(
                         (to_pixel_ * Eigen::Vector3d(-step.miss_x, -step.miss_y, 1)).hnormalized())
                   : Eigen::Vector2d(no_ray, no_ray);
    }

    // From a neighbour's ray this takes one step, and from the axis a dozen.
    Point ray_to(Point target, Point ray) const {
        for (int count = 0; count < 60; ++count) {
            const NewtonStep<double> step = step_to(target.x, target.y, ray.x, ray.y);
            if (!is_unfolded(step)) {
                break;
            }
            const Point change(step.x, step.y);
            if (is_last(step)) {
                return ray + change;
            }
            // A long step could leap over the fold.
            const double longest = 0.1 * std::min(1 + std::sqrt(step.r2), 2 * fold_);
            ray += change * std::min(1.0, longest / cv::norm(change));
        }
        return {no_ray, no_ray};
    }

    // The rays of the pixels from (x, y) on, from guesses that are mostly within one step.
    void refine(int x, int y, Lanes& ray_x, Lanes& ray_y) const {
        const Lanes columns = Lanes(0, 1, 2, 3) + x;
        const auto along = [&](int i) -> Lanes {
            return from_pixel_(i, 0) * columns + (from_pixel_(i, 1) * y + from_pixel_(i, 2));
        };
        const Lanes per_z = 1 / along(2);
        const Lanes target_x = along(0) * per_z;
        const Lanes target_y = along(1) * per_z;
        const NewtonStep<Lanes> all = step_to(target_x, target_y, ray_x, ray_y);
        for (int i = 0; i < ray_lanes; ++i) {
            const NewtonStep<double> step{all.x[i],    all.y[i],     all.miss_x[i], all.miss_y[i],
                                          all.area[i], all.trace[i], all.r2[i]};
            const Point target(target_x[i], target_y[i]);
            Point ray(ray_x[i], ray_y[i]);
            ray = is_unfolded(step) && is_last(step) ? ray + Point(step.x, step.y)
                                                     : ray_to(target, ray);
            ray = std::isnan(ray.x) ? ray_to(target, {}) : ray;
            ray_x[i] = ray.x;
            ray_y[i] = ray.y;
        }
    }

private:
    template <class Number>
    NewtonStep<Number> step_to(const Number& target_x, const Number& target_y, const Number& x,
                               const Number& y) const {
        const auto [k1, k2, p1, p2, k3, k4, k5, k6, s1, s2, s3, s4, tau_x, tau_y] = d_;
        const Number r2 = x * x + y * y;
        const auto [scale, slope] = radial(r2);
        const Number miss_x =
            target_x - (x * (scale + 2 * p1 * y + 2 * p2 * x) + (p2 + s1 + s2 * r2) * r2);
        const Number miss_y =
            target_y - (y * (scale + 2 * p2 * x + 2 * p1 * y) + (p1 + s3 + s4 * r2) * r2);
        const Number x_per_r2 = x * slope + (p2 + s1) + 2 * s2 * r2;
        const Number y_per_r2 = y * slope + (p1 + s3) + 2 * s4 * r2;
        const Number x_per_x = 2 * (x * x_per_r2 + p1 * y + 2 * p2 * x) + scale;
        const Number y_per_x = 2 * (x * y_per_r2 + p2 * y);
        const Number x_per_y = 2 * (y * x_per_r2 + p1 * x);
        const Number y_per_y = 2 * (y * y_per_r2 + p2 * x + 2 * p1 * y) + scale;
        const Number area = x_per_x * y_per_y - y_per_x * x_per_y;
        const Number per_area = 1 / area;
        return {(miss_x * y_per_y - miss_y * x_per_y) * per_area,
                (x_per_x * miss_y - y_per_x * miss_x) * per_area,
                miss_x,
                miss_y,
                area,
                x_per_x + y_per_y,
                r2};
    }

    bool is_unfolded(const NewtonStep<double>& step) const {
        return step.area > 0 && step.trace > 0 && step.r2 < 1.1 * fold_ * fold_;
    }
    bool is_last(const NewtonStep<double>& step) const {
        return std::max(step.miss_x * step.miss_x + step.miss_y * step.miss_y,
                        step.x * step.x + step.y * step.y) < near_enough_ * near_enough_;
    }

    // The factor at this squared radius, and its derivative by that.
    template <class Number>
    std::pair<Number, Number> radial(const Number& r2) const {
        const auto [k1, k2, p1, p2, k3, k4, k5, k6, s1, s2, s3, s4, tau_x, tau_y] = d_;
        const Number per_below = 1 / (1 + r2 * (k4 + r2 * (k5 + r2 * k6)));
        const Number scale = (1 + r2 * (k1 + r2 * (k2 + r2 * k3))) * per_below;
        return {scale,
                (k1 + r2 * (2 * k2 + 3 * k3 * r2) - scale * (k4 + r2 * (2 * k5 + 3 * k6 * r2))) *
                    per_below};
    }

    std::array<double, 14> d_{};
    Eigen::Matrix3d to_pixel_, from_pixel_;  // From and to the plane z = 1, still distorted.
    double near_enough_;
    double fold_ = 0;  // The radius at which the radial part turns back.
};

}  // namespace

std::vector<Eigen::Vector3d> CalibratedCamera::project(
    const std::vector<Eigen::Vector3d>& points) const {
    check_camera(*this);
    const Distortion lens(*this);
    const bool distorts =
        std::any_of(distortion.begin(), distortion.end(), [](double k) { return k != 0; });
    const Eigen::Matrix3d k = Eigen::Matrix3d(matrix.val).transpose();
    std::vector<Eigen::Vector3d> projected(points.size());
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Eigen::Vector3d point = Eigen::Affine3d(pose) * points[i];
        const Eigen::Vector2d ray = point.head<2>() / (is_orthographic ? 1
                                                       : point.z() > 0 ? point.z()
                                                                       : no_ray);
        projected[i] << (distorts ? lens.pixel_of(ray.x(), ray.y())
                                  : Eigen::Vector2d(k.topRows<2>() * ray.homogeneous())),
            point.z();
    }
    return projected;
}

cv::Mat2f rays_of(const CalibratedCamera& camera, const platform::ThreadPool& pool) {
    constexpr int job_rows = 128;
    const Distortion distortion(camera);
    cv::Mat2f all(camera.size);
    pool.run((all.rows + job_rows - 1) / job_rows, [&](int band, int /*worker*/) {
        // Each ray starts where the three above it point. The first rows start from the left.
        std::vector<std::array<std::array<Lanes, 3>, 2>> above((all.cols + ray_lanes - 1) /
                                                               ray_lanes);
        const int top = band * job_rows;
        for (int y = top; y < std::min(top + job_rows, all.rows); ++y) {
            std::array<Lanes, 2> rays{Lanes::Zero(), Lanes::Zero()};
            for (int x = 0; x < all.cols; x += ray_lanes) {
                auto& own = above[x / ray_lanes];
                for (int axis = 0; axis < 2 && y - top >= 3; ++axis) {
                    rays[axis] = 3 * (own[axis][0] - own[axis][1]) + own[axis][2];
                }
                distortion.refine(x, y, rays[0], rays[1]);
                for (int axis = 0; axis < 2; ++axis) {
                    own[axis] = {rays[axis], own[axis][0], own[axis][1]};
                }
                for (int i = 0; i < std::min(ray_lanes, all.cols - x); ++i) {
                    all(y, x + i) = {static_cast<float>(rays[0][i]),
                                     static_cast<float>(rays[1][i])};
                }
            }
        }
    });
    return all;
}

}  // namespace rst
