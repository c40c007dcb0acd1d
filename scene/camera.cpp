// Makes cameras: a Scene's, and from those the matrices that a rasterizer takes.
#include "scene/camera.hpp"

#include <Eigen/Geometry>
#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"
#include "base/transforms.hpp"
#include "scene/checks.hpp"
#include "scene/framing.hpp"

namespace rst {
namespace {

constexpr double frame_margin = 1.05;

cv::Matx33d centred_matrix(double scale, cv::Size size) {
    return {scale, 0, (size.width - 1) / 2.0, 0, scale, (size.height - 1) / 2.0, 0, 0, 1};
}

Camera matrices_of(const CalibratedCamera& camera, const Mesh& mesh) {
    check_camera(camera);
    return {(view_of(camera.pose) * translation(mesh.origin)).cast<float>(),
            pinhole_projection(camera.matrix, camera.size)};
}

}  // namespace

// OpenCV's camera looks down +z with y down, and the course's down -z with y up.
Eigen::Matrix4d view_of(const Eigen::Matrix4d& pose) {
    return scaling({1, -1, -1}) * pose;
}

Eigen::Matrix4f pinhole_projection(const cv::Matx33d& camera_matrix, cv::Size size) {
    const double fx = camera_matrix(0, 0);
    const double fy = camera_matrix(1, 1);
    // OpenCV counts from the first pixel's centre, and the viewport from its corner.
    const double cx = camera_matrix(0, 2) + 0.5;
    const double cy = camera_matrix(1, 2) + 0.5;
    Eigen::Matrix4d matrix;
    matrix << 2 * fx / size.width, -2 * camera_matrix(0, 1) / size.width, 1 - 2 * cx / size.width,
        0,                                                     //
        0, 2 * fy / size.height, 2 * cy / size.height - 1, 0,  //
        0, 0, 0, 0,  // z = 0 is always between the near and far planes.
        0, 0, -1, 0;
    return matrix.cast<float>();
}

Eigen::Matrix4d look_at(const Eigen::Vector3d& eye, const Eigen::Vector3d& target,
                        const Eigen::Vector3d& up) {
    check_argument(eye.allFinite() && target.allFinite() && eye != target, "target",
                   "it and the eye must be finite, and apart");
    check_argument(up.allFinite() && up.norm() > 0, "up", "it must be finite, and not zero");
    return view_of(look_along(target - eye, up_across(target - eye, up)) * translation(-eye));
}

Eigen::Vector3d up_across(const Eigen::Vector3d& gaze, const Eigen::Vector3d& up) {
    const Eigen::Vector3d ahead = gaze.stableNormalized();
    return ahead.cross(up.stableNormalized()).norm() >= 1e-6
               ? up
               : Eigen::Vector3d(0, -ahead.z() - ahead.x(), ahead.y());
}

CalibratedCamera orthographic_camera(double scale, cv::Size size, const Eigen::Matrix4d& pose) {
    check_argument(scale > 0 && scale < 1e12, "scale",
                   "give the pixels to a unit, above 0 and below 1e12");
    CalibratedCamera camera{centred_matrix(scale, size), size, {}, pose, true};
    check_camera(camera);
    return camera;
}

CalibratedCamera perspective_camera(double fov_degrees, cv::Size size,
                                    const Eigen::Matrix4d& pose) {
    return {centred_matrix(size.height / (2 * std::tan(radians(fov_degrees) / 2)), size),
            size,
            {},
            pose};
}

double framing_half_height(const Sphere& sphere, double aspect) {
    return frame_margin * sphere.radius / std::min(aspect, 1.0);
}

Eigen::Vector3d framing_eye(const Sphere& sphere, double fov_degrees, double aspect,
                            const Eigen::Vector3d& up, const Framing& framing) {
    if (sphere.strays > 0 && framing.on_warning) {
        framing.on_warning("the view is of the bulk of the cloud, and leaves out " +
                           counted(sphere.strays, "stray point") + " far from it");
    }
    const double narrow_half_angle =
        std::atan(std::tan(radians(fov_degrees) / 2) * std::min(aspect, 1.0));
    const double distance = frame_margin * sphere.radius / std::sin(narrow_half_angle);

    const Eigen::Vector3d top = up.stableNormalized();
    const Eigen::Vector3d ahead =
        std::abs(top.z()) > 0.9 ? Eigen::Vector3d(0, -1, 0) : Eigen::Vector3d(0, 0, 1);
    const Eigen::Vector3d right = top.cross(ahead).normalized();
    const Eigen::Vector3d front = right.cross(top);
    // Seen square-on, a box is a flat patch and a floor is nothing at all, so the default is
    // oblique.
    const std::array<Eigen::Vector3d, 7> sides{
        front, -front, -right, right, top, -top, front + 0.4 * right + 0.35 * top};
    const Side* const side = std::get_if<Side>(&framing.view);
    const Eigen::Vector3d direction =
        side != nullptr ? sides.at(static_cast<std::size_t>(*side)) : std::get<1>(framing.view);
    check_argument(direction.allFinite() && direction.norm() > 0, "view",
                   "it must be finite, and not zero");
    return sphere.center + distance * direction.normalized();
}

CalibratedCamera framing_camera(const Sphere& sphere, cv::Size size, const Eigen::Vector3d& up,
                                const Framing& framing) {
    check_argument(up.allFinite() && up.norm() > 0, "up", "it must be finite, and not zero");
    check_camera({cv::Matx33d::eye(), size});
    const double aspect = size.aspectRatio();
    const Eigen::Matrix4d pose =
        look_at(framing_eye(sphere, framing_fov_degrees, aspect, up, framing), sphere.center, up);
    return framing.is_orthographic
               ? orthographic_camera(size.height / 2.0 / framing_half_height(sphere, aspect), size,
                                     pose)
               : perspective_camera(framing_fov_degrees, size, pose);
}

Camera framing_camera(const Mesh& mesh, cv::Size size, const Eigen::Vector3d& up) {
    return matrices_of(framing_camera(bounding_sphere(mesh), size, up), mesh);
}

Camera calibrated_camera(const Mesh& mesh, cv::Size size, const cv::Matx33d& camera_matrix,
                         const cv::Vec3d& rvec, const cv::Vec3d& tvec) {
    return matrices_of({camera_matrix, size, {}, make_pose(rvec, tvec)}, mesh);
}

}  // namespace rst
