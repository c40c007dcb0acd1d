// Places a camera so that it shows a whole model, and turns OpenCV's cameras into the rasterizer's.
#pragma once

#include "mesh/bounds.hpp"
#include "scene/scene.hpp"

namespace rst {

constexpr double framing_fov_degrees = 45;

// Half the height of an orthographic view that holds the sphere.
double framing_half_height(const Sphere& sphere, double aspect);
// Where a view of the sphere's centre holds all of it, in perspective with this field of view.
Eigen::Vector3d framing_eye(const Sphere& sphere, double fov_degrees, double aspect,
                            const Eigen::Vector3d& up, const Framing& framing);
// The camera at that eye.
CalibratedCamera framing_camera(const Sphere& sphere, cv::Size size, const Eigen::Vector3d& up,
                                const Framing& framing = {});
// `up`; or for a gaze along that, the one that leaves x running to the right.
Eigen::Vector3d up_across(const Eigen::Vector3d& gaze, const Eigen::Vector3d& up);

// With this vertical field of view, and its axis through the middle of the frame.
CalibratedCamera perspective_camera(double fov_degrees, cv::Size size, const Eigen::Matrix4d& pose);

// The rasterizer's view and projection for a camera's pose and matrix.
Eigen::Matrix4d view_of(const Eigen::Matrix4d& pose);
Eigen::Matrix4f pinhole_projection(const cv::Matx33d& camera_matrix, cv::Size size);

}  // namespace rst
