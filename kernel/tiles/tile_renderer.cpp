// Cuts each stage into jobs.
#include "kernel/tiles/tile_renderer.hpp"

#include <algorithm>
#include <utility>

#include "kernel/bins/binner.hpp"

namespace rst::kernel {
namespace {

// Each worker has a bin for each tile, so a very large frame is binned by fewer of them.
constexpr int max_bins = 1 << 21;
static_assert(max_bins >= (max_side / tile_width) * (max_side / tile_height));

// A smaller mesh is clustered by one worker, beside others.
constexpr int shared_mesh_triangles = 16384;

}  // namespace

void TileRenderer::render(DrawRange draws, const FrameLayout& frame, const Output& output,
                          const ThreadPool& pool) {
    const TileLayout layout(frame);
    pool_ = pool;
    stores_.resize(std::min(pool_.workers, max_bins / layout.tile_count()));
    make_all_clusters(draws, output.samples == nullptr);
    Pass pass{draws, layout, stores_, output, ++pass_count_};
    for (const DrawCall& draw : draws) {
        pass.culls |= draw.culling != Culling::None;
        pass.has_textures |= draw.surface.texture != nullptr;
        pass.has_shaders |= static_cast<bool>(draw.surface.shader);
        pass.blends |= draw.surface.blends && output.picture != nullptr;
        pass.has_holes |= draw.surface.has_holes();
    }
    render_region(pass, {0, 0, layout.tiles_across, layout.tiles_down});
}

void TileRenderer::make_all_clusters(DrawRange draws, bool with_blended) {
    const auto is_left_out = [&](const DrawCall& draw) {
        return draw.surface.blends && !with_blended;
    };
    std::vector<const Geometry*> small;
    for (const DrawCall& draw : draws) {
        if (draw.geometry->derived().get() != nullptr || is_left_out(draw)) {
            continue;
        }
        if (draw.triangle_count() >= shared_mesh_triangles) {
            make_clusters(*draw.geometry, pool_);
        } else if (small.empty() || small.back() != draw.geometry.get()) {
            small.push_back(draw.geometry.get());
        }
    }
    pool_.run(static_cast<int>(small.size()),
              [&](int job, int /*worker*/) { make_clusters(*small[job], ThreadPool()); });

    clusters_before_.assign(1, 0);
    for (const DrawCall& draw : draws) {
        clusters_before_.push_back(clusters_before_.back() +
                                   (is_left_out(draw) ? 0 : clusters_of(draw).count()));
    }
}

// A failed try costs no more than the budget, whatever the number of workers.
void TileRenderer::render_region(const Pass& pass, cv::Rect region) {
    const std::int64_t budget = std::max(bin_budget_, 2 * pass.draws.triangle_count());
    if (bin(pass, region, region.area() > 1 ? budget : INT64_MAX)) {
        draw_tiles(pass, region);
        return;
    }
    for (const cv::Rect& half : halves(region)) {
        render_region(pass, half);
    }
}

bool TileRenderer::bin(const Pass& pass, cv::Rect region, std::int64_t max_bytes) {
    for (BinStore& store : stores_) {
        store.is_open = false;
    }
    const std::int64_t total = clusters_before_.back();
    const auto workers = static_cast<int>(stores_.size());
    const auto jobs = static_cast<int>(std::min<std::int64_t>(total, std::int64_t{8} * workers));
    std::atomic<std::int64_t> bytes_left{max_bytes};
    platform::ThreadPool{workers}.run(jobs, [&](int job, int worker) {
        Binner binner(vector_code()->vertices, stores_[worker], pass.layout, region, bytes_left);
        std::int64_t next = total * job / jobs;
        auto after = std::upper_bound(clusters_before_.begin(), clusters_before_.end(), next);
        const std::int64_t end = total * (job + 1) / jobs;
        for (bool fits = bytes_left >= 0; fits && next < end; next = *after++) {
            const auto draw = static_cast<int>(after - clusters_before_.begin() - 1);
            fits = next == *after ||
                   binner.add_clusters(pass.draws[draw], draw, static_cast<int>(next - after[-1]),
                                       static_cast<int>(std::min(end, *after) - after[-1]));
        }
    });
    return bytes_left >= 0;
}

void TileRenderer::draw_tiles(const Pass& pass, cv::Rect region) {
    const VectorCode* code = vector_code();
    if (std::exchange(workers_code_, code) != code) {
        workers_ = {};
    }
    const int samples = pass.layout.pattern.count;
    auto& workers = workers_[samples == 1 ? 0 : samples == 4 ? 1 : 2];
    workers.resize(pool_.workers);

    jobs_.plan(pass, region, pool_.workers);
    pool_.run(jobs_.count(), [&](int job, int worker) {
        if (!workers[worker]) {
            workers[worker] = code->make_worker(samples);
        }
        workers[worker]->render(pass, jobs_[job]);
    });
}

}  // namespace rst::kernel
