// --camera: a calibration in YAML, XML or JSON, as OpenCV, ROS and Python save it.
#pragma once

#include <filesystem>

#include "scene/scene.hpp"

namespace rst::app {

// Its size is empty if the file gives none. A caller that has coefficients of its own need not
// have the file's read. Throws readers::ReadError.
CalibratedCamera read_camera(const std::filesystem::path& path, bool reads_distortion);

}  // namespace rst::app
