// The vector kernel: the plain loop's fast twin, on tiles, threads and SIMD. It leaves the same
// bytes. docs/architecture.md follows a frame through it.
#pragma once

#include <memory>
#include <opencv2/core/mat.hpp>

#include "pipeline/draw_call.hpp"

namespace rst {

namespace pipeline {
class MapWriter;
struct SamplePositions;
}  // namespace pipeline

namespace kernel {

// The rasterizer's frame.
struct Target {
    pipeline::SampleBuffers samples;
    pipeline::DrawList& draws;
    int threads;  // 0 for all of OpenCV's.
};

// It keeps only scratch memory from one call to the next.
class Renderer {
public:
    virtual ~Renderer() = default;

    // Draws wait until a result is read, so that each tile is visited once for all of them.
    virtual void draw(pipeline::DrawCall&& call, bool as_wireframe, const Target& target) = 0;
    // Draws all that waits into the samples.
    virtual void finish(const Target& target) = 0;
    // Goes from a blank frame straight to the picture, and keeps no samples. Returns false, having
    // done nothing, if the frame needs them.
    virtual bool draw_picture(const Target& target, cv::Mat& picture) = 0;
    virtual void draw_maps(const Target& target, const pipeline::SamplePositions* lens,
                           const pipeline::MapWriter& writer) = 0;
};

// Null where vector_target() is "none".
std::unique_ptr<Renderer> make_renderer();

}  // namespace kernel
}  // namespace rst
