// Finds a pose's numbers among the columns of a table, by their names.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace rst::io {

// The columns that make a pose, in the order of an rvec and a tvec, or of a matrix by rows. Empty
// unless the names spell exactly one pose, such as tx ty tz rx ry rz, or m00 to m33.
std::vector<std::size_t> pose_columns(const std::vector<std::string>& names);

}  // namespace rst::io
