// Sorts clusters into the coarse bins and tiles that they may touch.
#pragma once

#include <atomic>
#include <cstdint>
#include <opencv2/core/types.hpp>
#include <vector>

#include "kernel/bins/bin_store.hpp"

namespace rst::kernel {

// Weights are in units of some 16 cycles.
constexpr int empty_tile_weight = 30;
constexpr int drawn_tile_weight = 250;

// One job's binning.
class Binner {
public:
    // Only the tiles in `region` get entries. All jobs draw on `bytes_left`.
    Binner(const VertexCode& code, BinStore& store, const TileLayout& layout, cv::Rect region,
           std::atomic<std::int64_t>& bytes_left);
    Binner(const Binner&) = delete;
    Binner& operator=(const Binner&) = delete;
    ~Binner();

    // Returns false if the bytes have run out, and the bins are of no use.
    bool add_clusters(const DrawCall& draw, int draw_index, int begin, int end);

private:
    PixelBox pixels_of(int left, int top, int right, int bottom) const;
    void add_whole(const BinnedCluster& cluster, const PixelBox& box);
    void add_each_face(const DrawCall& draw, const BinnedCluster& cluster, bool may_clip);
    void add_clipped(const DrawCall& draw, int draw_index, int triangle);
    void place_last(const PixelBox& box);  // The store's last triangle.
    void add_by_rows(std::array<ScreenVertex, 3> corners, const PixelBox& box);
    void add_to_row(int row, int left, int right, float weight);
    bool has_room();

    const VertexCode& code_;
    BinStore& store_;
    const TileLayout& layout_;
    PixelBox region_;
    std::atomic<std::int64_t>& bytes_left_;
    std::size_t bytes_counted_;
};

}  // namespace rst::kernel
