// Drops the triangles that are wholly behind something that covers the tile.

template <int Samples>
class Occlusion {
public:
    void reset() { farthest_ = nothing_drawn; }
    bool tile_is_covered() const { return farthest_ > nothing_drawn; }

    // The group's triangles must have no holes.
    void add_occluders(const RasterSetup<Samples>& setup, const Corners& corners, int count,
                       const cv::Rect& rect) {
        for (int first = 0; first < count; first += lanes) {
            IntMask covers =
                load(&setup.bottom[first]) - load(&setup.top[first]) == ints(rect.height - 1);
            if (hn::AllFalse(int_tag, covers)) {
                continue;
            }
            for (int i = 0; i < 3; ++i) {
                Int limit = load(&setup.limit[i][0][first]);
                for (int s = 1; s < Samples; ++s) {
                    limit = larger(limit, load(&setup.limit[i][s][first]));
                }
                const Int least =
                    smaller(load(&setup.a[i][first]), ints(0)) * ints(rect.width - 1) +
                    smaller(load(&setup.b[i][first]), ints(0)) * ints(rect.height - 1);
                covers = hn::And(covers, least > limit);
            }
            const Float farthest = hn::IfThenElse(
                for_floats(covers), extreme<false>(setup, corners, first), floats(farthest_));
            farthest_ = std::max(farthest_, hn::GetLane(hn::MaxOfLanes(float_tag, farthest)));
        }
    }

    // Many triangles can cover the tile together. Mostly this stops at the first strip.
    void add_depths(const float* depth) {
        Float least = load(depth);
        for (int strip = 0; strip < tile_strips; ++strip) {
            const float* const first = depth + place_in_tile(strip * strip_width, 0);
            for (int s = 0; s < Samples; ++s) {
                for (int i = 0; i < strip_patches * lanes; i += lanes) {
                    least = smaller(least, load(first + s * sample_stride + i));
                }
                if (!hn::AllTrue(float_tag, least > floats(farthest_))) {
                    return;
                }
            }
        }
        farthest_ = hn::GetLane(hn::MinOfLanes(float_tag, least));
    }

    void drop_hidden(RasterSetup<Samples>& setup, const Corners& corners, int count) const {
        for (int first = 0; first < count && tile_is_covered(); first += lanes) {
            const IntMask hidden =
                for_ints(extreme<true>(setup, corners, first) < floats(farthest_));
            store(hn::IfThenElse(hidden, ints(-1), load(&setup.bottom[first])),
                  &setup.bottom[first]);
        }
    }

private:
    // The nearest or farthest value at any sample of the box. Rounding never reverses an order, so
    // the depth test's own formula at the box's corners bounds it exactly.
    template <bool Nearest>
    static HWY_INLINE Float extreme(const RasterSetup<Samples>& setup, const Corners& corners,
                                    int first) {
        const auto pick = [](Float p, Float q)
                              HWY_ATTR { return Nearest ? larger(p, q) : smaller(p, q); };
        const auto change = [&](const auto& slope, const auto& low, const auto& high,
                                const auto& anchor) HWY_ATTR {
            return pick(
                load(&slope[first]) * (to_float(load(&low[first])) - load(&anchor[first])),
                load(&slope[first]) * (to_float(load(&high[first])) - load(&anchor[first])));
        };
        Float offset = load(&setup.nearness_offset[0][first]);
        for (int s = 1; s < Samples; ++s) {
            offset = pick(offset, load(&setup.nearness_offset[s][first]));
        }
        return load(&setup.nearness.at_anchor[first]) +
               change(setup.nearness.per_y, setup.top, setup.bottom, corners.anchor_y) +
               change(setup.nearness.per_x, setup.left, setup.right, corners.anchor_x) + offset;
    }

    float farthest_ = nothing_drawn;  // No sample of the tile will end up farther than this.
};
