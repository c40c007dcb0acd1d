// Reads a text file of camera poses.
#pragma once

#include <Eigen/Core>
#include <vector>

#include "base/report.hpp"

namespace rst::io {

// Of the report's file. Throws ReadError, which names the line.
std::vector<Eigen::Matrix4d> read_poses(Report& report);

}  // namespace rst::io
