// The matrices of the lecture on transformations.
#include "base/transforms.hpp"

#include <Eigen/Geometry>
#include <cmath>
#include <stdexcept>

namespace rst {

Eigen::Matrix4d translation(const Eigen::Vector3d& offset) {
    Eigen::Matrix4d matrix = Eigen::Matrix4d::Identity();
    matrix.topRightCorner<3, 1>() = offset;
    return matrix;
}

Eigen::Matrix4d scaling(const Eigen::Vector3d& factors) {
    return Eigen::Vector4d(factors.x(), factors.y(), factors.z(), 1).asDiagonal();
}

Eigen::Matrix4d rotation(const Eigen::Vector3d& axis, double degrees) {
    if (axis.isZero(0)) {
        throw std::invalid_argument("the axis of a rotation must not be zero");
    }
    const Eigen::Vector3d n = axis.stableNormalized();
    const double angle = radians(std::fmod(degrees, 360));
    Eigen::Matrix3d cross_with_n;
    cross_with_n << 0, -n.z(), n.y(),  //
        n.z(), 0, -n.x(),              //
        -n.y(), n.x(), 0;

    Eigen::Matrix4d matrix = Eigen::Matrix4d::Identity();
    matrix.topLeftCorner<3, 3>() = std::cos(angle) * Eigen::Matrix3d::Identity() +
                                   (1 - std::cos(angle)) * n * n.transpose() +
                                   std::sin(angle) * cross_with_n;
    return matrix;
}

Eigen::Matrix4d look_along(const Eigen::Vector3d& gaze, const Eigen::Vector3d& up) {
    const Eigen::Vector3d back = -gaze.stableNormalized();
    const Eigen::Vector3d right = up.stableNormalized().cross(back);
    if (!(right.norm() > 1e-9)) {
        throw std::invalid_argument("the gaze and the up direction must not be zero or parallel");
    }
    // The camera's axes as columns would turn the camera into place. This is the inverse.
    Eigen::Matrix4d matrix = Eigen::Matrix4d::Identity();
    matrix.row(0).head<3>() = right.normalized();
    matrix.row(1).head<3>() = back.cross(right.normalized());
    matrix.row(2).head<3>() = back;
    return matrix;
}

ViewBox frustum_box(double fov_degrees, double aspect, double z_near, double z_far) {
    if (!(fov_degrees > 0 && fov_degrees < 180 && aspect > 0)) {
        throw std::invalid_argument(
            "the field of view must be between 0 and 180 degrees, and the aspect ratio positive");
    }
    if (z_near == 0 || !(z_far / z_near > 1)) {
        throw std::invalid_argument(
            "near and far must have the same sign, with near closer to zero but not zero");
    }
    // The eye looks down -z, so the planes lie at negative z, whichever sign was given.
    const double top = std::abs(z_near) * std::tan(radians(fov_degrees) / 2);
    return {-top * aspect, top * aspect, -top, top, -std::abs(z_near), -std::abs(z_far)};
}

Eigen::Matrix4d squash_frustum(const ViewBox& box) {
    // Similar triangles give x' = n x / z. The third row leaves the near and far planes in place.
    Eigen::Matrix4d matrix;
    matrix << box.n, 0, 0, 0,                 //
        0, box.n, 0, 0,                       //
        0, 0, box.n + box.f, -box.n * box.f,  //
        0, 0, 1, 0;
    return matrix;
}

Eigen::Matrix4d move_to_origin(const ViewBox& box) {
    return translation(-Eigen::Vector3d(box.left + box.right, box.bottom + box.top, box.n + box.f) /
                       2);
}

Eigen::Matrix4d scale_to_unit_cube(const ViewBox& box) {
    return scaling({2 / (box.right - box.left), 2 / (box.top - box.bottom), 2 / (box.n - box.f)});
}

}  // namespace rst
