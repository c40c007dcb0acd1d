// Everything that one draw needs, captured when it is made so that it can be rendered later.
#pragma once

#include <Eigen/Core>
#include <cstddef>
#include <cstdint>

#include "pipeline/settings.hpp"
#include "pipeline/transform.hpp"

namespace rst::pipeline {

struct Texture;

// The pointers lead into a BufferStore. An attribute that the draw lacks is null.
struct DrawCall {
    const Eigen::Vector3i* indices = nullptr;
    int triangle_count = 0;
    int first_vertex = 0;  // The range of vertices that the indices name.
    int vertex_count = 0;

    const Eigen::Vector3f* positions = nullptr;
    const Eigen::Vector3f* colors = nullptr;  // 0 to 1.
    const Eigen::Vector3f* normals = nullptr;
    const Eigen::Vector2f* tex_coords = nullptr;
    const Texture* texture = nullptr;

    Eigen::Vector3f color{255, 255, 255};
    Shading shading = Shading::Unlit;
    Culling culling = Culling::None;
    bool paints_ids = false;    // Samples get the triangle's id in place of a colour.
    std::int64_t first_id = 0;  // The triangles drawn before, since the depth was cleared.

    Transform transform;

    // Takes Triangle::signedDoubleArea().
    bool culls(std::int64_t signed_area) const {
        return signed_area == 0 || culling == (signed_area > 0 ? Culling::Back : Culling::Front);
    }
};

// Consecutive draws, all in perspective or all orthographic.
struct DrawRange {
    const DrawCall* first = nullptr;
    const DrawCall* last = nullptr;

    const DrawCall* begin() const { return first; }
    const DrawCall* end() const { return last; }
    bool empty() const { return first == last; }
};

}  // namespace rst::pipeline
