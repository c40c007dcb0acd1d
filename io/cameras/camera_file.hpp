// Reads a camera's calibration from YAML, XML or JSON, as OpenCV, ROS, Kalibr and others save it.
#pragma once

#include <filesystem>
#include <opencv2/core.hpp>
#include <optional>
#include <string>
#include <vector>

namespace rst::io {

struct Calibration {
    cv::Matx33d matrix;
    std::optional<cv::Size> size;
    std::vector<double> distortion;
};

// `name` picks one of several cameras. A caller that has coefficients of its own need not have the
// file's read. Throws ReadError.
Calibration read_calibration(const std::filesystem::path& path, const std::string& name,
                             bool reads_distortion);

}  // namespace rst::io
