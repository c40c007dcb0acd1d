// A cluster that is small on the screen goes whole into the coarse bins of its box, and is not even
// projected unless some tile finds it unhidden. Any other goes face by face.
#include "kernel/bins/binner.hpp"

#include <algorithm>
#include <cassert>

namespace rst::kernel {
namespace {

// Each tile looks at all of a whole cluster, so past some number of tiles, sorting its faces costs
// less. A part of a surface is more often hidden whole than a heap of separate
// triangles is.
int max_tiles_of_whole_cluster(const IndexBuffer& indices) {
    const bool shares_vertices =
        static_cast<std::size_t>(indices.highest - indices.lowest) < 2 * indices.triangles.size();
    return shares_vertices ? 36 : 9;
}

constexpr float small_face_weight = 10;
constexpr float large_face_weight = 30;

bool is_empty(const PixelBox& box) {
    return box.left > box.right || box.top > box.bottom;
}

// Where `box` is not empty, and so not negative.
template <unsigned Side>
int squares_in(const PixelBox& box) {
    const auto span = [](unsigned low, unsigned high) { return high / Side - low / Side + 1; };
    return static_cast<int>(span(box.left, box.right) * span(box.top, box.bottom));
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

}  // namespace

Binner::Binner(const VertexCode& code, BinStore& store, const TileLayout& layout, cv::Rect region,
               std::atomic<std::int64_t>& bytes_left)
    : code_(code),
      store_(store),
      layout_(layout),
      region_{region.x * tile_width, region.y * tile_height,
              std::min(region.br().x * tile_width, layout.width) - 1,
              std::min(region.br().y * tile_height, layout.height) - 1},
      bytes_left_(bytes_left) {
    if (!store.is_open) {
        store.open(layout);
    }
    bytes_counted_ = store.bytes();
}

Binner::~Binner() {
    bytes_left_ -= static_cast<std::int64_t>(store_.bytes() - bytes_counted_);
}

// The workers share the count, so each adds to it only now and then.
bool Binner::has_room() {
    const auto taken = static_cast<std::int64_t>(store_.bytes() - bytes_counted_);
    if (taken < 1 << 16) {
        return true;
    }
    bytes_counted_ = store_.bytes();
    return (bytes_left_ -= taken) >= 0;
}

// The pixels of the region that have a sample in this box of subpixels.
PixelBox Binner::pixels_of(int left, int top, int right, int bottom) const {
    const int margin = layout_.pattern.margin;
    return {std::max((left + margin - 1) >> subpixel_bits, region_.left),
            std::max((top + margin - 1) >> subpixel_bits, region_.top),
            std::min((right - margin) >> subpixel_bits, region_.right),
            std::min((bottom - margin) >> subpixel_bits, region_.bottom)};
}

bool Binner::add_clusters(const DrawCall& draw, int draw_index, int begin, int end) {
    const Clusters& clusters = clusters_of(draw);
    const int* const starts = clusters.starts;
    const int max_tiles = max_tiles_of_whole_cluster(draw.geometry->indices());
    ClusterViews views;
    for (; begin < end; begin += ClusterViews::capacity) {
        const int count = std::min(end - begin, ClusterViews::capacity);
        code_.view(draw.transform, &clusters.bounds[begin], count, views);
        for (int i = 0, number = begin; i < count; ++i, ++number) {
            if (views.place[i] == ClusterViews::Unseen) {
                continue;
            }
            const BinnedCluster cluster{draw_index,
                                        number,
                                        starts[number],
                                        starts[number + 1] - starts[number],
                                        views.nearest[i],
                                        views.farthest[i],
                                        0,
                                        0,
                                        0,
                                        0};
            const bool may_clip = views.place[i] == ClusterViews::Anywhere;
            if (!may_clip) {
                const PixelBox box =
                    pixels_of(views.left[i], views.top[i], views.right[i], views.bottom[i]);
                if (is_empty(box)) {
                    continue;
                }
                if (squares_in<tile_width>(box) <= max_tiles) {
                    add_whole(cluster, box);
                    continue;
                }
            }
            add_each_face(draw, cluster, may_clip);
            if (!has_room()) {
                return false;
            }
        }
        if (!has_room()) {
            return false;
        }
    }
    return true;
}

inline void Binner::add_whole(const BinnedCluster& cluster, const PixelBox& box) {
    assert(box.left >= 0 && box.top >= 0 && std::max(box.right, box.bottom) <= INT16_MAX);
    for (int row = box.top / coarse_bin_side; row <= box.bottom / coarse_bin_side; ++row) {
        for (int column = box.left / coarse_bin_side; column <= box.right / coarse_bin_side;
             ++column) {
            BinnedCluster& entry = store_.clusters.add(row * layout_.coarse_bins_across() + column);
            entry = cluster;
            entry.left = static_cast<std::int16_t>(box.left);
            entry.top = static_cast<std::int16_t>(box.top);
            entry.right = static_cast<std::int16_t>(box.right);
            entry.bottom = static_cast<std::int16_t>(box.bottom);
        }
    }
    // All of its weight goes to its middle, which evens out among many.
    store_.weights[layout_.tile_at((box.left + box.right) / 2, (box.top + box.bottom) / 2)] +=
        static_cast<float>(3 * cluster.face_count + 30 * squares_in<tile_width>(box));
}

void Binner::add_each_face(const DrawCall& draw, const BinnedCluster& cluster, bool may_clip) {
    const Face* const faces = &clusters_of(draw).faces[cluster.first_face];
    ProjectedFaces projected;
    Outcodes codes;
    code_.project(draw, faces, cluster.face_count, projected, may_clip ? &codes : nullptr);
    code_.bound(layout_, cluster.face_count, projected);
    for (int i = 0; i < cluster.face_count; ++i) {
        if (may_clip && codes.any[i] != 0) {
            if (codes.all[i] == 0) {
                add_clipped(draw, cluster.draw, faces[i].triangle);
            }
            continue;
        }
        const std::int32_t columns = projected.columns[i];
        const std::int32_t rows = projected.rows[i];
        const PixelBox box{std::max(columns >> 16, region_.left), std::max(rows >> 16, region_.top),
                           std::min(columns & 0xFFFF, region_.right),
                           std::min(rows & 0xFFFF, region_.bottom)};
        const auto [a, b, c] = projected.corners(i);
        if (!is_empty(box) && (draw.culling == Culling::None ||
                               !draw.culls(faces[i].triangle, signed_double_area(a, b, c)))) {
            UnclusteredTriangle& triangle = store_.triangles.emplace_back();
            triangle = {{a, b, c}, cluster.draw, cluster.first_face + i};
            place_last(box);
        }
    }
}

void Binner::add_clipped(const DrawCall& draw, int draw_index, int triangle) {
    for (const ClippedTriangle& clipped : project_triangle(draw, triangle)) {
        const auto& [a, b, c] = clipped.corners;
        const PixelBox box = pixels_of(std::min({a.x, b.x, c.x}), std::min({a.y, b.y, c.y}),
                                       std::max({a.x, b.x, c.x}), std::max({a.y, b.y, c.y}));
        if (!is_empty(box)) {
            store_.triangles.push_back(
                {clipped.corners, draw_index,
                 ~static_cast<std::int32_t>(store_.clipped_triangles.size())});
            store_.clipped_triangles.push_back(clipped);
            place_last(box);
        }
    }
}

inline void Binner::place_last(const PixelBox& box) {
    const int first_row = box.top / tile_height;
    const int last_row = box.bottom / tile_height;
    if (last_row - first_row < 2 || box.left / tile_width == box.right / tile_width) {
        for (int row = first_row; row <= last_row; ++row) {
            add_to_row(row, box.left, box.right, small_face_weight);
        }
    } else {
        add_by_rows(store_.triangles.back().corners, box);
    }
}

// Takes only the tiles between the triangle's sides, which for a sliver is few of its box's.
void Binner::add_by_rows(std::array<ScreenVertex, 3> corners, const PixelBox& box) {
    std::sort(corners.begin(), corners.end(),
              [](const ScreenVertex& p, const ScreenVertex& q) { return p.y < q.y; });
    const auto& [top, middle, bottom] = corners;
    const Side tall(top, bottom);
    const Side upper(top, middle);
    const Side lower(middle, bottom);
    for (int row = box.top / tile_height; row <= box.bottom / tile_height; ++row) {
        const int y0 = std::max(row * tile_height * subpixels, top.y);
        const int y1 = std::min((row + 1) * tile_height * subpixels, bottom.y);
        const int x0 = (y0 < middle.y ? upper : lower).x_at(y0);
        const int x1 = (y1 < middle.y ? upper : lower).x_at(y1);
        const int corner = y0 <= middle.y && middle.y <= y1 ? middle.x : x0;
        const auto [low, high] = std::minmax({tall.x_at(y0), tall.x_at(y1), x0, x1, corner});
        // x_at is right to within a subpixel.
        const PixelBox span = pixels_of(low - 1, 0, high + 1, 0);
        if (span.left <= span.right) {
            add_to_row(row, span.left, span.right, large_face_weight);
        }
    }
}

inline void Binner::add_to_row(int row, int left, int right, float weight) {
    const auto place = static_cast<std::uint32_t>(store_.triangles.size() - 1);
    const unsigned first = row * layout_.tiles_across;
    const unsigned last = first + static_cast<unsigned>(right) / tile_width;
    for (unsigned tile = first + static_cast<unsigned>(left) / tile_width; tile <= last; ++tile) {
        store_.unclustered.add(tile) = place;
        store_.weights[tile] += weight;
    }
}

}  // namespace rst::kernel
