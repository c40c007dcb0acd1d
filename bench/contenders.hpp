// The same jobs, done by this version and by an earlier release.
#pragma once

#include <functional>
#include <opencv2/core/mat.hpp>
#include <string>
#include <utility>
#include <vector>

// Each has a name, and draws a picture.
using Contenders = std::vector<std::pair<std::string, std::function<cv::Mat()>>>;

namespace rst {
Contenders contenders(int threads);
}
namespace rst_released {
Contenders contenders(int threads);
}
