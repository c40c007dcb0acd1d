// A draw's triangles on the screen: most by vectors, and those that need clipping one at a time.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "kernel/vertices/clusters.hpp"
#include "pipeline/clip.hpp"
#include "pipeline/samples.hpp"

namespace rst::kernel {

template <class Value>
using PerFace = std::array<Value, max_cluster_size>;

constexpr std::int32_t no_columns = INT16_MAX << 16;

// Up to a cluster's worth of triangles on the screen.
struct alignas(64) ProjectedFaces {
    std::array<PerFace<std::int32_t>, 3> x, y;
    std::array<PerFace<float>, 3> inverse_depth;
    // The frame's pixels in which each may cover a sample: the first in the upper half, and the
    // last in the lower. One that surely covers none has `no_columns`.
    PerFace<std::int32_t> columns, rows;

    std::array<ScreenVertex, 3> corners(int i) const {
        return {{{x[0][i], y[0][i], inverse_depth[0][i]},
                 {x[1][i], y[1][i], inverse_depth[1][i]},
                 {x[2][i], y[2][i], inverse_depth[2][i]}}};
    }
};

// A bit for each plane that any of a face's corners is outside, and that all are. Its projected
// corners mean something only if there are none.
struct Outcodes {
    PerFace<std::int32_t> any, all;
};

// Where some clusters can lie.
struct ClusterViews {
    static constexpr int capacity = 64;
    enum Place {
        Unseen,     // No part of it is in the frame.
        Unclipped,  // All of it is inside the clip planes. Only then is the rest set.
        Anywhere,
    };

    std::array<std::int32_t, capacity> place;
    std::array<std::int32_t, capacity> left, top, right, bottom;  // In subpixels.
    std::array<float, capacity> nearest, farthest;                // Inverse depths.
};

// This stage, as it is compiled for one instruction set.
struct VertexCode {
    void (*view)(const Transform& transform, const Bounds* bounds, int count, ClusterViews& views);
    // `spare_faces` more must be readable. The outcodes may be null.
    void (*project)(const DrawCall& draw, const Face* faces, int count, ProjectedFaces& projected,
                    Outcodes* codes);
    // Then this sets their columns and rows.
    void (*bound)(const FrameLayout& frame, int count, ProjectedFaces& projected);
};

// The plain loop's steps, for one triangle or one of its edges.
std::vector<ClippedTriangle> project_triangle(const DrawCall& draw, int triangle);
Polygon project_edge(const DrawCall& draw, int triangle, int edge);

// Those of these clusters' triangles that may reach these rows of the frame, in no order.
void for_each_triangle(const VertexCode& code, const DrawCall& draw, cv::Range clusters,
                       cv::Range rows, const std::function<void(const ClippedTriangle&)>& use);

}  // namespace rst::kernel
