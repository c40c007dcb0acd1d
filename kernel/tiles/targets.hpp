// The part of the kernel that is compiled once for each instruction set.
#pragma once

#include <memory>

#include "kernel/tiles/tile_jobs.hpp"
#include "kernel/vertices/points.hpp"
#include "kernel/vertices/triangles.hpp"
#include "pipeline/irregular_z_buffer.hpp"

namespace rst::kernel {

// One thread's machinery, with its scratch memory, for one number of samples a pixel.
class TileWorker {
public:
    virtual ~TileWorker() = default;

    virtual void render(const Pass& pass, const TileJob& job) = 0;
};

struct VectorCode {
    const char* name;
    VertexCode vertices;
    // For a triangle with no holes.
    void (*add_to_z_buffer)(const ClippedTriangle& clipped, cv::Range rows,
                            IrregularZBuffer& buffer);
    std::unique_ptr<TileWorker> (*make_worker)(int samples_per_pixel);
    PointCode points;
};

// The best for this processor. Null if it has none of the instruction sets that were compiled.
const VectorCode* vector_code();

}  // namespace rst::kernel
