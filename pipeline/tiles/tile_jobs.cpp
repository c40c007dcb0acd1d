// Weighs the tiles, and makes jobs of them.
#include "pipeline/tiles/tile_jobs.hpp"

#include <algorithm>

#include "pipeline/bins/binner.hpp"

namespace rst::pipeline {
namespace {

// Handing out a job must cost little beside it.
constexpr std::int64_t least_job_weight = 1000;
constexpr int jobs_per_worker = 12;

}  // namespace

void TileJobs::plan(const Pass& pass, cv::Rect region, int workers) {
    const FrameLayout& layout = pass.layout;
    weight_sums_.create(layout.tiles_down + 1, layout.tiles_across + 1);
    std::fill_n(weight_sums_[0], weight_sums_.cols, 0);
    for (int row = 0, tile = 0; row < layout.tiles_down; ++row) {
        double* const sums = weight_sums_[row + 1];
        const double* const above = weight_sums_[row];
        double in_row = sums[0] = 0;
        for (int column = 1; column <= layout.tiles_across; ++column, ++tile) {
            float weight = 0;
            for (const BinStore& store : pass.stores) {
                weight +=
                    store.is_open ? store.clusters.weight(tile) + store.loose.weight(tile) : 0;
            }
            in_row += weight > 0 ? weight + drawn_tile_weight : empty_tile_weight;
            sums[column] = above[column] + in_row;
        }
    }
    const auto total =
        static_cast<std::int64_t>(weight_sums_(layout.tiles_down, layout.tiles_across));
    share_ = std::max(total / workers / jobs_per_worker, least_job_weight);
    // A cluster that crosses a split is projected on both sides, so only a long job is worth it.
    most_ = workers > 1 && pass.output.samples == nullptr ? 4 * share_ : INT64_MAX;

    jobs_.clear();
    add_block(region);
    std::sort(jobs_.begin(), jobs_.end(),
              [](const TileJob& a, const TileJob& b) { return a.weight > b.weight; });
}

// Blocks are wide, as memory is written fastest along a picture's rows.
void TileJobs::add_block(cv::Rect tiles) {
    const cv::Mat1d& sums = weight_sums_;
    const auto weight = static_cast<std::int64_t>(sums(tiles.br()) - sums(tiles.y, tiles.br().x) -
                                                  sums(tiles.br().y, tiles.x) + sums(tiles.tl()));
    if (weight > share_ && tiles.area() > 1) {
        for (const cv::Rect& half :
             halves(tiles, tiles.width > 4 * tiles.height || tiles.height == 1)) {
            add_block(half);
        }
    } else if (weight > most_) {
        add_parts(tiles, weight);
    } else {
        jobs_.push_back({weight, tiles, {0, 0, tile_width, tile_height}});
    }
}

void TileJobs::add_parts(cv::Rect tile, std::int64_t weight) {
    cv::Size size(tile_width, tile_height);
    for (; weight > most_ && size.height > strip_width; weight /= 2) {
        (size.width < size.height ? size.height : size.width) /= 2;
    }
    for (int y = 0; y < tile_height; y += size.height) {
        for (int x = 0; x < tile_width; x += size.width) {
            // The work may all lie in one of the parts, so they start before whole tiles.
            jobs_.push_back({most_ + weight, tile, {{x, y}, size}});
        }
    }
}

void TileJobs::run(int job, const Pass& pass, TileWorker& worker) const {
    const TileJob& own = jobs_[job];
    for (int row = own.tiles.y; row < own.tiles.br().y; ++row) {
        for (int column = own.tiles.x; column < own.tiles.br().x; ++column) {
            const int x = column * tile_width + own.part.x;
            const int y = row * tile_height + own.part.y;
            const cv::Rect rect(x, y, std::min(own.part.width, pass.layout.width - x),
                                std::min(own.part.height, pass.layout.height - y));
            if (!rect.empty()) {
                worker.render(pass, row * pass.layout.tiles_across + column, rect);
            }
        }
    }
}

}  // namespace rst::pipeline
