// A list of triangles for each tile. The lists share one pool of chunks, so that memory follows
// the largest frame, and not the most that each tile has ever held.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <vector>

namespace rst::pipeline {

// A triangle in a tile's bin.
struct BinEntry {
    static constexpr std::uint32_t piece_flag = 1U << 31;
    static constexpr int piece_bits = 24;

    std::uint32_t draw;
    // An index into the draw; or piece_flag, the slice and the piece, from the top bit down.
    std::uint32_t triangle;
};

class BinStore {
public:
    BinStore() = default;
    BinStore(const BinStore&) = delete;  // The copy's bins would lead into this one's chunks.
    BinStore(BinStore&&) = default;

    void clear(std::size_t tile_count) {
        bins_.assign(tile_count, {});
        chunks_used_ = 0;
    }

    void add(std::size_t tile, BinEntry entry) {
        Bin& bin = bins_[tile];
        if (bin.room == 0) {
            add_chunk(bin);
        }
        // Field by field: a copy of the whole would wait for its two halves to reach the cache.
        BinEntry& added = bin.last->entries[chunk_size - bin.room--];
        added.draw = entry.draw;
        added.triangle = entry.triangle;
    }

    void append_to(std::vector<BinEntry>& entries, std::size_t tile) const {
        const Bin& bin = bins_[tile];
        for (const Chunk* chunk = bin.first; chunk != nullptr; chunk = chunk->next) {
            entries.insert(entries.end(), chunk->entries.begin(),
                           chunk->entries.end() - (chunk == bin.last ? bin.room : 0));
        }
    }

private:
    static constexpr std::ptrdiff_t chunk_size = 63;

    struct Chunk {
        Chunk* next;
        std::array<BinEntry, chunk_size> entries;
    };

    struct Bin {
        Chunk* first = nullptr;
        Chunk* last = nullptr;
        std::ptrdiff_t room = 0;  // In the last chunk.
    };

    [[gnu::noinline]] void add_chunk(Bin& bin) {
        if (chunks_used_ == chunks_.size()) {
            chunks_.emplace_back();
        }
        Chunk* const chunk = &chunks_[chunks_used_++];
        chunk->next = nullptr;
        (bin.last == nullptr ? bin.first : bin.last->next) = chunk;
        bin.last = chunk;
        bin.room = chunk_size;
    }

    std::vector<Bin> bins_;
    std::deque<Chunk> chunks_;  // Growing a deque moves nothing.
    std::size_t chunks_used_ = 0;
};

}  // namespace rst::pipeline
