// Shades what shows in a tile, once, and hands it to a canvas.
#if defined(RST_PAINT_INL) == defined(RST_TOGGLE)
#ifdef RST_PAINT_INL
#undef RST_PAINT_INL
#else
#define RST_PAINT_INL
#endif

#include <algorithm>
#include <array>

#include "pipeline/fragments/fragments.inl.hpp"
#include "pipeline/fragments/shading.inl.hpp"
#include "pipeline/fragments/weights.inl.hpp"
#include "pipeline/visibility/triangle_table.inl.hpp"

RST_BEGIN_LANES

// Calls visit(first, count) for the ranks in groups, each of one draw.
template <int Samples, class Visitor>
HWY_INLINE void for_each_group(const Fragments<Samples>& fragments, const TriangleTable& table,
                               const Visitor& visit) {
    const std::int32_t* const draws = table.at(TriangleTable::Draw, 0);
    const std::int32_t* const slots = fragments.slots.data();
    for (int first = 0, end = 0; first < fragments.triangle_count; first = end) {
        const int most = std::min(first + group_size, fragments.triangle_count);
        for (end = first + 1; end < most && draws[slots[end]] == draws[slots[first]];) {
            ++end;
        }
        visit(first, end - first);
    }
}

// The column and row of places in a tile.
HWY_INLINE Int column_of(Int packed) {
    static_assert(strip_width == 4 && tile_height == 32);
    return (shift_right<5>(packed) & ints(tile_width - strip_width)) |
           (packed & ints(strip_width - 1));
}
HWY_INLINE Int row_of(Int packed) {
    return shift_right<2>(packed) & ints(tile_height - 1);
}

class Painter {
public:
    GroupShader shader{};

    // From the list of patches. No draw may have a user's shader, which takes only real fragments.
    template <int Samples, class Canvas>
    HWY_NOINLINE void paint_patches(const Fragments<Samples>& fragments, const TriangleTable& table,
                                    const Canvas canvas) {
        for_each_group(fragments, table, [&](int first, int count) HWY_ATTR {
            set_up(table, &fragments.slots[first], count);
            const int end = fragments.starts[first + count];
            for (int at = fragments.starts[first]; at < end; at += run_vectors) {
                const PatchList patches{fragments.packed() + at};
                const int run = std::min(end - at, run_vectors);
                shade_patches(patches, run, first);
                for (int i = 0; i < run; ++i) {
                    canvas.paint_patch(patches[i], load(shader.fields_of(i)));
                }
            }
        });
    }

    template <int Samples, class Canvas>
    HWY_NOINLINE void paint_packed(const Fragments<Samples>& fragments, const TriangleTable& table,
                                   cv::Point origin, const Canvas canvas) {
        for_each_group(fragments, table, [&](int first, int count) HWY_ATTR {
            set_up(table, &fragments.slots[first], count);
            const int end = fragments.starts[first + count];
            for (int at = fragments.starts[first]; at < end; at += run_vectors * lanes) {
                const int run = std::min(end - at, run_vectors * lanes);
                shade_packed(fragments.packed() + at, run, first, origin);
                canvas.paint_fragments(fragments.packed() + at, shader.fields.data(), run);
            }
        });
    }

    // Every pixel of the tile by one triangle, whose shader is not the user's. Returns whether it
    // is all one colour, and then sets only the first.
    bool paint_all(const TriangleTable& table, std::int32_t slot, Color* pixels) {
        const std::array<std::int32_t, lanes + 1> slots{slot};
        set_up(table, slots.data(), 1);
        if (is_flat_) {
            store(fields_to_bytes(words(flat_fields_[0])) | words(opaque), pixels);
            return true;
        }
        for (int at = 0; at < tile_patches; at += run_vectors) {
            shade_whole_patches(at);
            for (int i = 0; i < run_vectors; ++i, pixels += lanes) {
                store(fields_to_bytes(load(shader.fields_of(i))) | words(opaque), pixels);
            }
        }
        return false;
    }

private:
    HWY_NOINLINE void set_up(const TriangleTable& table, const std::int32_t* slots, int count) {
        const DrawCall& draw = table.draw(slots[0]);
        is_flat_ = GroupShader::is_plain(draw);
        if (is_flat_ && draw.colors == nullptr) {
            shader.group.draw = &draw;
            for (int first = 0; first < count; first += lanes) {
                store(to_fields(GroupShader::own_color(draw)), &flat_fields_[first]);
            }
            return;
        }
        table.fill(count, slots, shader.group);
        shader.varyings.set(shader.group);
        for (int first = 0; first < count && is_flat_; first += lanes) {
            Vector rgb;
            for (int i = 0; i < 3; ++i) {
                const Varying& channel = shader.varyings.color[i];
                rgb[i] = load(&channel.least[first]);
                const IntMask varies = for_ints(rgb[i] < load(&channel.most[first]));
                is_flat_ &=
                    hn::AllFalse(int_tag, hn::And(varies, lane_numbers() < ints(count - first)));
            }
            store(to_fields(rgb), &flat_fields_[first]);
        }
    }

    HWY_NOINLINE void shade_patches(PatchList patches, int count, int first_rank) {
        if (is_flat_) {
            for (int i = 0; i < count; ++i) {
                store(words(flat_fields_[patches[i].slot() - first_rank]), shader.fields_of(i));
            }
            return;
        }
        const auto picks = [=](int i) HWY_ATTR { return PickOne{patches[i].slot() - first_rank}; };
        for (int i = 0; i < count; ++i) {
            shader.weights[i] =
                weights_at(shader.group, picks(i), float_pixels.x(patches[i].patch()),
                           float_pixels.y(patches[i].patch()));
        }
        shader.shade(count * lanes, picks);
    }

    HWY_NOINLINE void shade_whole_patches(int first) {
        const auto picks = [](int /*vector*/) HWY_ATTR { return PickOne{0}; };
        for (int i = 0; i < run_vectors; ++i) {
            shader.weights[i] = weights_at(shader.group, picks(i), float_pixels.x(first + i),
                                           float_pixels.y(first + i));
        }
        shader.shade(run_vectors * lanes, picks);
    }

    // Every rank has a fragment, so a vector of them spans fewer ranks than it has lanes.
    HWY_NOINLINE void shade_packed(const std::int32_t* packed, int count, int first_rank,
                                   cv::Point origin) {
        const auto picks = [=](int i) HWY_ATTR {
            const std::int32_t* const own = packed + std::size_t{lanes} * i;
            const int rank = *own >> rank_shift;
            return PickNear{static_cast<std::size_t>(rank - first_rank),
                            (shift_right<rank_shift>(load(own)) - ints(rank)) & ints(lanes - 1)};
        };
        if (is_flat_) {
            for (int i = 0; i * lanes < count; ++i) {
                store(picks(i)(flat_fields_), shader.fields_of(i));
            }
            return;
        }
        const bool is_users = static_cast<bool>(shader.group.draw->shader);
        for (int i = 0, at = 0; at < count; ++i, at += lanes) {
            const Int x = column_of(load(packed + at));
            const Int y = row_of(load(packed + at));
            shader.weights[i] = weights_at(shader.group, picks(i), to_float(x), to_float(y));
            if (is_users) {
                store(x + ints(origin.x), &shader.user.pixel[0][at]);
                store(y + ints(origin.y), &shader.user.pixel[1][at]);
                store(picks(i)(shader.group.triangle), &shader.user.triangle[at]);
            }
        }
        shader.shade(count, picks);
    }

    bool is_flat_ = false;  // Whether each triangle of the group is one colour all over.
    Column<std::uint32_t> flat_fields_{};
};

RST_END_LANES
#endif
