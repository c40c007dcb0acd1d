// Wireframes: the edges of triangles as lines one pixel wide.
#pragma once

#include "pipeline/draw_call.hpp"
#include "pipeline/sample_buffer.hpp"

namespace rst::pipeline {

// Paints whole pixels, as the course's lines do, and neither tests nor writes depth.
void draw_edges(const DrawCall& draw, SampleBuffer& samples);

}  // namespace rst::pipeline
