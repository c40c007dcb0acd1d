// Weighs the tiles, and makes jobs of them.
#include "pipeline/tiles/tile_jobs.hpp"

#include <algorithm>
#include <functional>

#include "pipeline/bins/binner.hpp"

namespace rst::pipeline {
namespace {

// Handing out a job must cost little beside it.
constexpr std::int64_t least_job_weight = 1000;
constexpr int jobs_per_worker = 12;

}  // namespace

void TileJobs::plan(const Pass& pass, cv::Rect region, int workers) {
    weights_.assign(pass.layout.tile_count(), 0);
    for (const BinStore& store : pass.stores) {
        if (store.is_open()) {
            std::transform(weights_.begin(), weights_.end(), store.weights().begin(),
                           weights_.begin(), std::plus<>());
        }
    }
    std::int64_t total = 0;
    for (std::int64_t& weight : weights_) {
        weight += weight > 0 ? drawn_tile_weight : empty_tile_weight;
        total += weight;
    }
    const std::int64_t share = std::max(total / workers / jobs_per_worker, least_job_weight);
    // A cluster that crosses a split is projected on both sides, so only a long job is worth it.
    const bool may_split = workers > 1 && pass.output.samples == nullptr;
    const std::int64_t most = may_split ? 4 * share : INT64_MAX;

    jobs_.clear();
    for (int row = region.y; row < region.br().y; ++row) {
        bool run_is_open = false;
        for (int column = region.x; column < region.br().x; ++column) {
            const int tile = row * pass.layout.tiles_across + column;
            const std::int64_t weight = weights_[tile];
            if (weight > most) {
                add_parts(tile, weight, most);
            } else if (run_is_open && jobs_.back().weight + weight <= share) {
                jobs_.back().weight += weight;
                ++jobs_.back().tile_count;
            } else {
                jobs_.push_back({weight, tile, 1, {0, 0, tile_width, tile_height}});
            }
            run_is_open = weight <= most;
        }
    }
    std::sort(jobs_.begin(), jobs_.end(),
              [](const TileJob& a, const TileJob& b) { return a.weight > b.weight; });
}

void TileJobs::add_parts(int tile, std::int64_t weight, std::int64_t most) {
    cv::Size size(tile_width, tile_height);
    for (; weight > most && size.height > strip_width; weight /= 2) {
        (size.width < size.height ? size.height : size.width) /= 2;
    }
    for (int y = 0; y < tile_height; y += size.height) {
        for (int x = 0; x < tile_width; x += size.width) {
            // The work may all lie in one of the parts, so they start before whole tiles.
            jobs_.push_back({most + weight, tile, 1, {{x, y}, size}});
        }
    }
}

void TileJobs::run(int job, const Pass& pass, TileWorker& worker) const {
    const TileJob& own = jobs_[job];
    for (int tile = own.first_tile; tile < own.first_tile + own.tile_count; ++tile) {
        const cv::Rect whole = pass.layout.tile_rect(tile);
        if (const cv::Rect rect = whole & (own.part + whole.tl()); !rect.empty()) {
            worker.render(pass, tile, rect);
        }
    }
}

}  // namespace rst::pipeline
