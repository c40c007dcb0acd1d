// Shares tiles by their weight: light ones go in runs, heavy ones are split, and the heaviest job
// starts first.
#pragma once

#include <cstdint>
#include <opencv2/core/types.hpp>
#include <vector>

#include "pipeline/tiles/vector_kernel.hpp"

namespace rst::pipeline {

class TileJobs {
public:
    // `region` counts tiles.
    void plan(const Pass& pass, cv::Rect region, int workers);
    int count() const { return static_cast<int>(jobs_.size()); }
    void run(int job, const Pass& pass, TileWorker& worker) const;

private:
    struct TileJob {
        std::int64_t weight;
        int first_tile;
        int tile_count;  // Side by side.
        cv::Rect part;   // Of each.
    };

    void add_parts(int tile, std::int64_t weight, std::int64_t most);

    std::vector<std::int64_t> weights_;
    std::vector<TileJob> jobs_;
};

}  // namespace rst::pipeline
