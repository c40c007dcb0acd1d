// The normal that each pixel sees.
#pragma once

#include <opencv2/core/mat.hpp>

#include "base/thread_pool.hpp"
#include "mesh/mesh.hpp"
#include "pipeline/draw_call.hpp"
#include "pipeline/maps.hpp"

namespace rst {

// What one draw of a frame is a part of.
struct DrawnPart {
    int object = 0;
    const Mesh* mesh = nullptr;  // Whose normals the draw has; or null, if it has computed ones.
};

constexpr int maps_for_normals = Maps::TriangleIds | Maps::DrawIds | Maps::Barycentrics;

// As Frame::normals, from those maps of these draws.
void normal_map(pipeline::DrawRange draws, const std::vector<DrawnPart>& parts, const Maps& maps,
                const platform::ThreadPool& pool, cv::Mat& normals);

}  // namespace rst
