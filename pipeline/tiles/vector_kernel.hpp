// The part of the pipeline that is compiled once for each instruction set.
#pragma once

#include <array>
#include <memory>
#include <opencv2/core/mat.hpp>
#include <vector>

#include "pipeline/bins/bin_store.hpp"
#include "pipeline/outputs/sample_buffer.hpp"

namespace rst::pipeline {

class MapWriter;

// Where a pass goes: into any one of these, or into samples and from there into a picture.
struct Output {
    SampleBuffer* samples = nullptr;  // Prepared. Without them, the frame starts blank.
    cv::Mat* picture = nullptr;       // CV_8UC3 or CV_8UC4.
    Color background = 0;
    const MapWriter* maps = nullptr;
};

// What all tiles of a pass share.
struct Pass {
    DrawRange draws;
    const FrameLayout& layout;
    const std::vector<BinStore>& stores;
    Output output;
    bool culls;  // Whether any draw does.
};

// One thread's machinery, with its scratch memory, for one number of samples a pixel.
class TileWorker {
public:
    virtual ~TileWorker() = default;

    // `rect` is the tile, or unless samples are kept, a part of it that starts on a multiple of 4.
    virtual void render(const Pass& pass, int tile, cv::Rect rect) = 0;
};

// Up to a cluster's worth of triangles on the screen. Their corners mean something only where
// `any_outside` is zero.
struct ProjectedFaces {
    template <class Value>
    using PerFace = std::array<Value, max_cluster_size>;

    std::array<PerFace<std::int32_t>, 3> x, y;
    PerFace<Outcode> any_outside, all_outside;

    std::array<ScreenVertex, 3> corners(int i) const {
        return {{{x[0][i], y[0][i]}, {x[1][i], y[1][i]}, {x[2][i], y[2][i]}}};
    }
};

struct VectorKernel {
    const char* name;
    // Each triangle's three indices begin `stride` after the last one's.
    void (*project)(const DrawCall& draw, const int* indices, int stride, int count,
                    ProjectedFaces& faces);
    std::unique_ptr<TileWorker> (*make_worker)(int samples_per_pixel);
};

// The best for this processor. Null without Highway, or where it has no vector instructions.
const VectorKernel* vector_kernel();

}  // namespace rst::pipeline
