// The choices that the rasterizer takes, shared by the class and the stages under it.
#pragma once

#include <Eigen/Core>
#include <optional>

#include "handles.hpp"
#include "shader.hpp"

namespace rst {

/// Where a pixel's samples lie. The grids number theirs row by row, from the top left.
enum class SamplePattern {
    Center,   ///< One sample: no anti-aliasing.
    Grid2x2,  ///< At 1/4 and 3/4 of the pixel.
    Grid4x4,  ///< At 1/8, 3/8, 5/8 and 7/8.
    Rotated,  ///< The standard 4-sample pattern of Direct3D and Vulkan, in their order.
};

/// Which code draws. Both leave the same bytes.
enum class Kernel {
    Scalar,  ///< The plain loop in rasterizer.cpp, on one thread.
    Vector,  ///< Tiles, threads and SIMD; the plain loop where vector_target() is "none".
};

/// Which triangles are left out. A front face runs anticlockwise in the picture.
enum class Culling { None, Back, Front };

enum class Shading {
    Unlit,    ///< The surface's own colour.
    Lit,      ///< Two-sided Blinn-Phong, under lights that move with the eye.
    Normals,  ///< The visible side's eye-space normal: x, y, z from -1 to 1 as R, G, B.
};

/// What a texture shows outside 0..1.
enum class Wrap { Repeat, Clamp };

struct TextureOptions {
    Wrap wrap_u = Wrap::Repeat;
    Wrap wrap_v = Wrap::Repeat;
    float alpha_cutoff = 0.5F;  ///< Less alpha than this (0 to 1) is a hole; 0 makes none.
};

/// How filled triangles are coloured: `color` x vertex colour x texel, as fractions of 255.
struct Surface {
    Eigen::Vector3f color{255, 255, 255};  ///< RGB, 0 to 255.
    Shading shading = Shading::Unlit;      ///< Any other needs `normals`.
    std::optional<col_buf_id> colors;
    std::optional<nor_buf_id> normals;  ///< They point out of the anticlockwise side.
    std::optional<uv_buf_id> tex_coords;
    std::optional<tex_buf_id> texture;  ///< Needs `tex_coords`.
    Shader shader = nullptr;            ///< If there is one, it takes the place of `shading`.
};

/// The largest width or height of a frame or a texture, in pixels.
constexpr int max_side = 16384;
/// The largest width x height x samples a pixel. A sample that is kept takes 8 bytes.
constexpr long long max_samples = 1LL << 30;
constexpr int max_threads = 256;

}  // namespace rst
