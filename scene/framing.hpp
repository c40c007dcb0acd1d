// The pieces of camera.hpp's cameras, which the program mixes with the user's own choices.
#pragma once

#include <Eigen/Geometry>
#include <opencv2/core.hpp>
#include <vector>

namespace rst {

struct Sphere {
    Eigen::Vector3d center = Eigen::Vector3d::Zero();
    double radius = 1;
};

// The indices that a triangle uses; or in a point cloud, all. Throws std::out_of_range for a bad
// one.
std::vector<int> used_positions(const std::vector<Eigen::Vector3i>& triangles, std::size_t count);

// About the centre of the box round those. Its radius is never zero.
Sphere bounding_sphere(const std::vector<Eigen::Vector3f>& positions,
                       const std::vector<Eigen::Vector3i>& triangles);

// Mesh::origin for a model in this box. At 16 of its sizes from zero, floats have lost four bits.
inline Eigen::Vector3d origin_for(const Eigen::AlignedBox3d& box) {
    return box.center().cwiseAbs().maxCoeff() > 16 * box.sizes().maxCoeff()
               ? Eigen::Vector3d(box.center())
               : Eigen::Vector3d::Zero();
}

// Half the height of an orthographic view that holds the sphere.
double framing_half_height(const Sphere& sphere, double aspect);

// Where a perspective view of the sphere's centre holds all of it.
Eigen::Vector3d framing_eye(const Sphere& sphere, double fov_degrees, double aspect,
                            const Eigen::Vector3d& up);

constexpr double framing_fov_degrees = 45;
cv::Matx33d framing_matrix(cv::Size size);

Eigen::Matrix4f pinhole_projection(const cv::Matx33d& camera_matrix, cv::Size size);

}  // namespace rst
