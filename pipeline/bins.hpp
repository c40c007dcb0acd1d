// Sorts triangles into the tiles that they may touch.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "Triangle.hpp"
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

// A triangle in a tile's bin.
struct BinEntry {
    static constexpr std::uint32_t piece_flag = 1U << 31;
    static constexpr int piece_bits = 24;

    std::uint32_t draw;
    // An index into the draw; or piece_flag, the slice and the piece, from the top bit down.
    std::uint32_t triangle;
};

// The most that one round's bins hold. It keeps a tile's entries below 2^24.
constexpr std::int64_t max_bin_bytes = 15 * (1 << 20) * std::int64_t{sizeof(BinEntry)};

// One thread bins a run of consecutive triangles into a slice. A tile reads the slices in turn,
// and so meets its triangles in the order in which they were drawn.
struct alignas(64) Slice {
    static constexpr int max_count = 128;

    std::vector<std::vector<BinEntry>> bins;  // One a tile.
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
