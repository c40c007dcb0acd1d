// The checks on a camera and a pose.
#pragma once

#include <string>

#include "scene/scene.hpp"

namespace rst {

// Both throw std::invalid_argument, which begins with the argument's name.
void check_pose(const Eigen::Matrix4d& pose, const std::string& name = "pose");
void check_camera(const CalibratedCamera& camera);

}  // namespace rst
