// Places the camera from the options, and moves it.
#include "app/view.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "learn/black_edge.hpp"
#include "scene/scene.hpp"
#include "scene/transforms.hpp"

namespace rst::app {
namespace {

Eigen::Vector3d turned(const Eigen::Vector3d& vector, const Eigen::Vector3d& axis, double degrees) {
    return rotation(axis, degrees).topLeftCorner<3, 3>() * vector;
}

void place_calibrated(View& view, const Options& options, const Subject& subject) {
    const Eigen::Matrix4d to_eye = pose_view(options.rvec, options.tvec, subject.origin);
    const Eigen::Matrix3d axes = to_eye.topLeftCorner<3, 3>().transpose();
    view.eye = -axes * to_eye.topRightCorner<3, 1>();
    const double distance = (subject.bounds.center - view.eye).norm();
    view.target = view.eye - axes.col(2) * std::max(distance, subject.bounds.radius);
    view.up = axes.col(1);
    view.pinhole = pinhole_projection(options.intrinsics.value_or(cv::Matx33d()), options.size);
}

void place_by_hand(View& view, const Options& options, const Subject& subject) {
    const bool is_model = !options.model.empty();
    if (options.target) {
        view.target = *options.target - subject.origin;
    } else if (is_model) {
        view.target = view.pivot;
    }
    // All that the subject can reach as it turns, seen from the target.
    const double reach = subject.bounds.radius + (subject.bounds.center - view.pivot).norm();
    const Sphere whole{view.target, reach + (view.pivot - view.target).norm()};

    view.up = options.up.value_or(subject.up);
    if (options.eye) {
        view.eye = *options.eye - subject.origin;
    } else if (is_model) {
        view.eye = framing_eye(whole, view.fov_degrees, view.aspect, view.up);
    }
    if (options.orthographic) {
        view.orthographic_half_height = framing_half_height(whole, view.aspect);
    }

    const Eigen::Vector3d gaze = (view.target - view.eye).stableNormalized();
    if (gaze.isZero(0)) {
        throw std::invalid_argument("the eye is at the target: give another --eye or --target");
    }
    if (gaze.cross(view.up.stableNormalized()).norm() < 1e-6) {
        if (options.up) {
            throw std::invalid_argument("--up lies along the line of sight: give another --up");
        }
        view.up = {0, -gaze.z() - gaze.x(),
                   gaze.y()};  // Straight down or up, with x still to the right.
    }
}

}  // namespace

std::optional<Eigen::Matrix4f> View::special_projection() const {
    if (!orthographic_half_height) {
        return pinhole;
    }
    const double top = *orthographic_half_height;
    const ViewBox box{-top * aspect, top * aspect, -top, top, -z_near, -z_far};
    return (scale_to_unit_cube(box) * move_to_origin(box)).cast<float>();
}

void View::orbit(double right_degrees, double up_degrees) {
    const Eigen::Vector3d top = up.stableNormalized();
    const Eigen::Vector3d offset = turned(eye - target, top, right_degrees);
    const double elevation =
        std::asin(std::clamp(offset.stableNormalized().dot(top), -1.0, 1.0)) / radians(1);
    const double rise = std::clamp(elevation + up_degrees, -89.0, 89.0) - elevation;
    eye = target + turned(offset, offset.cross(top), rise);
}

void View::dolly(double factor) {
    const double distance = (eye - target).norm() * factor;
    if ((factor < 1 && distance < 2 * z_near) || (factor > 1 && distance > z_far / 2)) {
        return;
    }
    if (orthographic_half_height) {
        *orthographic_half_height = std::clamp(*orthographic_half_height * factor, z_near, z_far);
    } else {
        eye = target + (eye - target) * factor;
    }
}

rasterizer make_rasterizer(const Options& options) {
    rasterizer result(options.size.width, options.size.height);
    result.set_sample_pattern(pattern_of(options.anti_aliasing));
    result.set_background(options.background);
    result.set_culling(options.culling.value_or(Culling::None));
    result.set_kernel(options.kernel);
    result.set_threads(options.threads);
    return result;
}

View first_view(const Options& options, const Subject& subject) {
    View view;
    view.angle_degrees = options.angle_degrees.value_or(0);
    view.fov_degrees = options.fov_degrees;
    view.aspect = options.size.aspectRatio();
    view.anti_aliasing = options.anti_aliasing;
    view.wireframe = options.wireframe;
    view.photograph = options.photograph;
    view.opacity = options.opacity;
    if (!options.model.empty()) {
        view.pivot = subject.bounds.center;
        view.axis = options.up.value_or(subject.up);
    }
    if (subject.cow) {
        view.axis = Eigen::Vector3d::UnitY();
        view.eye.z() = course::cow_eye_distance;
        view.target.setZero();
    }
    view.axis = options.axis.value_or(view.axis);

    if (options.intrinsics) {
        place_calibrated(view, options, subject);
    } else {
        place_by_hand(view, options, subject);
    }
    if (!options.model.empty() || options.eye) {
        // Depth does not depend on the planes, so they can be well out of the way. A float matrix
        // cannot tell much wider ones apart.
        const double farthest = (subject.bounds.center - view.eye).norm() + subject.bounds.radius;
        view.z_near = 1e-5 * farthest;
        view.z_far = 30 * farthest;
    }
    return view;
}

bool shows_black_edge(const View& view) {
    return view.anti_aliasing == AntiAliasing::Coverage && !view.wireframe;
}

cv::Mat picture_of(rasterizer& source, const View& view, bool transparent) {
    if (shows_black_edge(view)) {
        return learn::black_edge_picture(source);
    }
    if (view.photograph) {
        cv::Mat picture = view.photograph->clone();
        overlay(source.image_with_alpha(), view.opacity, picture);
        return picture;
    }
    return transparent ? source.image_with_alpha() : source.image();
}

}  // namespace rst::app
