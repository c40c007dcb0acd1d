// See-through surfaces. Both kernels blend them by this one code.
#pragma once

#include "pipeline/buffers/draw_call.hpp"
#include "pipeline/outputs/sample_buffer.hpp"

namespace rst::pipeline {

class TileRenderer;

// Blends those of the draws that blend over the samples, which are prepared. With `tiles`, it uses
// their threads. If a shader throws, the samples are left as they were.
void blend_layers(DrawRange draws, TileRenderer* tiles, SampleBuffer& samples);

}  // namespace rst::pipeline
