// Shares tiles by their weight: light ones go in blocks, heavy ones are split, and the heaviest job
// starts first.
#pragma once

#include <array>
#include <cstdint>
#include <opencv2/core/types.hpp>
#include <vector>

#include "pipeline/tiles/vector_kernel.hpp"

namespace rst::pipeline {

// Side by side, or one above the other.
inline std::array<cv::Rect, 2> halves(const cv::Rect& whole, bool side_by_side) {
    const cv::Point cut = whole.tl() + (side_by_side ? cv::Point(whole.width / 2, 0)
                                                     : cv::Point(0, whole.height / 2));
    const cv::Point first_end =
        side_by_side ? cv::Point(cut.x, whole.br().y) : cv::Point(whole.br().x, cut.y);
    return {cv::Rect(whole.tl(), first_end), cv::Rect(cut, whole.br())};
}

class TileJobs {
public:
    // `region` counts tiles.
    void plan(const Pass& pass, cv::Rect region, int workers);
    int count() const { return static_cast<int>(jobs_.size()); }
    void run(int job, const Pass& pass, TileWorker& worker) const;

private:
    struct TileJob {
        std::int64_t weight;
        cv::Rect tiles;
        cv::Rect part;  // Of each, in its pixels.
    };

    void add_block(cv::Rect tiles);
    void add_parts(cv::Rect tile, std::int64_t weight);

    // At (row, column): the weight of all tiles above that row and left of that column.
    cv::Mat1d weight_sums_;
    std::int64_t share_ = 0;  // What a job should weigh.
    std::int64_t most_ = 0;   // A tile that weighs more is split.
    std::vector<TileJob> jobs_;
};

}  // namespace rst::pipeline
