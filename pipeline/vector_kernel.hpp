// The part of the pipeline that is compiled once for each instruction set.
#pragma once

#include <memory>
#include <opencv2/core/mat.hpp>

#include "pipeline/bins.hpp"

namespace rst::pipeline {

// One thread's tile machinery, with its scratch memory, for one number of samples a pixel.
class TileWorker {
public:
    virtual ~TileWorker() = default;

    // Draws the tile's bins over its samples.
    virtual void render(const Batch& batch, int tile, SampleBuffer& samples) = 0;
    // Draws them over a blank frame and resolves the tile into the picture. Keeps no samples.
    virtual void render_picture(const Batch& batch, int tile, const SampleBuffer& blank,
                                cv::Mat& picture) = 0;
    virtual void resolve(int tile, SampleBuffer& samples, cv::Mat& picture) = 0;
};

struct VectorKernel {
    const char* name;
    void (*project_vertices)(const Transform& transform, const Eigen::Vector3f* positions,
                             int count, ScreenVertex* vertices);
    std::unique_ptr<TileWorker> (*make_worker)(int samples_per_pixel);
};

// The best for this processor. Null without Highway, or where it has no vector instructions.
const VectorKernel* vector_kernel();

}  // namespace rst::pipeline
