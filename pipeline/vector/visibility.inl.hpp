// The first pass over a tile: the plain loop's inside test and depth test, a patch at a time.

enum class Shown { Anything, OneTriangleAllOver };

template <int Samples>
class VisibilityPass {
public:
    // `kept` is the tile's part of the depth buffer; or null for a blank one that is not wanted
    // afterwards.
    Shown run(const Tile& tile, float* kept, FragmentList<Samples>& fragments) {
        fragments.clear();
        occlusion_.reset();
        float* const depth = kept != nullptr ? kept : own_depth_.data();
        const auto total = static_cast<int>(tile.entries.size());
        for (int first = 0; first < total; first += group_size) {
            if (first > 0) {
                occlusion_.add_depths(depth);
            }
            const bool any_holes = set_up_group(tile, first, std::min(group_size, total - first));
            if (kept == nullptr && total <= group_size && is_one_triangle_all_over()) {
                take_every_sample(fragments);
                return Shown::OneTriangleAllOver;
            }
            if (kept == nullptr && first == 0) {
                clear_own_depth();
            }
            Fragment<Samples>* const out = fragments.make_room();
            fragments.set_end(any_holes          ? rasterize<true, false>(first, depth, out)
                              : tile.is_reversed ? rasterize<false, true>(first, depth, out)
                                                 : rasterize<false, false>(first, depth, out));
        }
        fragments.keep_visible();
        return Shown::Anything;
    }

private:
    // Returns whether a texture cuts holes in any of the triangles.
    bool set_up_group(const Tile& tile, int first, int count) {
        const BinEntry* entries = &tile.entries[first];
        const bool any_holes =
            tile.batch.has_holes && std::any_of(entries, entries + count, [&](BinEntry entry) {
                return has_holes(tile.batch.draws[entry.draw].call->texture);
            });
        corners_.set(tile, entries, count);
        setup_.set(corners_, count, tile);
        if (any_holes) {
            shading_.set(corners_, entries, count, tile);
        } else {
            occlusion_.add_occluders(setup_, corners_, count, tile.rect);
        }
        occlusion_.drop_hidden(setup_, corners_, count);
        visits_.set(setup_, count);
        return any_holes;
    }

    bool is_one_triangle_all_over() const {
        return occlusion_.tile_is_covered() &&
               Visit{*visits_.begin()}.triangle() == Visit{visits_.end()[-1]}.triangle();
    }

    void take_every_sample(FragmentList<Samples>& fragments) const {
        fragments.set_end(
            std::transform(visits_.begin(), visits_.end(), fragments.make_room(),
                           [](std::uint32_t number) HWY_ATTR {
                               return Fragment<Samples>{Coverage<Samples>::full(), {number}};
                           }));
    }

    void clear_own_depth() {
        for (std::size_t i = 0; i < own_depth_.size(); i += lanes) {
            store(floats(nothing_drawn), &own_depth_[i]);
        }
    }

    template <bool Holes, bool Reversed>
    HWY_NOINLINE Fragment<Samples>* rasterize(std::uint32_t first_entry, float* depth,
                                              Fragment<Samples>* out) const {
        for (const std::uint32_t number : visits_) {
            const Coverage<Samples> passed = test_patch<Holes, Reversed>({number}, depth);
            *out = {passed, {first_entry * tile_patches + number}};
            out += passed.any() ? 1 : 0;
        }
        return out;
    }

    template <bool Holes, bool Reversed>
    HWY_INLINE Coverage<Samples> test_patch(Visit visit, float* depth) const {
        const std::size_t slot = visit.triangle();
        std::array<Int, 3> edges;
        for (int i = 0; i < 3; ++i) {
            edges[i] = ints(setup_.a[i][slot]) * int_pixels.x(visit.patch()) +
                       ints(setup_.b[i][slot]) * int_pixels.y(visit.patch());
        }
        const Float x = corners_.patch_x(visit);
        const Float y = corners_.patch_y(visit);
        const Float at_center = value_at(setup_.nearness[slot], x, y);
        if (Holes && has_holes(shading_.draw(slot).texture)) {
            // A pixel in a hole is put outside the first edge.
            const Int alpha = alpha_margin(*shading_.draw(slot).texture, shading_.varyings(slot),
                                           shading_.weights(slot), x, y);
            edges[0] = hn::IfThenElse(alpha < ints(0), ints(INT32_MIN), edges[0]);
        }

        Coverage<Samples> passed;
        for (int s = 0; s < Samples; ++s) {
            const IntMask inside = hn::And(hn::And(edges[0] > ints(setup_.limit[0][s][slot]),
                                                   edges[1] > ints(setup_.limit[1][s][slot])),
                                           edges[2] > ints(setup_.limit[2][s][slot]));
            float* const stored = depth + s * sample_stride + visit.patch() * lanes;
            const Float nearness = at_center + floats(setup_.nearness_offset[s][slot]);
            const FloatMask passes = hn::And(
                for_floats(inside), Reversed ? nearness >= load(stored) : nearness > load(stored));
            store(hn::IfThenElse(passes, nearness, load(stored)), stored);
            passed.add(s, passes);
        }
        return passed;
    }

    Corners corners_;
    RasterSetup<Samples> setup_{};
    VisitList<Samples> visits_;
    ShadeSetup shading_;
    alignas(64) std::array<float, Samples * sample_stride> own_depth_{};
    Occlusion<Samples> occlusion_;
};
