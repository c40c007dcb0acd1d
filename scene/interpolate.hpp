// Values at a mesh's vertices, spread over its pixels.
#pragma once

#include "base/thread_pool.hpp"
#include "scene/scene.hpp"

namespace rst {

// As Scene::interpolate, for an object with this mesh.
void interpolate_over(const Frame& frame, int object, const Mesh& mesh, const cv::Mat& values,
                      const platform::ThreadPool& pool, cv::Mat& result);

}  // namespace rst
