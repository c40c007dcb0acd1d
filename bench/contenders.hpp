// The same jobs, done by this version and by an earlier release.
#pragma once

#include <functional>
#include <opencv2/core/mat.hpp>
#include <string>
#include <utility>
#include <vector>

// Each has a name, and draws a picture.
using Contenders = std::vector<std::pair<std::string, std::function<cv::Mat()>>>;

// Colour, depth and ids of the bunny at 640x480, by the calls of the first release. Returns the
// depth.
using PoseJob = std::function<cv::Mat(const cv::Matx33d& camera_matrix, const cv::Vec3d& rvec,
                                      const cv::Vec3d& tvec)>;

namespace rst {
Contenders contenders(int threads);
PoseJob pose_job(const std::string& model, int threads);
}  // namespace rst
namespace rst_released {
Contenders contenders(int threads);
PoseJob pose_job(const std::string& model, int threads);
}  // namespace rst_released
