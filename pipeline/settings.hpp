// The choices that the rasterizer takes, shared by the class and the stages under it.
#pragma once

#include <Eigen/Core>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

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

/// The instruction set that the kernel runs on here, by Highway's name, such as "AVX2" or "AVX3"
/// (which is AVX-512); or "none".
std::string vector_target();

/// Which triangles are left out. A front face runs anticlockwise in the picture.
enum class Culling { None, Back, Front };

enum class Shading {
    Unlit,    ///< The surface's own colour.
    Lit,      ///< Two-sided Blinn-Phong, under lights that move with the eye.
    Normals,  ///< The visible side's eye-space normal: x, y, z from -1 to 1 as R, G, B.
    Flat,     ///< As Lit, with each face's own normal.
};

/// One white light, in place of the built-in ones. A surface shows its colour times
/// min(1, ambient + strength max(0, n.l)), with no highlight, at any distance.
struct Light {
    Eigen::Vector3f vector{0, 0, 1};  ///< The direction in which it shines; or where it is.
    bool is_position = false;
    float ambient = 0.2F;                          ///< 0 to 1.
    std::optional<float> strength = std::nullopt;  ///< Without one, it is 1 - ambient.
};

enum class PointShape { Disc, Square };

/// What a texture shows outside 0..1.
enum class Wrap { Repeat, Clamp, Mirror };

struct TextureOptions {
    Wrap wrap_u = Wrap::Repeat;
    Wrap wrap_v = Wrap::Repeat;
    /// Less alpha than this (0 to 1) is a hole; 0 makes none. With several samples a pixel, what is
    /// thinner than a pixel keeps its share of them, and so fades with distance.
    float alpha_cutoff = 0.5F;
    bool blends = false;   ///< Alpha is the surface's opacity, and makes no holes.
    bool nearest = false;  ///< Enlarged texels are sharp squares.
    bool mipmaps = true;
};

/// How colours and texture coordinates are mixed over a triangle.
enum class Interpolation {
    Perspective,  ///< Evenly in space, which is right.
    Affine,       ///< Evenly on the screen, which is the classic fault.
};

/// The numbers that a shader is told for some triangles that are a part of a larger mesh: those of
/// the list, or without one, those from `first` on.
struct TriangleNumbers {
    int first = 0;
    std::vector<int> list{};

    int operator[](int triangle) const { return list.empty() ? first + triangle : list[triangle]; }
};

/// All of a Surface but its buffers.
struct SurfaceValues {
    Eigen::Vector3f color{255, 255, 255};  ///< RGB, 0 to 255.
    /// `color` and `colors` are linear light. They are mixed as that, and then become sRGB.
    bool has_linear_colors = false;
    /// The texture gives only its holes and its opacity, and lines are drawn in `color`.
    bool is_painted = false;
    std::optional<Filter> filter;  ///< In place of the textures' own.
    /// RGB that is added after Shading::Unlit or Lit, times its texture if there is one.
    Eigen::Vector3f emission{0, 0, 0};

    Shading shading = Shading::Unlit;  ///< Lit and Normals need `normals`.
    std::optional<Light> light;        ///< In eye space, in place of the built-in lights.
    Shader shader;                     ///< If there is one, it takes the place of `shading`.
    bool shows_edges = false;          ///< The triangles' edges, as thin lines over them.

    /// 0 to 1. A surface that this, `fade`, `opacities` or its texture makes see-through is blended
    /// when the frame is read, over all else so far, from far to near in each sample. It leaves the
    /// samples' depths alone. Maps have it unless it is wholly clear.
    float opacity = 1;
    float opacity_cutoff = 0;  ///< Above 0, this much opacity or more is solid, and less is none.
    float fade = 1;            ///< Multiplies the opacity after that cut-off.
};

/// How filled triangles are coloured: `color` x vertex colour x texel, as fractions of 255.
struct Surface : SurfaceValues {
    std::optional<col_buf_id> colors;
    std::optional<nor_buf_id> normals;  ///< They point out of the anticlockwise side.
    std::optional<uv_buf_id> tex_coords;
    std::optional<tex_buf_id> texture, emission_texture;  ///< They need `tex_coords`.
    std::optional<col_buf_id> opacities;  ///< A grey for each vertex: 255 is opaque.
};

/// The largest width or height of a frame or a texture, in pixels.
constexpr int max_side = 16384;
/// The largest width x height x samples a pixel. A sample that is kept takes 8 bytes.
constexpr long long max_samples = 1LL << 30;
constexpr int max_threads = 256;

namespace pipeline {

inline int checked_threads(int threads) {
    if (threads < 0 || threads > max_threads) {
        throw std::invalid_argument("threads: give from 0 (all) to 256");
    }
    return threads;
}

}  // namespace pipeline
}  // namespace rst
