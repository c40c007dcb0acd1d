// A list of triangles for each tile. The lists share one pool of chunks, so that memory follows
// the largest frame, and not the most that each tile has ever held.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <vector>

#include "pipeline/clip/clip.hpp"

namespace rst::pipeline {

// Pixels of a tile, with both ends included.
struct TileBox {
    std::uint8_t left;
    std::uint8_t top;
    std::uint8_t right;
    std::uint8_t bottom;
};

// Some of a cluster's faces, none of which needs clipping; or one piece.
struct BinEntry {
    std::uint64_t faces;  // Bit i stands for face `first + i`. Zero for a piece.
    std::int32_t draw;    // A place in the draws that are being rendered.
    std::int32_t first;   // For a piece, its place in the store's pieces.
    float nearest;        // No sample of theirs is nearer.
    float farthest;       // Roughly.
    TileBox box;
    std::uint16_t store;
    bool is_whole_cluster;
};

// What one worker has binned. The order of entries does not matter.
class alignas(64) BinStore {
public:
    BinStore() = default;
    BinStore(const BinStore&) = delete;  // The copy's bins would lead into this one's chunks.
    BinStore(BinStore&&) = default;

    std::vector<Piece> pieces;

    bool is_open() const { return !bins_.empty(); }
    void open(std::size_t tile_count) {
        bins_.assign(tile_count, {});
        weights_.assign(tile_count, 0);
        pieces.clear();
        chunks_used_ = 0;
    }
    void close() { bins_.clear(); }

    // `weight` guesses at the work that it brings.
    void add(std::size_t tile, const BinEntry& entry, int weight) {
        Bin& bin = bins_[tile];
        if (bin.used == chunk_size) {
            add_chunk(bin);
        }
        bin.last->entries[bin.used++] = entry;
        weights_[tile] += weight;
    }

    // Adds one face of a cluster, to the tile's last entry if that is of the same cluster.
    void add_face(std::size_t tile, const BinEntry& entry, int weight) {
        if (const Bin& bin = bins_[tile]; bin.last != nullptr) {
            BinEntry& last = bin.last->entries[bin.used - 1];
            if (last.first == entry.first && last.draw == entry.draw && last.faces != 0) {
                last.faces |= entry.faces;
                weights_[tile] += weight;
                return;
            }
        }
        add(tile, entry, weight);
    }

    const std::vector<std::int64_t>& weights() const { return weights_; }
    std::size_t bytes() const {
        return chunks_used_ * sizeof(Chunk) + pieces.size() * sizeof(Piece);
    }

    template <class Visit>
    void for_each_in(std::size_t tile, const Visit& visit) const {
        int count = bins_[tile].used;
        for (const Chunk* chunk = bins_[tile].last; chunk != nullptr; chunk = chunk->previous) {
            for (int i = 0; i < count; ++i) {
                visit(chunk->entries[i]);
            }
            count = chunk_size;
        }
    }

private:
    static constexpr int chunk_size = 8;

    struct Chunk {
        Chunk* previous;
        std::array<BinEntry, chunk_size> entries;
    };

    struct Bin {
        Chunk* last = nullptr;
        int used = chunk_size;  // Of the last chunk.
    };

    void add_chunk(Bin& bin) {
        if (chunks_used_ == chunks_.size()) {
            chunks_.emplace_back();
        }
        Chunk* const chunk = &chunks_[chunks_used_++];
        chunk->previous = bin.last;
        bin = {chunk, 0};
    }

    std::vector<Bin> bins_;
    std::vector<std::int64_t> weights_;
    std::deque<Chunk> chunks_;  // Growing a deque moves nothing.
    std::size_t chunks_used_ = 0;
};

}  // namespace rst::pipeline
