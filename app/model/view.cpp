// Places the camera from the options, and moves it.
#include "app/model/view.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "app/terminal.hpp"
#include "base/transforms.hpp"
#include "scene/framing.hpp"

namespace rst::app {
namespace {

Eigen::Vector3d turned(const Eigen::Vector3d& vector, const Eigen::Vector3d& axis, double degrees) {
    return rotation(axis, degrees).topLeftCorner<3, 3>() * vector;
}

void place_by_hand(View& view, const Options& all, const Sphere& bounds) {
    const CameraOptions& options = all.camera;
    const bool is_model = !all.model.empty();
    view.target = options.target.value_or(is_model ? view.pivot : view.target);
    // All that the model can reach as it turns, seen from the target.
    const double reach = bounds.radius + (bounds.center - view.pivot).norm();
    const Sphere whole{view.target, reach + (view.pivot - view.target).norm(), bounds.strays};
    const double aspect = view.size.aspectRatio();
    const auto warn = [&](const std::string& line) {
        print_warning(all.model.u8string() + ": " + line);
    };
    view.eye = is_model && !options.eye
                   ? framing_eye(whole, view.fov_degrees, aspect, view.up,
                                 {options.view.value_or(Side::Oblique), false, warn})
                   : options.eye.value_or(view.eye);
    if (options.orthographic) {
        view.orthographic_half_height = options.scale ? view.size.height / 2.0 / *options.scale
                                                      : framing_half_height(whole, aspect);
    }

    const Eigen::Vector3d gaze = (view.target - view.eye).stableNormalized();
    if (gaze.isZero(0)) {
        throw std::invalid_argument("the eye is at the target: give another --eye or --target");
    }
    const Eigen::Vector3d up = up_across(gaze, view.up);
    if (options.up && !options.view && up != view.up) {
        throw std::invalid_argument("--up lies along the line of sight: give another --up");
    }
    view.up = up;
}

}  // namespace

CalibratedCamera View::camera() const {
    CalibratedCamera camera =
        calibrated ? *calibrated
        : orthographic_half_height
            ? orthographic_camera(size.height / 2.0 / *orthographic_half_height, size,
                                  look_at(eye, target, up))
            : perspective_camera(fov_degrees, size, look_at(eye, target, up));
    camera.pose *= translation(pivot) * rotation(axis, angle_degrees) * translation(-pivot);
    camera.z_near = z_near.value_or(camera.z_near);
    camera.z_far = z_far.value_or(camera.z_far);
    return camera;
}

void View::set_pose(const Eigen::Matrix4d& pose, const Sphere& bounds) {
    calibrated->pose = pose;
    const Eigen::Matrix3d axes = pose.topLeftCorner<3, 3>().transpose();
    eye = -axes * pose.topRightCorner<3, 1>();
    target = eye + axes.col(2) * std::max((bounds.center - eye).norm(), bounds.radius);
    up = -axes.col(1);
}

void View::move_eye(const Eigen::Vector3d& to) {
    eye = to;
    if (calibrated) {
        calibrated->pose = look_at(eye, target, up);
    }
}

void View::orbit(double right_degrees, double up_degrees) {
    const Eigen::Vector3d top = up.stableNormalized();
    const Eigen::Vector3d offset = turned(eye - target, top, right_degrees);
    const double elevation =
        std::asin(std::clamp(offset.stableNormalized().dot(top), -1.0, 1.0)) / radians(1);
    const double rise = std::clamp(elevation + up_degrees, -89.0, 89.0) - elevation;
    move_eye(target + turned(offset, offset.cross(top), rise));
}

void View::dolly(double factor) {
    const double distance = (eye - target).norm() * factor;
    if ((factor < 1 && distance < 2 * least_distance) ||
        (factor > 1 && distance > most_distance / 2)) {
        return;
    }
    if (orthographic_half_height) {
        *orthographic_half_height =
            std::clamp(*orthographic_half_height * factor, least_distance, most_distance);
    } else {
        move_eye(target + (eye - target) * factor);
    }
}

View first_view(const Options& options, const Sphere& bounds, const Eigen::Vector3d& up,
                View view) {
    const CameraOptions& camera = options.camera;
    const bool is_model = !options.model.empty();
    view.angle_degrees = std::fmod(options.angle_degrees.value_or(0), 360);
    view.fov_degrees =
        camera.fov_degrees.value_or(is_model ? course::fov_degrees : view.fov_degrees);
    view.size = options.size;
    view.z_near = camera.z_near;
    view.z_far = camera.z_far;
    view.settings = options.settings;
    view.anti_aliasing = options.anti_aliasing;
    view.up = camera.up.value_or(up);
    if (is_model) {
        view.pivot = bounds.center;
        view.axis = view.up;
    } else if (options.scene == course::SceneName::Cow) {
        view.axis = Eigen::Vector3d::UnitY();
        view.eye = {0, 0, course::cow_eye_distance};
        view.target.setZero();
    } else if (options.scene == course::SceneName::Floor) {
        view.axis = Eigen::Vector3d::UnitY();
    }
    view.axis = options.axis.value_or(view.axis);

    if (camera.intrinsics) {
        view.calibrated = CalibratedCamera{*camera.intrinsics, options.size, camera.distortion};
        view.set_pose(camera.pose, bounds);
    } else {
        place_by_hand(view, options, bounds);
    }
    if (is_model || camera.eye || options.scene == course::SceneName::Floor) {
        const double farthest = (bounds.center - view.eye).norm() + bounds.radius;
        view.least_distance = 1e-5 * farthest;
        view.most_distance = 30 * farthest;
    }
    return view;
}

}  // namespace rst::app
