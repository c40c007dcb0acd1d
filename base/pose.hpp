// Poses as 4x4 matrices: making one from OpenCV's rvec and tvec, and checking one that is given.
#pragma once

#include <Eigen/Core>
#include <opencv2/core.hpp>
#include <stdexcept>
#include <string>

namespace rst {

// As in scene/scene.hpp.
Eigen::Matrix4d make_pose(const cv::Vec3d& rvec, const cv::Vec3d& tvec);

// These throw std::invalid_argument, which begins with the argument's name.

inline void check_argument(bool is_right, const std::string& name, const char* otherwise) {
    if (!is_right) {
        throw std::invalid_argument(name + ": " + otherwise);
    }
}
// An object's pose is any invertible affine matrix.
void check_object_pose(const Eigen::Matrix4d& pose, const std::string& name = "pose");
// A camera's is a rotation, as near as data sets have theirs, and a translation.
void check_camera_pose(const Eigen::Matrix4d& pose, const std::string& name = "pose");

}  // namespace rst
