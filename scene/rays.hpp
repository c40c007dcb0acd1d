// Undoes OpenCV's model of a lens.
#pragma once

#include <opencv2/core/mat.hpp>

#include "base/thread_pool.hpp"
#include "scene/scene.hpp"

namespace rst {

// For each pixel, x and y where its ray has z = 1. They are NaN if it has none: past some angle,
// most coefficients fold the picture back over itself.
cv::Mat2f rays_of(const CalibratedCamera& camera, const platform::ThreadPool& pool);

}  // namespace rst
