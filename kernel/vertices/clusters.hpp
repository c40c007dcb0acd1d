// A mesh as clusters of neighbouring triangles, each with a box round it.
#pragma once

#include <Eigen/Core>
#include <array>
#include <vector>

#include "base/thread_pool.hpp"
#include "pipeline/draw_call.hpp"

namespace rst::kernel {

// The kernel uses the plain loop's words for the same things.
using namespace pipeline;
using platform::ThreadPool;

// A triangle, and its place in the index buffer.
struct Face {
    std::array<int, 3> vertices;
    int triangle;
};

constexpr int max_cluster_size = 64;
// Valid ones after the last, so that a vector of them can be read from any.
constexpr int spare_faces = 16;

// Has a NaN if any vertex is not finite.
struct Bounds {
    Eigen::Vector3f low;
    Eigen::Vector3f high;
    float spare = 0;  // So that 16 bytes can be read from either.
};

struct Clusters {
    // These belong to the indices. They are made from the first positions that those are drawn
    // with, and stay good as a mesh deforms.
    const Face* faces;
    const int* starts;  // Of each cluster, and then the end.
    std::vector<Bounds> bounds;

    int count() const { return static_cast<int>(bounds.size()); }
};

// Unless they are made already.
const Clusters& make_clusters(const Geometry& geometry, const ThreadPool& pool);

// They must be made.
inline const Clusters& clusters_of(const DrawCall& draw) {
    return *static_cast<const Clusters*>(draw.geometry->derived().get());
}

}  // namespace rst::kernel
