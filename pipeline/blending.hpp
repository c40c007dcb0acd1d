// See-through surfaces.
#pragma once

#include <vector>

#include "base/thread_pool.hpp"
#include "pipeline/clip.hpp"

namespace rst::pipeline {

// A triangle at one sample.
struct Layer {
    float inverse_depth;
    float opacity;
    Color color;
    std::int64_t triangle;
};

// Sorts the layers, and lays them over the colour from far to near.
Color blended(std::vector<Layer>& layers, Color below);

// Blends the triangles, which may come in any order, over the samples. If a shader throws, the
// samples are left as they were.
void blend(const std::vector<ClippedTriangle>& triangles, const SampleBuffers& samples,
           const platform::ThreadPool& pool = {});

}  // namespace rst::pipeline
