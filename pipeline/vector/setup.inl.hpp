// Triangle setup inside one tile, with a triangle in each lane: the edge functions of
// Triangle.cpp and the planes of ../interpolator.cpp. Doubles hold the 47-bit edge values exactly.

// What one tile's stages share.
struct Tile {
    const Batch& batch;
    const FrameLayout& layout;
    cv::Rect rect;
    const std::vector<BinEntry>& entries;
    bool perspective;
};

// Triangles are set up in groups, with one array for each quantity.
constexpr int group_size = 32;
template <class Value>
using PerTriangle = std::array<Value, group_size>;

struct alignas(64) Corners {
    std::array<PerTriangle<std::int32_t>, 3> x{};
    std::array<PerTriangle<std::int32_t>, 3> y{};
    std::array<PerTriangle<float>, 3> nearness{};

    HWY_INLINE void set(int slot, const Batch& batch, BinEntry entry) {
        if (const Piece* piece = batch.piece(entry); HWY_UNLIKELY(piece != nullptr)) {
            for (int i = 0; i < 3; ++i) {
                set(slot, i, piece->vertices[i]);
            }
            return;
        }
        const ProjectedDraw& draw = batch.draws[entry.draw];
        const Eigen::Vector3i indices = draw.call->indices[entry.triangle];
        const int first_vertex = draw.call->first_vertex;
        for (int i = 0; i < 3; ++i) {
            set(slot, i, draw.vertices[indices[i] - first_vertex]);
        }
    }

    HWY_INLINE void set(int slot, int corner, const ScreenVertex& vertex) {
        x[corner][slot] = vertex.x;
        y[corner][slot] = vertex.y;
        nearness[corner][slot] = vertex.nearness;
    }
};

struct alignas(64) Planes {
    PerTriangle<float> at_anchor;
    PerTriangle<float> per_x;
    PerTriangle<float> per_y;

    HWY_INLINE Plane operator[](int slot) const {
        return {at_anchor[slot], per_x[slot], per_y[slot]};
    }
};

HWY_INLINE void narrow(Double value, float* to) {
    hn::Store(hn::DemoteTo(half_float_tag, value), half_float_tag, to);
}

HWY_INLINE void narrow(Double value, std::int32_t* to) {
    hn::Store(hn::DemoteTo(half_int_tag, value), half_int_tag, to);
}

HWY_INLINE Double pixel_of(Double subpixel) {
    return hn::Floor(subpixel * doubles(1.0 / subpixels));
}

// All coordinates are from the tile's top left corner.
struct TriangleLanes {
    HWY_INLINE TriangleLanes(const Corners& corners, int first, const cv::Rect& tile) {
        for (int i = 0; i < 3; ++i) {
            x[i] = hn::PromoteTo(double_tag, hn::Load(half_int_tag, &corners.x[i][first])) -
                   doubles(tile.x * subpixels);
            y[i] = hn::PromoteTo(double_tag, hn::Load(half_int_tag, &corners.y[i][first])) -
                   doubles(tile.y * subpixels);
            nearness[i] =
                hn::PromoteTo(double_tag, hn::Load(half_float_tag, &corners.nearness[i][first]));
        }
        signed_area = (x[1] - x[0]) * (y[2] - y[0]) - (y[1] - y[0]) * (x[2] - x[0]);
        const auto clockwise = signed_area > doubles(0);
        for (int i = 0; i < 3; ++i) {
            const int p = (i + 1) % 3;
            const int q = (i + 2) % 3;
            a[i] = hn::IfThenElse(clockwise, y[p] - y[q], y[q] - y[p]);
            b[i] = hn::IfThenElse(clockwise, x[q] - x[p], x[p] - x[q]);
            c[i] = doubles(0) - (a[i] * x[p] + b[i] * y[p]);  // Never -0, which integers lack.
        }
        min_x = smaller(smaller(x[0], x[1]), x[2]);
        min_y = smaller(smaller(y[0], y[1]), y[2]);
        anchor_x = larger(pixel_of(min_x), doubles(0));
        anchor_y = larger(pixel_of(min_y), doubles(0));
        per_area = doubles(1) / hn::Abs(signed_area);
    }

    // Barycentric i at the anchor, and its change from one pixel to the next.
    HWY_INLINE Double share(int i) const {
        const Double center_x = anchor_x * doubles(subpixels) + doubles(pixel_center.x);
        const Double center_y = anchor_y * doubles(subpixels) + doubles(pixel_center.y);
        return (a[i] * center_x + b[i] * center_y + c[i]) * per_area;
    }
    HWY_INLINE Double share_per_x(int i) const { return a[i] * doubles(subpixels) * per_area; }
    HWY_INLINE Double share_per_y(int i) const { return b[i] * doubles(subpixels) * per_area; }

    std::array<Double, 3> x, y, nearness;
    std::array<Double, 3> a, b, c;
    Double signed_area, per_area, min_x, min_y, anchor_x, anchor_y;
};

// What the inside test and the depth test need.
template <int Samples>
struct alignas(64) RasterSetup {
    // Sample s of pixel (x, y) is inside edge i if at_corner[i][s] + a[i] x + b[i] y >= 0.
    std::array<PerTriangle<std::int32_t>, 3> a, b;
    std::array<std::array<PerTriangle<std::int32_t>, Samples>, 3> at_corner;

    // The bounding box, in blocks. A triangle that cannot cover a sample has left > right.
    PerTriangle<std::int32_t> left, top, right, bottom;

    PerTriangle<float> anchor_x, anchor_y;
    Planes nearness;
    std::array<PerTriangle<float>, Samples> nearness_offset;  // From the centre to the sample.

    void set(const Corners& corners, int count, const Tile& tile) {
        for (int first = 0; first < count; first += double_lanes) {
            const TriangleLanes triangle(corners, first, tile.rect);
            set_edges(triangle, first, tile.layout.pattern);
            set_box(triangle, first, tile);
            set_nearness(triangle, first);
        }
        for (int first = 0; first < count; first += lanes) {
            for (int s = 0; s < Samples; ++s) {
                const SampleOffset sample = tile.layout.pattern[s];
                store(load(&nearness.per_x[first]) * floats(from_center(sample.x)) +
                          load(&nearness.per_y[first]) * floats(from_center(sample.y)),
                      &nearness_offset[s][first]);
            }
        }
    }

private:
    // The 32-bit form that limits.hpp derives. Taking 1 from an edge that is not top or left
    // turns its "> 0" into ">= 0".
    HWY_INLINE void set_edges(const TriangleLanes& t, int first, const SampleOffsets& pattern) {
        for (int i = 0; i < 3; ++i) {
            narrow(t.a[i], &a[i][first]);
            narrow(t.b[i], &b[i][first]);
            const auto top_left = t.a[i] * doubles(2 * max_coefficient) + t.b[i] > doubles(0);
            const Double biased = t.c[i] - hn::IfThenZeroElse(top_left, doubles(1));
            const Double clamped = clamp_around_zero(biased, edge_clamp * subpixels);
            for (int s = 0; s < Samples; ++s) {
                narrow(pixel_of(clamped + t.a[i] * doubles(pattern[s].x) +
                                t.b[i] * doubles(pattern[s].y)),
                       &at_corner[i][s][first]);
            }
        }
    }

    HWY_INLINE void set_box(const TriangleLanes& t, int first, const Tile& tile) {
        const double margin = tile.layout.pattern.margin;
        const auto first_pixel = [&](Double low) HWY_ATTR {
            return larger(pixel_of(low + doubles(margin - 1)), doubles(0));
        };
        const auto last_pixel = [&](const std::array<Double, 3>& v, int size) HWY_ATTR {
            const Double high = larger(larger(v[0], v[1]), v[2]);
            return smaller(pixel_of(high - doubles(margin)), doubles(size - 1));
        };
        const Double x0 = first_pixel(t.min_x);
        const Double y0 = first_pixel(t.min_y);
        const Double x1 = last_pixel(t.x, tile.rect.width);
        const Double y1 = last_pixel(t.y, tile.rect.height);
        const auto empty = hn::Or(t.signed_area == doubles(0), hn::Or(x0 > x1, y0 > y1));
        const Double per_block = doubles(1.0 / block_side);
        narrow(hn::IfThenElse(empty, doubles(blocks_across), x0 * per_block), &left[first]);
        narrow(y0 * per_block, &top[first]);
        narrow(x1 * per_block, &right[first]);
        narrow(y1 * per_block, &bottom[first]);
    }

    HWY_INLINE void set_nearness(const TriangleLanes& t, int first) {
        const Double to_second = t.nearness[1] - t.nearness[0];
        const Double to_third = t.nearness[2] - t.nearness[0];
        narrow(t.anchor_x, &anchor_x[first]);
        narrow(t.anchor_y, &anchor_y[first]);
        narrow(t.nearness[0] + t.share(1) * to_second + t.share(2) * to_third,
               &nearness.at_anchor[first]);
        narrow(t.share_per_x(1) * to_second + t.share_per_x(2) * to_third, &nearness.per_x[first]);
        narrow(t.share_per_y(1) * to_second + t.share_per_y(2) * to_third, &nearness.per_y[first]);
    }
};

// What the shader needs.
struct alignas(64) ShadeSetup {
    PerTriangle<float> anchor_x, anchor_y, signed_area;
    std::array<Planes, 3> weight_planes;
    PerTriangle<Varyings> varyings;

    void set(const Corners& corners, const BinEntry* entries, int count, const Tile& tile) {
        for (int first = 0; first < count; first += double_lanes) {
            const TriangleLanes t(corners, first, tile.rect);
            narrow(t.anchor_x, &anchor_x[first]);
            narrow(t.anchor_y, &anchor_y[first]);
            narrow(t.signed_area, &signed_area[first]);
            for (int i = 0; i < 3; ++i) {
                const Double per_w = tile.perspective ? t.nearness[i] : doubles(1);
                narrow(t.share(i) * per_w, &weight_planes[i].at_anchor[first]);
                narrow(t.share_per_x(i) * per_w, &weight_planes[i].per_x[first]);
                narrow(t.share_per_y(i) * per_w, &weight_planes[i].per_y[first]);
            }
        }
        for (int slot = 0; slot < count; ++slot) {
            const DrawCall& draw = *tile.batch.draws[entries[slot].draw].call;
            const Piece* piece = tile.batch.piece(entries[slot]);
            set_varyings(draw,
                         piece != nullptr
                             ? attributes_of(piece->triangle)
                             : CornerAttributes{draw.colors, draw.normals, draw.tex_coords,
                                                draw.indices[entries[slot].triangle]},
                         signed_area[slot] > 0, varyings[slot]);
        }
    }

    HWY_INLINE std::array<Plane, 3> weights(int slot) const {
        return {weight_planes[0][slot], weight_planes[1][slot], weight_planes[2][slot]};
    }
};
