// Cuts draws into batches, and batches into jobs.
#include "pipeline/tile_renderer.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "pipeline/parallel.hpp"
#include "pipeline/texture.hpp"

namespace rst::pipeline {
namespace {

// Jobs are large enough that handing one out costs little beside it.
constexpr std::size_t vertices_per_job = 4096;
constexpr std::int64_t min_slice_triangles = 256;
constexpr int tiles_per_job = 8;

// Each slice has a bin for each tile, so a very large frame gets fewer slices.
constexpr int max_bins = 1 << 21;
static_assert(max_bins >= (max_side / tile_width) * (max_side / tile_height));

// Projecting a triangle by itself costs about as much as this many vertices in a row.
constexpr int vertices_per_lone_triangle = 64;

bool shares_vertices(const DrawCall& draw) {
    return draw.vertex_count / vertices_per_lone_triangle <= draw.triangle_count;
}

}  // namespace

void TileRenderer::set_threads(int threads) {
    if (threads < 0 || threads > max_threads) {
        throw std::invalid_argument("the number of threads must be from 0 (all) to " +
                                    std::to_string(max_threads));
    }
    threads_ = threads;
}

DrawRange TileRenderer::project_batch(DrawRange draws) {
    batch_.draws.clear();
    batch_.has_textures = batch_.has_holes = batch_.has_normals = false;
    triangle_count_ = 0;
    std::size_t vertex_count = 0;
    for (; !draws.empty() && vertex_count < budget_.vertices && batch_.draws.size() < budget_.draws;
         ++draws.first) {
        batch_.draws.push_back({draws.first, nullptr, vertex_count, triangle_count_});
        vertex_count += shares_vertices(*draws.first) ? draws.first->vertex_count : 0;
        triangle_count_ += draws.first->triangle_count;
        batch_.has_textures |= draws.first->texture != nullptr;
        batch_.has_normals |= draws.first->shading != Shading::Unlit;
        batch_.has_holes |= has_holes(draws.first->texture);
    }
    if (vertices_.size() < vertex_count) {
        vertices_.resize(vertex_count);
    }
    for (ProjectedDraw& draw : batch_.draws) {
        if (shares_vertices(*draw.call)) {
            draw.vertices = vertices_.data() + draw.vertices_before;
        }
    }
    const auto jobs = static_cast<int>((vertex_count + vertices_per_job - 1) / vertices_per_job);
    run_jobs(jobs, worker_count(threads_), [&](int job, int /*worker*/) {
        project_vertices(job * vertices_per_job,
                         std::min((job + 1) * vertices_per_job, vertex_count));
    });
    return draws;
}

void TileRenderer::project_vertices(std::size_t begin, std::size_t end) {
    const VectorKernel& kernel = *vector_kernel();
    auto draw = std::prev(std::partition_point(
        batch_.draws.begin(), batch_.draws.end(),
        [&](const ProjectedDraw& candidate) { return candidate.vertices_before <= begin; }));
    for (; begin < end; ++draw) {
        if (draw->vertices == nullptr) {
            continue;
        }
        const DrawCall& call = *draw->call;
        const std::size_t skipped = begin - draw->vertices_before;
        const std::size_t count = std::min(call.vertex_count - skipped, end - begin);
        kernel.project_vertices(call.transform, call.positions + call.first_vertex + skipped,
                                static_cast<int>(count), vertices_.data() + begin);
        begin += count;
    }
}

std::int64_t TileRenderer::bin_triangles(std::int64_t begin, const FrameLayout& layout) {
    const int workers = worker_count(threads_);
    const std::int64_t count = triangle_count_ - begin;
    const int most = std::min({2 * workers, Slice::max_count, max_bins / layout.tile_count()});
    const auto slices =
        static_cast<int>(std::clamp<std::int64_t>(count / min_slice_triangles, 1, most));
    const auto start = [&](int slice) { return begin + count * slice / slices; };

    batch_.slices.resize(std::max<std::size_t>(batch_.slices.size(), slices));
    run_jobs(slices, workers, [&](int slice, int /*worker*/) {
        fill_slice(batch_, slice, layout, start(slice), start(slice + 1),
                   std::max<std::int64_t>(budget_.bin_bytes / slices, 1));
    });

    // Order must hold, so the slices after one that ran out of room wait for the next round.
    int last = 0;
    while (last + 1 < slices && batch_.slices[last].end == start(last + 1)) {
        ++last;
    }
    batch_.slice_count = last + 1;
    return batch_.slices[last].end;
}

template <class Work>
void TileRenderer::for_each_tile(const FrameLayout& layout, const Work& work) {
    const VectorKernel* kernel = vector_kernel();
    if (kernel != workers_kernel_ || layout.pattern.count != workers_samples_) {
        workers_.clear();
        workers_kernel_ = kernel;
        workers_samples_ = layout.pattern.count;
    }
    workers_.resize(worker_count(threads_));

    const int tiles = layout.tile_count();
    const int jobs = (tiles + tiles_per_job - 1) / tiles_per_job;
    run_jobs(jobs, static_cast<int>(workers_.size()), [&](int job, int worker) {
        if (!workers_[worker]) {
            workers_[worker] = kernel->make_worker(layout.pattern.count);
        }
        const int first = job * tiles_per_job;
        for (int tile = first; tile < std::min(first + tiles_per_job, tiles); ++tile) {
            work(*workers_[worker], tile);
        }
    });
}

void TileRenderer::render(DrawRange draws, SampleBuffer& samples) {
    while (!draws.empty()) {
        draws = project_batch(draws);
        for (std::int64_t next = 0; next < triangle_count_;) {
            next = bin_triangles(next, samples.layout());
            for_each_tile(samples.layout(), [&](TileWorker& worker, int tile) {
                worker.render(batch_, tile, samples);
            });
        }
    }
}

cv::Mat TileRenderer::resolve(SampleBuffer& samples) {
    const FrameLayout& layout = samples.layout();
    cv::Mat picture(layout.height, layout.width, CV_8UC3);
    for_each_tile(layout,
                  [&](TileWorker& worker, int tile) { worker.resolve(tile, samples, picture); });
    return picture;
}

std::optional<cv::Mat> TileRenderer::render_picture(DrawRange draws, const SampleBuffer& blank) {
    const FrameLayout& layout = blank.layout();
    if (!project_batch(draws).empty() || bin_triangles(0, layout) < triangle_count_) {
        return std::nullopt;
    }
    cv::Mat picture(layout.height, layout.width, CV_8UC3);
    for_each_tile(layout, [&](TileWorker& worker, int tile) {
        worker.render_picture(batch_, tile, blank, picture);
    });
    return picture;
}

}  // namespace rst::pipeline
