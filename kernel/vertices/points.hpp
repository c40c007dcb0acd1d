// The vector twins of the two inner loops that draw point clouds in scene/points.cpp.
#pragma once

#include <cstdint>

#include "pipeline/transform.hpp"

namespace rst::kernel {

// A point on the screen, in pixels. Of several at a pixel, that with the least key shows.
struct Splat {
    float x, y;
    std::uint64_t key;
};

// Rows of keys. Each has room for `spare_keys` more than its width, which stay as they are.
struct KeyRows {
    static constexpr int spare_keys = 8;
    std::uint64_t* keys;
    int width, top, bottom;

    std::uint64_t* row(int y) const {
        return keys + static_cast<std::size_t>(y) * (width + spare_keys);
    }
};

struct PointCode {
    static constexpr int run = 256;
    // Projects `run` points, and reads a little of one more.
    void (*project)(const pipeline::Transform& transform, const Eigen::Vector3f* points, float* x,
                    float* y, double* depths);
    // Each point covers the centres within `radius` along x and y, and within the root of `reach`.
    void (*splat)(const Splat* points, std::size_t count, float radius, float reach, KeyRows rows);
};

// Null where vector_target() is "none".
const PointCode* point_code();

}  // namespace rst::kernel
