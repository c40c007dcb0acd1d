// The lecture's transformations, one step each. They act on column vectors, so the rightmost
// factor of a product comes first. All are pure functions; angles are in degrees. Multiply in
// double, then hand the rasterizer `(a * b).cast<float>()`.
#pragma once

#include <Eigen/Core>

namespace rst {

constexpr double radians(double degrees) {
    return degrees * (3.14159265358979323846 / 180);
}

Eigen::Matrix4d translation(const Eigen::Vector3d& offset);
Eigen::Matrix4d scaling(const Eigen::Vector3d& factors);

/// Rodrigues' formula: a turn about an axis through the origin, anticlockwise when the axis
/// points at you. Throws std::invalid_argument for a zero axis.
Eigen::Matrix4d rotation(const Eigen::Vector3d& axis, double degrees);

/// Turns the world so that `gaze` runs along -z and `up` leans towards +y.
/// Throws std::invalid_argument if either is zero or they are parallel.
Eigen::Matrix4d look_along(const Eigen::Vector3d& gaze, const Eigen::Vector3d& up);

/// A box in eye space. `n` and `f` are the z of its near and far face, so f < n.
struct ViewBox {
    double left;
    double right;
    double bottom;
    double top;
    double n;
    double f;
};

/// The box that a frustum with this vertical field of view and width / height is squashed into.
/// Near and far may be distances or negative z values. Throws std::invalid_argument unless
/// 0 < fov < 180, aspect > 0 and 0 < |near| < |far|, with equal signs.
ViewBox frustum_box(double fov_degrees, double aspect, double z_near, double z_far);

/// The three steps of a projection. An orthographic one leaves out the first.
Eigen::Matrix4d squash_frustum(const ViewBox& box);
Eigen::Matrix4d move_to_origin(const ViewBox& box);
Eigen::Matrix4d scale_to_unit_cube(const ViewBox& box);

}  // namespace rst
