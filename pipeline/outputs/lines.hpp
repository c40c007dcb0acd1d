// Wireframes: the edges of triangles as lines one pixel wide.
#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "pipeline/buffers/draw_call.hpp"
#include "pipeline/outputs/sample_buffer.hpp"

namespace rst::pipeline {

class TileRenderer;

// Lines paint whole pixels, as the course's do, and neither test nor write depth. So they can as
// well go over the resolved picture. With `tiles`, they use its threads and the vector kernel.
void draw_edges(const std::vector<DrawCall>& draws, TileRenderer* tiles, SampleBuffer& samples);
void draw_edges(const std::vector<DrawCall>& draws, TileRenderer* tiles, cv::Mat& picture);

}  // namespace rst::pipeline
