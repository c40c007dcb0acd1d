// Collects one tile's entries from all workers' bins, roughly from near to far.
#pragma once

#include <algorithm>
#include <array>
#include <numeric>
#include <opencv2/core/types.hpp>
#include <vector>

#include "pipeline/bins/bin_store.hpp"

namespace rst::pipeline {

class TileEntries {
public:
    // Only those that reach `part`, which is in the tile's pixels. Their boxes are then in the
    // part's.
    const std::vector<BinEntry>& collect(const std::vector<BinStore>& stores, int tile,
                                         cv::Rect part) {
        found_.clear();
        for (const BinStore& store : stores) {
            if (store.is_open()) {
                store.for_each_in(tile, [&](const BinEntry& entry) { add(entry, part); });
            }
        }
        return found_.size() > 1 ? sorted() : found_;
    }

private:
    static constexpr std::size_t most_layers = 64;

    void add(const BinEntry& entry, cv::Rect part) {
        const int left = std::max(entry.box.left - part.x, 0);
        const int top = std::max(entry.box.top - part.y, 0);
        const int right = std::min(entry.box.right - part.x, part.width - 1);
        const int bottom = std::min(entry.box.bottom - part.y, part.height - 1);
        if (left <= right && top <= bottom) {
            const auto byte = [](int pixel) { return static_cast<std::uint8_t>(pixel); };
            found_.emplace_back(entry).box = {byte(left), byte(top), byte(right), byte(bottom)};
        }
    }

    // A counting sort into layers of depth. Those with no known depth come first.
    const std::vector<BinEntry>& sorted() {
        constexpr auto limit = static_cast<float>(max_nearness);
        float nearest = -limit;
        float farthest = limit;
        for (const BinEntry& entry : found_) {
            nearest = std::max(nearest, entry.nearest <= limit ? entry.nearest : nearest);
            farthest = std::min(farthest, entry.nearest);
        }
        const std::size_t layers = std::min(2 * found_.size(), most_layers);
        const auto last = static_cast<float>(layers - 1);
        const float scale = last / (nearest - farthest);
        const auto layer_of = [&](const BinEntry& entry) {
            return static_cast<int>(
                std::min(std::max(0.0F, (nearest - entry.nearest) * scale), last));
        };
        std::array<std::size_t, most_layers + 1> starts{};
        for (const BinEntry& entry : found_) {
            ++starts[layer_of(entry) + 1];
        }
        std::partial_sum(starts.begin(), starts.begin() + layers, starts.begin());
        sorted_.resize(found_.size());
        for (const BinEntry& entry : found_) {
            sorted_[starts[layer_of(entry)]++] = entry;
        }
        return sorted_;
    }

    std::vector<BinEntry> found_;
    std::vector<BinEntry> sorted_;
};

}  // namespace rst::pipeline
