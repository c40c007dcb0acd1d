// Sorts triangles into the tiles that they may touch.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "Triangle.hpp"
#include "pipeline/bin_store.hpp"
#include "pipeline/draw_call.hpp"
#include "pipeline/sample_buffer.hpp"

namespace rst::pipeline {

// A draw whose vertices have been put on the screen.
struct ProjectedDraw {
    const DrawCall* call = nullptr;
    // From call->first_vertex on. Null if the draw uses so few of the vertices in its range that
    // it is cheaper to project each triangle by itself.
    const ScreenVertex* vertices = nullptr;
    std::size_t vertices_before = 0;  // In the batch's earlier draws.
    std::int64_t triangles_before = 0;
};

// A triangle that is in no buffer, because clipping made it.
struct Piece {
    std::array<ScreenVertex, 3> vertices;
    Triangle triangle;
    int index = 0;  // Of the draw's triangle that it is a piece of.
};

// The most that one round's bins hold. It keeps a tile's entries below 2^24.
constexpr std::int64_t max_bin_bytes = (std::int64_t{15} << 20) * std::int64_t{sizeof(BinEntry)};

// One thread bins a run of consecutive triangles into a slice. A tile reads the slices in turn,
// and so meets its triangles in the order in which they were drawn.
struct alignas(64) Slice {
    static constexpr int max_count = 128;

    BinStore bins;
    std::vector<Piece> pieces;
    std::int64_t end = 0;  // The first triangle of the batch that is not in it.
};

// The draws that are being rendered together.
struct Batch {
    std::vector<ProjectedDraw> draws;
    bool has_textures = false;  // In any draw.
    bool has_holes = false;
    bool has_normals = false;
    std::vector<Slice> slices;
    int slice_count = 0;  // How many of them are in use.

    const Piece* piece(BinEntry entry) const {
        if (entry.triangle < BinEntry::piece_flag) {
            return nullptr;
        }
        const std::uint32_t slice = entry.triangle >> BinEntry::piece_bits & (Slice::max_count - 1);
        return &slices[slice].pieces[entry.triangle & ((1U << BinEntry::piece_bits) - 1)];
    }
};

// Fills the slice with the batch's triangles from `begin` up to `end`, or as many of them as take
// `max_bytes`, but at least one.
void fill_slice(Batch& batch, int slice, const FrameLayout& layout, std::int64_t begin,
                std::int64_t end, std::int64_t max_bytes);

}  // namespace rst::pipeline
