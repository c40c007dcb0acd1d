// Reads a camera's calibration, and files of camera poses.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "../base/load_callbacks.hpp"
#include "scene.hpp"

namespace rst {

/// What a calibration file leaves open, or what takes the place of its own values.
struct CameraFileOptions {
    /// With these coefficients, the file's own are not read.
    std::optional<std::vector<double>> distortion = std::nullopt;
    /// Which camera of a file that has several, such as "cam0". The error lists them.
    std::string name{};
};

// Both throw std::runtime_error with one line that names the file and the cause. Of the callbacks,
// only `on_warning` is called.

/// Reads YAML, JSON or OpenCV's XML. The camera's size is empty if the file gives none, and must
/// then be set before drawing. A fisheye, or a file that may be one, is refused.
CalibratedCamera load_camera(const std::filesystem::path& path,
                             const CameraFileOptions& options = {},
                             const LoadCallbacks& callbacks = {});

/// Reads a text file with a pose on each line, as an rvec and a tvec or as a matrix by rows; or
/// with a matrix on each four lines. A first line may name the columns.
std::vector<Eigen::Matrix4d> load_poses(const std::filesystem::path& path,
                                        const LoadCallbacks& callbacks = {});

}  // namespace rst
