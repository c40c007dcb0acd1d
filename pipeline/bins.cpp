// Finds each triangle's tiles: by its bounding box, and row by row where that is large.
#include "pipeline/bins.hpp"

#include <algorithm>
#include <cmath>

#include "pipeline/clip.hpp"

namespace rst::pipeline {
namespace {

std::int64_t signed_area(const ScreenVertex& a, const ScreenVertex& b, const ScreenVertex& c) {
    return std::int64_t{b.x - a.x} * (c.y - a.y) - std::int64_t{b.y - a.y} * (c.x - a.x);
}

// A side of a triangle as x over y, in subpixels.
struct Side {
    Side(const ScreenVertex& top, const ScreenVertex& bottom)
        : x(top.x),
          y(top.y),
          slope(static_cast<double>(bottom.x - top.x) / std::max(bottom.y - top.y, 1)) {}

    int x_at(int at_y) const { return x + static_cast<int>(slope * (at_y - y)); }

    int x;
    int y;
    double slope;
};

class Binner {
public:
    Binner(Slice& slice, int slice_index, const FrameLayout& layout, std::int64_t max_bytes)
        : slice_(slice), slice_index_(slice_index), layout_(layout), bytes_left_(max_bytes) {}

    // Returns the first triangle that did not fit, or `end`.
    int add_triangles(const ProjectedDraw& draw, std::uint32_t draw_index, int begin, int end) {
        const DrawCall& call = *draw.call;
        const ScreenVertex* const vertices = draw.vertices;
        const Eigen::Vector3i* const indices = call.indices;
        const std::ptrdiff_t first = call.first_vertex;
        const bool may_cull = call.culling != Culling::None;
        int i = begin;
        for (; i < end && bytes_left_ > 0; ++i) {
            if (vertices == nullptr) {
                add_pieces(call, draw_index, i);
                continue;
            }
            const ScreenVertex& a = vertices[indices[i][0] - first];
            const ScreenVertex& b = vertices[indices[i][1] - first];
            const ScreenVertex& c = vertices[indices[i][2] - first];
            if ((a.outcode | b.outcode | c.outcode) != 0) {
                if ((a.outcode & b.outcode & c.outcode) == 0) {
                    add_pieces(call, draw_index, i);
                }
            } else if (!may_cull || !call.culls(signed_area(a, b, c))) {
                add({draw_index, static_cast<std::uint32_t>(i)}, a, b, c);
            }
        }
        return i;
    }

private:
    void add_pieces(const DrawCall& call, std::uint32_t draw_index, int index) {
        project_triangle(call, index, clipped_);
        for (const Triangle& triangle : clipped_) {
            const auto number = static_cast<std::uint32_t>(slice_.pieces.size());
            Piece& piece = slice_.pieces.emplace_back(Piece{{}, triangle, index});
            for (int i = 0; i < 3; ++i) {
                const Eigen::Vector3f& v = triangle.v[i];
                piece.vertices[i] = {static_cast<std::int32_t>(v.x() * subpixels),
                                     static_cast<std::int32_t>(v.y() * subpixels), v.z(), 0};
            }
            bytes_left_ -= static_cast<std::int64_t>(sizeof(Piece));
            add({draw_index, BinEntry::piece_flag | slice_index_ << BinEntry::piece_bits | number},
                piece.vertices[0], piece.vertices[1], piece.vertices[2]);
        }
    }

    // The first and last pixel with a sample between `low` and `high`.
    int first_pixel(int low) const {
        return std::max((low + layout_.pattern.margin - 1) >> subpixel_bits, 0);
    }
    int last_pixel(int high, int size) const {
        return std::min((high - layout_.pattern.margin) >> subpixel_bits, size - 1);
    }

    // Most triangles of a mesh have all their corners in one tile.
    [[gnu::always_inline]] void add(BinEntry entry, const ScreenVertex& a, const ScreenVertex& b,
                                    const ScreenVertex& c) {
        static_assert(tile_width == tile_height && (tile_width & (tile_width - 1)) == 0);
        constexpr unsigned tile_side = tile_width * subpixels;
        const unsigned differences = (a.x ^ b.x) | (a.x ^ c.x) | (a.y ^ b.y) | (a.y ^ c.y);
        const unsigned column = a.x / tile_side;  // Huge if x is negative.
        const unsigned row = a.y / tile_side;
        if (differences >= tile_side) {
            add_by_box(entry, a, b, c);
        } else if (column < columns_ && row < rows_) {
            add_to_tile(entry, row * columns_ + column);
        }
    }

    [[gnu::noinline]] void add_by_box(BinEntry entry, const ScreenVertex& a, const ScreenVertex& b,
                                      const ScreenVertex& c) {
        const int left = first_pixel(std::min(std::min(a.x, b.x), c.x));
        const int top = first_pixel(std::min(std::min(a.y, b.y), c.y));
        const int right = last_pixel(std::max(std::max(a.x, b.x), c.x), layout_.width);
        const int bottom = last_pixel(std::max(std::max(a.y, b.y), c.y), layout_.height);
        if (left > right || top > bottom) {
            return;
        }
        const int first_column = left / tile_width;
        const int last_column = right / tile_width;
        const int first_row = top / tile_height;
        const int last_row = bottom / tile_height;
        if (first_column == last_column || last_row - first_row < 2) {
            for (int row = first_row; row <= last_row; ++row) {
                add_to_row(entry, row, first_column, last_column);
            }
        } else {
            add_by_rows(entry, {a, b, c}, first_row, last_row);
        }
    }

    // Takes only the tiles between the triangle's sides, which for a sliver is few of its box's.
    void add_by_rows(BinEntry entry, std::array<ScreenVertex, 3> corners, int first_row,
                     int last_row) {
        std::sort(corners.begin(), corners.end(),
                  [](const ScreenVertex& p, const ScreenVertex& q) { return p.y < q.y; });
        const auto& [top, middle, bottom] = corners;
        const Side tall(top, bottom);
        const Side upper(top, middle);
        const Side lower(middle, bottom);
        for (int row = first_row; row <= last_row; ++row) {
            const int y0 = std::max(row * tile_height * subpixels, top.y);
            const int y1 = std::min((row + 1) * tile_height * subpixels, bottom.y);
            const int x0 = (y0 < middle.y ? upper : lower).x_at(y0);
            const int x1 = (y1 < middle.y ? upper : lower).x_at(y1);
            const int corner = y0 <= middle.y && middle.y <= y1 ? middle.x : x0;
            const auto [low, high] = std::minmax({tall.x_at(y0), tall.x_at(y1), x0, x1, corner});
            // x_at is right to within a subpixel.
            const int left = first_pixel(low - 1);
            const int right = last_pixel(high + 1, layout_.width);
            if (left <= right) {
                add_to_row(entry, row, left / tile_width, right / tile_width);
            }
        }
    }

    [[gnu::always_inline]] void add_to_row(BinEntry entry, int row, int first_column,
                                           int last_column) {
        for (int column = first_column; column <= last_column; ++column) {
            add_to_tile(entry, row * columns_ + column);
        }
    }

    [[gnu::always_inline]] void add_to_tile(BinEntry entry, std::size_t tile) {
        slice_.bins.add(tile, entry);
        bytes_left_ -= static_cast<std::int64_t>(sizeof(BinEntry));
    }

    Slice& slice_;
    std::uint32_t slice_index_;
    FrameLayout layout_;
    std::size_t columns_ = layout_.tiles_across;
    std::size_t rows_ = layout_.tiles_down;
    std::int64_t bytes_left_;
    std::vector<Triangle> clipped_;
};

}  // namespace

void fill_slice(Batch& batch, int slice_index, const FrameLayout& layout, std::int64_t begin,
                std::int64_t end, std::int64_t max_bytes) {
    Slice& slice = batch.slices[slice_index];
    slice.pieces.clear();
    slice.bins.clear(layout.tile_count());

    Binner binner(slice, slice_index, layout, max_bytes);
    auto draw = std::partition_point(batch.draws.begin(), batch.draws.end(), [&](const auto& d) {
        return d.triangles_before + d.call->triangle_count <= begin;
    });
    for (slice.end = begin; slice.end < end; ++draw) {
        const auto first = static_cast<int>(slice.end - draw->triangles_before);
        const auto last = static_cast<int>(
            std::min<std::int64_t>(end - draw->triangles_before, draw->call->triangle_count));
        const int reached = binner.add_triangles(
            *draw, static_cast<std::uint32_t>(draw - batch.draws.begin()), first, last);
        slice.end = draw->triangles_before + reached;
        if (reached < last) {
            return;
        }
    }
}

}  // namespace rst::pipeline
