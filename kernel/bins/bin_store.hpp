// What may show where: whole clusters by coarse bin, and unclustered triangles by tile. Their order
// does not matter.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <vector>

#include "kernel/bins/limits.hpp"
#include "kernel/vertices/triangles.hpp"

namespace rst::kernel {

// A cluster that needs no clipping, and has not been projected.
struct BinnedCluster {
    std::int32_t draw;  // A place in the draws that are being rendered.
    std::int32_t number;
    std::int32_t first_face;
    std::int32_t face_count;
    float nearest;                          // No sample of it is nearer.
    float farthest;                         // Roughly.
    std::int16_t left, top, right, bottom;  // Pixels of the frame, with both ends included.
};

// A triangle of any other cluster, or what clipping left of one.
struct UnclusteredTriangle {
    std::array<ScreenVertex, 3> corners;
    std::int32_t draw;
    std::int32_t source;  // A place in the draw's faces, or ~i for the store's clipped triangle i.
};

// A list for each tile, or for each coarse bin. The lists share one pool of chunks, so that memory
// follows the largest frame, and not the most that each tile has ever held.
template <class Entry, int ChunkSize>
class Bins {
public:
    static constexpr int chunk_size = ChunkSize;

    Bins() = default;
    Bins(const Bins&) = delete;  // The copy's bins would lead into this one's chunks.
    Bins(Bins&&) = default;      // NOLINT(performance-noexcept-move-constructor): as its deque.

    void clear(std::size_t tile_count) {
        bins_.assign(tile_count, {});
        chunks_used_ = 0;
    }
    std::size_t bytes() const { return chunks_used_ * sizeof(Chunk); }

    Entry& add(std::size_t tile) {
        Bin& bin = bins_[tile];
        if (bin.used == ChunkSize) {
            add_chunk(bin);
        }
        return bin.last->entries[bin.used++];
    }

    bool is_empty(std::size_t tile) const { return bins_[tile].last == nullptr; }

    std::size_t size(std::size_t tile) const {
        return bins_[tile].chunks * std::size_t{ChunkSize} + bins_[tile].used - ChunkSize;
    }
    // The chunk that is visited first, or null.
    const Entry* newest(std::size_t tile) const {
        return tile < bins_.size() && !is_empty(tile) ? bins_[tile].last->entries.data() : nullptr;
    }

    template <class Visit>
    void for_each_in(std::size_t tile, const Visit& visit) const {
        int count = bins_[tile].used;
        for (const Chunk* chunk = bins_[tile].last; chunk != nullptr; chunk = chunk->previous) {
            while (count > 0) {
                visit(chunk->entries[--count]);
            }
            count = ChunkSize;
        }
    }

private:
    struct Chunk {
        Chunk* previous;
        std::array<Entry, ChunkSize> entries;
    };

    struct Bin {
        Chunk* last = nullptr;
        int used = ChunkSize;  // Of the last chunk.
        int chunks = 0;
    };

    void add_chunk(Bin& bin) {
        if (chunks_used_ == chunks_.size()) {
            chunks_.emplace_back();
        }
        Chunk* const chunk = &chunks_[chunks_used_++];
        chunk->previous = bin.last;
        bin.last = chunk;
        bin.used = 0;
        ++bin.chunks;
    }

    std::vector<Bin> bins_;
    std::deque<Chunk> chunks_;  // Growing a deque moves nothing.
    std::size_t chunks_used_ = 0;
};

// What one worker has binned.
struct alignas(64) BinStore {
    bool is_open = false;
    Bins<BinnedCluster, 31> clusters;
    Bins<std::uint32_t, 62> unclustered;  // Places in `triangles`.
    std::vector<UnclusteredTriangle> triangles;
    std::vector<ClippedTriangle> clipped_triangles;
    std::vector<float> weights;  // A guess at the work in each tile.

    void open(const TileLayout& layout) {
        clusters.clear(static_cast<std::size_t>(layout.coarse_bins_across()) *
                       layout.coarse_bins_down());
        unclustered.clear(layout.tile_count());
        weights.assign(layout.tile_count(), 0);
        triangles.clear();
        clipped_triangles.clear();
        is_open = true;
    }

    std::size_t bytes() const {
        return clusters.bytes() + unclustered.bytes() +
               triangles.size() * sizeof(UnclusteredTriangle) +
               clipped_triangles.size() * sizeof(ClippedTriangle);
    }
};

}  // namespace rst::kernel
