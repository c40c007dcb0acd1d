// Fetches a group of a tile's triangles, to be set up with one in each lane.

// What one tile's stages share.
struct Tile {
    const Batch& batch;
    const FrameLayout& layout;
    cv::Rect rect;
    const std::vector<BinEntry>& entries;
    // Whether they run from the last drawn to the first. Each then wins a tie with those before it.
    bool is_reversed = false;
};

HWY_INLINE std::array<const ScreenVertex*, 3> vertices_of(const Batch& batch, BinEntry entry) {
    if (const Piece* piece = batch.piece(entry); HWY_UNLIKELY(piece != nullptr)) {
        return {&piece->vertices[0], &piece->vertices[1], &piece->vertices[2]};
    }
    const ProjectedDraw& draw = batch.draws[entry.draw];
    const int* indices = draw.call->indices[entry.triangle].data();
    const std::ptrdiff_t first = draw.call->first_vertex;
    return {&draw.vertices[indices[0] - first], &draw.vertices[indices[1] - first],
            &draw.vertices[indices[2] - first]};
}

// A group has one array for each quantity. A triangle's place in them is its slot.
constexpr int group_size = 64;
template <class Value>
using PerTriangle = std::array<Value, group_size>;

struct alignas(64) Planes {
    PerTriangle<float> at_anchor;
    PerTriangle<float> per_x;
    PerTriangle<float> per_y;

    HWY_INLINE Plane operator[](std::size_t slot) const {
        return {at_anchor[slot], per_x[slot], per_y[slot]};
    }
};

// The slots past the group's end keep earlier triangles, which are set up too and then ignored.
struct alignas(64) Corners {
    // In subpixels from the tile's top left corner.
    std::array<PerTriangle<std::int32_t>, 3> x{};
    std::array<PerTriangle<std::int32_t>, 3> y{};
    std::array<PerTriangle<float>, 3> nearness{};
    // The pixel that planes start from: see Plane.
    PerTriangle<float> anchor_x{};
    PerTriangle<float> anchor_y{};

    void set(const Tile& tile, const BinEntry* entries, int count) {
        const int origin_x = tile.rect.x * subpixels;
        const int origin_y = tile.rect.y * subpixels;
        // Finding all the vertices before reading any lets their cache misses overlap.
        PerTriangle<std::array<const ScreenVertex*, 3>> vertices;
        for (int slot = 0; slot < count; ++slot) {
            vertices[slot] = vertices_of(tile.batch, entries[slot]);
            hwy::Prefetch(vertices[slot].front());
            hwy::Prefetch(vertices[slot].back());
        }
        for (int slot = 0; slot < count; ++slot) {
            for (int i = 0; i < 3; ++i) {
                const ScreenVertex& vertex = *vertices[slot][i];
                x[i][slot] = vertex.x - origin_x;
                y[i][slot] = vertex.y - origin_y;
                nearness[i][slot] = vertex.nearness;
            }
        }
        for (int first = 0; first < count; first += lanes) {
            store(anchor(least(x, first)), &anchor_x[first]);
            store(anchor(least(y, first)), &anchor_y[first]);
        }
    }

    // A patch's pixels, from a triangle's anchor.
    HWY_INLINE Float patch_x(Visit visit) const {
        return float_pixels.x(visit.patch()) - floats(anchor_x[visit.triangle()]);
    }
    HWY_INLINE Float patch_y(Visit visit) const {
        return float_pixels.y(visit.patch()) - floats(anchor_y[visit.triangle()]);
    }

    // The coefficients of edge i, before it is turned to be positive inside.
    HWY_INLINE Int edge_a(int i, int first) const {
        return load(&y[(i + 1) % 3][first]) - load(&y[(i + 2) % 3][first]);
    }
    HWY_INLINE Int edge_b(int i, int first) const {
        return load(&x[(i + 2) % 3][first]) - load(&x[(i + 1) % 3][first]);
    }

    static HWY_INLINE Int least(const std::array<PerTriangle<std::int32_t>, 3>& v, int first) {
        return smaller(smaller(load(&v[0][first]), load(&v[1][first])), load(&v[2][first]));
    }
    static HWY_INLINE Int most(const std::array<PerTriangle<std::int32_t>, 3>& v, int first) {
        return larger(larger(load(&v[0][first]), load(&v[1][first])), load(&v[2][first]));
    }

private:
    static HWY_INLINE Float anchor(Int subpixel) {
        return to_float(larger(shift_right<subpixel_bits>(subpixel), ints(0)));
    }
};

// Some of a group's triangles in double, which holds the 47-bit edge values exactly.
struct WideTriangles {
    HWY_INLINE WideTriangles(const Corners& corners, int first)
        : anchor_x(widen(&corners.anchor_x[first]) * doubles(subpixels) + doubles(pixel_center.x)),
          anchor_y(widen(&corners.anchor_y[first]) * doubles(subpixels) + doubles(pixel_center.y)) {
        for (int i = 0; i < 3; ++i) {
            x[i] = widen(&corners.x[i][first]);
            y[i] = widen(&corners.y[i][first]);
        }
    }

    // Edge function i at (0, 0), before it is turned to be positive inside.
    HWY_INLINE Double edge_at_origin(int i) const {
        return x[(i + 1) % 3] * y[(i + 2) % 3] - y[(i + 1) % 3] * x[(i + 2) % 3];
    }

    std::array<Double, 3> x, y;
    Double anchor_x, anchor_y;
};
