// Shades what shows in a tile, once, and hands it to a tile buffer.

// Calls visit(first, count) for the triangles that show, in groups, each of one draw.
template <int Samples, class Visitor>
HWY_INLINE void for_each_group(const Fragments<Samples>& fragments, const TriangleTable& table,
                               const Visitor& visit) {
    const std::int32_t* const draws = table.at(TriangleTable::Draw, 0);
    const std::int32_t* const indices = fragments.indices.data();
    for (int first = 0, end = 0; first < fragments.triangle_count; first = end) {
        const int most = std::min(first + group_size, fragments.triangle_count);
        for (end = first + 1; end < most && draws[indices[end]] == draws[indices[first]];) {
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

class TileShader {
public:
    GroupShader shader{};

    // From the list of stamps. No draw may have a user's shader, which takes only real fragments.
    template <int Samples, class TileBuffer>
    HWY_NOINLINE void paint_stamps(const Fragments<Samples>& fragments, const TriangleTable& table,
                                   const TileBuffer buffer) {
        for_each_group(fragments, table, [&](int first, int count) HWY_ATTR {
            set_up(table, &fragments.indices[first], count);
            const int end = fragments.starts[first + count];
            for (int at = fragments.starts[first]; at < end; at += run_vectors) {
                const VisibleStamps stamps{fragments.packed() + at};
                const int run = std::min(end - at, run_vectors);
                shade_stamps(stamps, run, first);
                for (int i = 0; i < run; ++i) {
                    buffer.paint_stamp(stamps[i], load(shader.fields_of(i)));
                }
            }
        });
    }

    template <int Samples, class TileBuffer>
    HWY_NOINLINE void paint_packed(const Fragments<Samples>& fragments, const TriangleTable& table,
                                   cv::Point origin, const TileBuffer buffer) {
        for_each_group(fragments, table, [&](int first, int count) HWY_ATTR {
            set_up(table, &fragments.indices[first], count);
            const int end = fragments.starts[first + count];
            for (int at = fragments.starts[first]; at < end; at += run_vectors * lanes) {
                const int run = std::min(end - at, run_vectors * lanes);
                shade_packed(fragments.packed() + at, run, first, origin);
                buffer.paint_fragments(fragments.packed() + at, shader.fields.data(), run);
            }
        });
    }

    // Every pixel of the tile by one triangle, whose shader is not the user's. Returns whether it
    // is all one colour, and then sets only the first.
    bool paint_all(const TriangleTable& table, std::int32_t index, Color* pixels) {
        const std::array<std::int32_t, lanes + 1> indices{index};
        set_up(table, indices.data(), 1);
        if (is_flat_) {
            store(fields_to_bytes(words(flat_fields_[0])) | words(opaque), pixels);
            return true;
        }
        for (int at = 0; at < tile_stamps; at += run_vectors) {
            shade_whole_stamps(at);
            for (int i = 0; i < run_vectors; ++i, pixels += lanes) {
                store(fields_to_bytes(load(shader.fields_of(i))) | words(opaque), pixels);
            }
        }
        return false;
    }

private:
    HWY_NOINLINE void set_up(const TriangleTable& table, const std::int32_t* indices, int count) {
        const DrawCall& draw = table.draw(indices[0]);
        is_flat_ = GroupShader::is_plain(draw);
        if (is_flat_ && draw.surface.colors == nullptr) {
            shader.group.draw = &draw;
            for (int first = 0; first < count; first += lanes) {
                store(to_fields(GroupShader::own_color(draw)), &flat_fields_[first]);
            }
            return;
        }
        table.fill(count, indices, shader.group);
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

    HWY_NOINLINE void shade_stamps(VisibleStamps stamps, int count, int first_visible) {
        if (is_flat_) {
            for (int i = 0; i < count; ++i) {
                store(words(flat_fields_[stamps[i].index() - first_visible]), shader.fields_of(i));
            }
            return;
        }
        const auto picks = [=](int i)
                               HWY_ATTR { return PickOne{stamps[i].index() - first_visible}; };
        for (int i = 0; i < count; ++i) {
            shader.weights[i] =
                weights_at(shader.group, picks(i), float_pixels.x(stamps[i].stamp()),
                           float_pixels.y(stamps[i].stamp()));
        }
        shader.shade(count * lanes, picks);
    }

    HWY_NOINLINE void shade_whole_stamps(int first) {
        const auto picks = [](int /*vector*/) HWY_ATTR { return PickOne{0}; };
        for (int i = 0; i < run_vectors; ++i) {
            shader.weights[i] = weights_at(shader.group, picks(i), float_pixels.x(first + i),
                                           float_pixels.y(first + i));
        }
        shader.shade(run_vectors * lanes, picks);
    }

    // Every triangle that shows has a fragment, so a vector of them spans no more than it has
    // lanes.
    HWY_NOINLINE void shade_packed(const std::int32_t* packed, int count, int first_visible,
                                   cv::Point origin) {
        const auto picks = [=](int i) HWY_ATTR {
            const std::int32_t* const own = packed + std::size_t{lanes} * i;
            const int visible_index = *own >> visible_index_shift;
            return PickNear{static_cast<std::size_t>(visible_index - first_visible),
                            (shift_right<visible_index_shift>(load(own)) - ints(visible_index)) &
                                ints(lanes - 1)};
        };
        if (is_flat_) {
            for (int i = 0; i * lanes < count; ++i) {
                store(picks(i)(flat_fields_), shader.fields_of(i));
            }
            return;
        }
        const bool is_users = static_cast<bool>(shader.group.draw->surface.shader);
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
