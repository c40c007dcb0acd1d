// What the shader knows of a triangle: planes over the screen, and attributes over the triangle.
#pragma once

#include <Eigen/Core>
#include <array>

#include "pipeline/draw_call.hpp"

namespace rst::pipeline {

// A quantity that is affine on the screen. Floats are precise only near where they start from, so
// a triangle has a plane for each tile, worked out in double at an anchor: the centre of the top
// left pixel of its bounding box in that tile.
struct Plane {
    float at_anchor = 0;
    float per_x = 0;
    float per_y = 0;
};

// first + b1 * to_second + b2 * to_third, which is exact where the corners are equal.
struct Varying {
    float first = 0;
    float to_second = 0;
    float to_third = 0;

    bool is_constant() const { return to_second == 0 && to_third == 0; }
};

// Only what the draw uses is set.
struct Varyings {
    std::array<Varying, 3> color;   // RGB, 0 to 255, with the surface's colour multiplied in.
    std::array<Varying, 3> normal;  // Of the visible side, in the model's space.
    std::array<Varying, 2> tex_coord;
};

// Three corners' attributes, in buffers like a DrawCall's.
struct CornerAttributes {
    const Eigen::Vector3f* colors;
    const Eigen::Vector3f* normals;
    const Eigen::Vector2f* tex_coords;
    Eigen::Vector3i indices;
};

inline CornerAttributes attributes_of(const Triangle& triangle) {
    return {triangle.color.data(), triangle.normal.data(), triangle.tex_coords.data(), {0, 1, 2}};
}

template <class Value>
Varying make_varying(const Value* values, const Eigen::Vector3i& indices, int axis, float scale) {
    const float first = values[indices[0]][axis] * scale;
    return {first, values[indices[1]][axis] * scale - first,
            values[indices[2]][axis] * scale - first};
}

inline void set_varyings(const DrawCall& draw, const CornerAttributes& corners, bool clockwise,
                         Varyings& varyings) {
    for (int i = 0; i < 3; ++i) {
        varyings.color[i] = draw.colors != nullptr
                                ? make_varying(corners.colors, corners.indices, i, draw.color[i])
                                : Varying{draw.color[i], 0, 0};
    }
    if (draw.shading != Shading::Unlit) {
        const float side = clockwise == draw.transform.mirrors ? 1 : -1;
        for (int i = 0; i < 3; ++i) {
            varyings.normal[i] = make_varying(corners.normals, corners.indices, i, side);
        }
    }
    if (draw.texture != nullptr) {
        for (int i = 0; i < 2; ++i) {
            varyings.tex_coord[i] = make_varying(corners.tex_coords, corners.indices, i, 1);
        }
    }
}

}  // namespace rst::pipeline
