// Takes one tile from its bins through visibility and fragments to an output.
#if defined(RST_WORKER_INL) == defined(RST_TOGGLE)
#ifdef RST_WORKER_INL
#undef RST_WORKER_INL
#else
#define RST_WORKER_INL
#endif

#include <memory>

#include "pipeline/bins/tile_entries.hpp"
#include "pipeline/fragments/paint.inl.hpp"
#include "pipeline/outputs/canvas.inl.hpp"
#include "pipeline/outputs/picture.inl.hpp"
#include "pipeline/outputs/ray_planes.inl.hpp"
#include "pipeline/visibility/visibility.inl.hpp"

RST_BEGIN_LANES

template <int Samples>
class Worker final : public TileWorker {
public:
    void render(const Pass& pass, int tile, cv::Rect rect) override {
        const cv::Rect part(rect.x % tile_width, rect.y % tile_height, rect.width, rect.height);
        const std::vector<BinEntry>& entries = entries_.collect(pass.stores, tile, part);
        if (pass.output.maps != nullptr) {
            write_maps(pass, rect, entries);
        } else if (pass.output.samples != nullptr) {
            draw_over_samples(pass, tile, rect, entries);
        } else if (entries.empty()) {
            cv::Mat& picture = *pass.output.picture;
            fill_tile(picture.channels() == 3 ? pass.output.background : 0, rect, picture);
        } else {
            draw_picture(pass, rect, entries);
        }
    }

private:
    SampleCanvas<Samples> sample_canvas(Color* colors) const {
        return {visibility_.samples, visibility_.fragments.slots.data(), colors};
    }

    void resolve(const SampleCanvas<Samples>& canvas, cv::Rect rect, cv::Mat& picture) {
        picture.channels() == 3 ? canvas.resolve(pixels_.data())
                                : canvas.resolve_with_alpha(pixels_.data());
        write_tile(pixels_.data(), rect, picture);
    }

    void draw_picture(const Pass& pass, cv::Rect rect, const std::vector<BinEntry>& entries) {
        cv::Mat& picture = *pass.output.picture;
        prefetch_tile(rect, picture);
        const std::int32_t only = visibility_.run(pass, rect, entries, nullptr, true);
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
                const SumCanvas<Samples> canvas(visibility_.samples, fragments.slots.data(),
                                                pixels_.data(), pass.output.background);
                painter_.paint(fragments, visibility_.table, rect.tl(), canvas);
                canvas.resolve(pixels_.data());
                write_tile(pixels_.data(), rect, picture);
                return;
            }
        }
        const SampleCanvas<Samples> canvas = sample_canvas(colors_.data());
        canvas.clear(pass.output.background);
        painter_.paint(fragments, visibility_.table, rect.tl(), canvas);
        resolve(canvas, rect, picture);
    }

    // The depths go last, so that a tile whose shader threw is drawn right at the next try.
    void draw_over_samples(const Pass& pass, int tile, cv::Rect rect,
                           const std::vector<BinEntry>& entries) {
        const SampleCanvas<Samples> canvas = sample_canvas(pass.output.samples->tile_colors(tile));
        if (!entries.empty()) {
            float* const kept = pass.output.samples->tile_nearness(tile);
            visibility_.run(pass, rect, entries, kept, false);
            painter_.paint(visibility_.fragments, visibility_.table, rect.tl(), canvas);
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
            for (int i = fragments.first_patch[rank]; i < fragments.first_patch[rank + 1]; ++i) {
                const std::size_t patch = fragments.patches[i].patch();
                for (int s = 0; s < Samples; ++s) {
                    const IntMask owned = load(&visibility_.samples.owner[place_of(patch, s)]) ==
                                          ints(fragments.slots[rank]);
                    store_where(for_floats(owned), depth.at(patch, pattern[s]),
                                kept + place_of(patch, s));
                }
            }
        }
    }

    void write_maps(const Pass& pass, cv::Rect rect, const std::vector<BinEntry>& entries) {
        if constexpr (Samples == 1) {
            const MapWriter& maps = *pass.output.maps;
            maps.write_background(rect);
            if (entries.empty()) {
                return;
            }
            visibility_.run(pass, rect, entries, nullptr, false);
            const Fragments<1>& fragments = visibility_.fragments;
            TriangleGroup& group = painter_.shader.group;
            for_each_group(fragments, visibility_.table, [&](int first, int count) HWY_ATTR {
                visibility_.table.identify(count, &fragments.slots[first], group);
                if (maps.needs_planes()) {
                    set_ray_planes(group, maps.needs_shares(), planes_);
                }
                const std::int32_t* const packed =
                    &fragments.packed[fragments.first_fragment[first]];
                maps.write(
                    *group.draw, group.triangle.data(), planes_,
                    fragments.first_fragment[first + count] - fragments.first_fragment[first],
                    [=](int i) {
                        const int word = packed[i];
                        return MapWriter::Hit{
                            rect.x + ((word >> 5 & 28) | (word & 3)), rect.y + (word >> 2 & 31),
                            static_cast<std::size_t>((word >> rank_shift) - first)};
                    });
            });
        }
    }

    TileEntries entries_;
    Painter painter_;
    Visibility<Samples> visibility_{painter_.shader};
    GroupPlanes planes_{};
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
