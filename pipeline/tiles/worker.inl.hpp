// Takes one tile from its bins through visibility and fragments to an output.
#if defined(RST_WORKER_INL) == defined(RST_TOGGLE)
#ifdef RST_WORKER_INL
#undef RST_WORKER_INL
#else
#define RST_WORKER_INL
#endif

#include <memory>

#include "pipeline/bins/tile_entries.inl.hpp"
#include "pipeline/fragments/paint.inl.hpp"
#include "pipeline/outputs/canvas.inl.hpp"
#include "pipeline/outputs/map_writer.hpp"
#include "pipeline/outputs/picture.inl.hpp"
#include "pipeline/outputs/tile_maps.inl.hpp"
#include "pipeline/visibility/visibility.inl.hpp"

RST_BEGIN_LANES

template <int Samples>
class Worker final : public TileWorker {
public:
    void render(const Pass& pass, const TileJob& job) override {
        const cv::Rect& pixels = job.pixels;
        if (job.is_empty) {
            fill_background(pass.output, pixels);
            return;
        }
        for (int x = pixels.x / block_side * block_side; x < pixels.br().x; x += block_side) {
            render_block(pass, pixels & cv::Rect(x, pixels.y, block_side, block_side));
        }
    }

private:
    void render_block(const Pass& pass, const cv::Rect& pixels) {
        entries_.start_block(pass, pixels);
        const cv::Point end = pixels.br();
        for (int y = pixels.y; y < end.y; y += tile_height) {
            for (int x = pixels.x; x < end.x; x += tile_width) {
                render_tile(pass, {x, y, std::min(tile_width, end.x - x),
                                   std::min(tile_height, end.y - y)});
            }
        }
    }

    void render_tile(const Pass& pass, const cv::Rect& rect) {
        entries_.start_tile(pass, rect);
        if (pass.output.samples != nullptr) {
            draw_over_samples(pass, rect);
        } else if (entries_.empty()) {
            fill_background(pass.output, rect);
        } else if (pass.output.maps != nullptr) {
            write_maps(pass, rect);
        } else {
            draw_picture(pass, rect);
        }
    }

    // A picture with alpha leaves the background's colour out.
    static void fill_background(const Output& output, const cv::Rect& rect) {
        if (output.maps != nullptr) {
            TileMaps::write_background(rect, output.maps->wanted_maps);
        } else {
            fill_tile(output.picture->channels() == 3 ? output.background : 0, rect,
                      *output.picture);
        }
    }

    SampleCanvas<Samples> sample_canvas(Color* colors) const {
        return {visibility_.samples.owners, visibility_.fragments.slots.data(), colors};
    }

    void list_patches() {
        visibility_.fragments.list_patches(visibility_.begin(), visibility_.end(),
                                           visibility_.samples.owners);
    }

    // A packed vector costs more than a patch, in shuffles and in scattering its colours, so it
    // pays only where many patches share the tile's pixels. The dearer the shader, the sooner.
    template <class Canvas>
    void paint(const Pass& pass, const cv::Rect& rect, const Canvas& canvas) {
        Fragments<Samples>& fragments = visibility_.fragments;
        const auto visits = visibility_.end() - visibility_.begin();
        if (!pass.has_shaders && 2 * visits < (pass.has_textures ? 3 : 5) * tile_patches) {
            list_patches();
            painter_.paint_patches(fragments, visibility_.table, canvas);
        } else {
            fragments.pack(visibility_.begin(), visibility_.end(), visibility_.samples.owners);
            painter_.paint_packed(fragments, visibility_.table, rect.tl(), canvas);
        }
    }

    void resolve(const SampleCanvas<Samples>& canvas, const cv::Rect& rect, cv::Mat& picture) {
        picture.channels() == 3 ? canvas.resolve(pixels_.data())
                                : canvas.resolve_with_alpha(pixels_.data());
        write_tile(pixels_.data(), rect, picture);
    }

    void draw_picture(const Pass& pass, const cv::Rect& rect) {
        cv::Mat& picture = *pass.output.picture;
        const std::int32_t only = visibility_.run(pass, rect, entries_, nullptr, true);
        prefetch_tile(rect, picture);
        if (only != no_slot) {
            if (painter_.paint_all(visibility_.table, only, pixels_.data())) {
                fill_tile(pixels_[0], rect, picture);
            } else {
                write_tile(pixels_.data(), rect, picture);
            }
            return;
        }
        const Fragments<Samples>& fragments = visibility_.fragments;
        if constexpr (Samples <= 4) {
            if (picture.channels() == 3) {
                const SumCanvas<Samples> canvas(visibility_.samples.owners, fragments.slots.data(),
                                                pixels_.data(), pass.output.background);
                paint(pass, rect, canvas);
                canvas.resolve(pixels_.data());
                write_tile(pixels_.data(), rect, picture);
                return;
            }
        }
        const SampleCanvas<Samples> canvas = sample_canvas(colors_.data());
        canvas.clear(pass.output.background);
        paint(pass, rect, canvas);
        resolve(canvas, rect, picture);
    }

    // The depths go last, so that a tile whose shader threw is drawn right at the next try.
    void draw_over_samples(const Pass& pass, const cv::Rect& rect) {
        const int tile = pass.layout.tile_at(rect.x, rect.y);
        const SampleCanvas<Samples> canvas = sample_canvas(pass.output.samples->tile_colors(tile));
        if (!entries_.empty()) {
            float* const kept = pass.output.samples->tile_nearness(tile);
            visibility_.run(pass, rect, entries_, kept, false);
            paint(pass, rect, canvas);
            list_patches();
            keep_depths(pass.layout.pattern, kept);
        }
        if (pass.output.picture != nullptr) {
            resolve(canvas, rect, *pass.output.picture);
        }
    }

    void keep_depths(const SampleOffsets& pattern, float* kept) const {
        const Fragments<Samples>& fragments = visibility_.fragments;
        for (int rank = 0; rank < fragments.triangle_count; ++rank) {
            const ExactDepth depth(visibility_.table, fragments.slots[rank]);
            for (int i = fragments.starts[rank]; i < fragments.starts[rank + 1]; ++i) {
                const std::size_t patch = fragments.patches()[i].patch();
                for (int s = 0; s < Samples; ++s) {
                    const IntMask owned =
                        visibility_.samples.owners.owned(patch, s, fragments.slots[rank]);
                    store_where(for_floats(owned), depth.at(patch, pattern[s]),
                                kept + place_of(patch, s));
                }
            }
        }
    }

    void write_maps(const Pass& pass, const cv::Rect& rect) {
        if constexpr (Samples == 1) {
            const Maps& maps = pass.output.maps->wanted_maps;
            for (const cv::Mat* map : {&maps.depth, &maps.triangle_ids}) {
                if (map->data != nullptr) {
                    prefetch_tile(rect, *map);
                }
            }
            visibility_.run(pass, rect, entries_, nullptr, false);
            list_patches();
            maps_.write(visibility_.fragments, visibility_.table, visibility_.samples.owners, rect,
                        maps);
        }
    }

    TileEntries entries_;
    Painter painter_;
    Visibility<Samples> visibility_{painter_.shader};
    TileMaps maps_;
    alignas(64) std::array<Color, tile_pixels> pixels_{};
    alignas(64) std::array<Color, Samples * sample_stride> colors_{};
};

inline std::unique_ptr<TileWorker> make_worker(int samples_per_pixel) {
    switch (samples_per_pixel) {
    case 1:
        return std::make_unique<Worker<1>>();
    case 4:
        return std::make_unique<Worker<4>>();
    default:
        return std::make_unique<Worker<16>>();
    }
}

RST_END_LANES
#endif
