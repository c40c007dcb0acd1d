// Takes each kind of draw to its stages: to the tiles; or for lines, lenses and what blends over
// kept samples, to the pipeline's own code, in bands of rows on all threads.
#include "kernel/kernel.hpp"

#include <algorithm>
#include <utility>

#include "kernel/tiles/tile_renderer.hpp"
#include "kernel/vertices/triangles.hpp"
#include "kernel/wireframes.hpp"
#include "pipeline/blending.hpp"
#include "pipeline/irregular_z_buffer.hpp"

namespace rst {
namespace kernel {
namespace {

void blend_see_through(DrawRange draws, const SampleBuffers& samples, const ThreadPool& pool) {
    std::vector<std::vector<ClippedTriangle>> found(pool.workers);
    for (const DrawCall& draw : draws) {
        if (draw.surface.blends && draw.surface.opacity > 0) {
            const int count = make_clusters(*draw.geometry, pool).count();
            constexpr int step = ClusterViews::capacity;
            pool.run((count + step - 1) / step, [&](int job, int worker) {
                for_each_triangle(
                    vector_code()->vertices, draw, {job * step, std::min((job + 1) * step, count)},
                    {0, samples.layout.height},
                    [&](const ClippedTriangle& clipped) { found[worker].push_back(clipped); });
            });
        }
    }
    for (std::size_t i = 1; i < found.size(); ++i) {
        found[0].insert(found[0].end(), found[i].begin(), found[i].end());
    }
    blend(found[0], samples, pool);
}

void draw_lens_maps(DrawRange draws, IrregularZBuffer& ids, const MapWriter& writer,
                    const ThreadPool& pool) {
    for (const DrawCall& draw : draws) {
        make_clusters(*draw.geometry, pool);
    }
    const SamplePositions& lens = *ids.positions;
    const VectorCode& code = *vector_code();
    const int bands = pool.workers > 1 ? 4 * pool.workers : 1;
    const auto band_of = [&](int band, int rows) {
        return cv::Range(rows * band / bands, rows * (band + 1) / bands);
    };
    pool.run(bands, [&](int band, int /*worker*/) {
        const cv::Range rows = band_of(band, lens.starts.rows);
        ids.clear(rows);
        for (const DrawCall& draw : draws) {
            for_each_triangle(
                code.vertices, draw, {0, clusters_of(draw).count()}, rows,
                [&, has_holes = draw.surface.has_holes()](const ClippedTriangle& clipped) {
                    has_holes ? ids.add(clipped, rows) : code.add_to_z_buffer(clipped, rows, ids);
                });
        }
    });
    pool.run(bands,
             [&](int band, int /*worker*/) { ids.write(band_of(band, lens.points.rows), writer); });
}

class VectorRenderer final : public Renderer {
public:
    void draw(DrawCall&& call, bool as_wireframe, const Target& target) override {
        if (as_wireframe) {
            target.draws.wireframes.push_back(std::move(call));
            return;
        }
        if (!target.draws.wireframes.empty()) {
            finish(target);  // This draw may cover them.
        }
        target.draws.add(std::move(call));
    }

    void finish(const Target& target) override {
        const auto& [samples, draws, threads] = target;
        if (draws.waiting().empty() && draws.wireframes.empty()) {
            return;
        }
        const ThreadPool pool = ThreadPool::of(threads);
        samples.allocate();
        tiles_.render(draws.waiting(), samples.layout, {&samples}, pool);
        blend_see_through(draws.waiting(), samples, pool);
        draw_wireframes(draws.wireframes, samples, pool);
        draws.mark_finished();
    }

    // A second picture brings in the samples, so that each further one does not repeat every draw.
    bool draw_picture(const Target& target, cv::Mat& picture) override {
        const auto& [samples, draws, threads] = target;
        const DrawRange all = draws.all();
        if (!samples.colors.empty() || !samples.inverse_depths.empty() ||
            std::exchange(draws.was_read, true) ||
            std::any_of(all.begin(), all.end(), [](const DrawCall& draw) {
                return draw.surface.blends && draw.surface.shader;
            })) {
            return false;
        }
        const ThreadPool pool = ThreadPool::of(threads);
        tiles_.render(all, samples.layout, {nullptr, &picture, samples.background}, pool);
        draw_wireframes(draws.wireframes, picture, pool);
        return true;
    }

    void draw_maps(const Target& target, const SamplePositions* lens,
                   const MapWriter& writer) override {
        const FrameLayout& layout = target.samples.layout;
        const ThreadPool pool = ThreadPool::of(target.threads);
        if (lens != nullptr) {
            lens_buffer_.use(*lens);
            draw_lens_maps(target.draws.all(), lens_buffer_, writer, pool);
        } else {
            tiles_.render(target.draws.all(), {layout.width, layout.height, SamplePattern::Center},
                          {nullptr, nullptr, 0, &writer}, pool);
        }
    }

private:
    TileRenderer tiles_;
    IrregularZBuffer lens_buffer_;
};

}  // namespace

std::unique_ptr<Renderer> make_renderer() {
    return vector_code() != nullptr ? std::make_unique<VectorRenderer>() : nullptr;
}

}  // namespace kernel

const kernel::PointCode* kernel::point_code() {
    return vector_code() != nullptr ? &vector_code()->points : nullptr;
}

std::string vector_target() {
    return kernel::vector_code() != nullptr ? kernel::vector_code()->name : "none";
}

}  // namespace rst
