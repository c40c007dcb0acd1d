// One tile's entries from all workers' bins, with the clusters roughly from near to far.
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
    struct Loose {
        const LooseTriangle* triangle;
        const BinStore* store;
    };

    std::vector<Loose> loose;
    std::vector<BinnedCluster> clusters;

    bool empty() const { return loose.empty() && clusters.empty(); }

    // Of the clusters, only those that reach `part`, which is in the tile's pixels. Their boxes are
    // then in the part's.
    void collect(const std::vector<BinStore>& stores, int tile, const cv::Rect& part) {
        loose.clear();
        clusters.clear();
        for (const BinStore& store : stores) {
            if (store.is_open) {
                store.loose.for_each_in(tile, [&](std::uint32_t place) {
                    Loose& entry = loose.emplace_back();
                    entry.triangle = &store.triangles[place];
                    entry.store = &store;
                });
                store.clusters.for_each_in(tile,
                                           [&](const BinnedCluster& entry) { add(entry, part); });
            }
        }
        if (clusters.size() > 1) {
            sort();
        }
    }

private:
    static constexpr std::size_t most_layers = 64;

    void add(const BinnedCluster& entry, const cv::Rect& part) {
        const int left = std::max(entry.box.left - part.x, 0);
        const int top = std::max(entry.box.top - part.y, 0);
        const int right = std::min(entry.box.right - part.x, part.width - 1);
        const int bottom = std::min(entry.box.bottom - part.y, part.height - 1);
        if (left <= right && top <= bottom) {
            const auto byte = [](int pixel) { return static_cast<std::uint8_t>(pixel); };
            clusters.emplace_back(entry).box = {byte(left), byte(top), byte(right), byte(bottom)};
        }
    }

    // A counting sort into layers of depth.
    void sort() {
        float nearest = clusters[0].nearest;
        float farthest = nearest;
        for (const BinnedCluster& entry : clusters) {
            nearest = std::max(nearest, entry.nearest);
            farthest = std::min(farthest, entry.nearest);
        }
        const std::size_t layers = std::min(2 * clusters.size(), most_layers);
        const auto last = static_cast<float>(layers - 1);
        const float scale = last / (nearest - farthest);
        const auto layer_of = [&](const BinnedCluster& entry) {
            return static_cast<int>(
                std::min(std::max(0.0F, (nearest - entry.nearest) * scale), last));
        };
        std::array<std::uint32_t, most_layers + 1> starts{};
        for (const BinnedCluster& entry : clusters) {
            ++starts[layer_of(entry) + 1];
        }
        std::partial_sum(starts.begin(), starts.begin() + layers, starts.begin());
        sorted_.resize(clusters.size());
        for (const BinnedCluster& entry : clusters) {
            sorted_[starts[layer_of(entry)]++] = entry;
        }
        clusters.swap(sorted_);
    }

    std::vector<BinnedCluster> sorted_;
};

}  // namespace rst::pipeline
