// The plain loop's inside test and depth test, a stamp at a time.
//
// It compares planes, which are quick and nearly right. Where two are closer than their errors, the
// plain loop's own formula decides. So the winner is always the plain loop's, in any order of
// drawing.

template <int Samples>
struct DepthTest {
    const RasterSetup<Samples>& setup;
    const TriangleTable& table;
    const SampleOffsets& pattern;
    TileSamples<Samples>& samples;
    const GroupShader* holes;  // Set up for the group, if it has any.
    int first_index;
    float doubt;  // Planes that are this close may be the wrong way round.

    // Marks the stamps in which a sample passed. Listing them here would put a store at a place
    // that the last test decides, which holds up the next one.
    template <bool Holes>
    HWY_NOINLINE void run(StampList<Samples>& stamps) const {
        const DepthTest test = *this;      // So that the compiler knows that stores leave it alone.
        PerTriangle<std::int32_t> labels;  // A vector is filled fastest from memory.
        for (int first = 0; first < group_size; first += lanes) {
            store(samples.visible.label_of(lane_numbers() + ints(first_index + first)),
                  &labels[first]);
        }
        for (std::size_t i = 0, count = stamps.size(); i < count; ++i) {
            stamps.mark(i, test.template test_stamp<Holes, false>(stamps[i], labels, *this));
        }
    }

private:
    // The rare stamp with a close call is done again here, which leaves the registers to the rest.
    template <bool Holes>
    HWY_NOINLINE void test_closely(TriangleStamp entry,
                                   const PerTriangle<std::int32_t>& labels) const {
        test_stamp<Holes, true>(entry, labels, *this);
    }

    template <bool Holes, bool Closely>
    HWY_INLINE bool test_stamp(TriangleStamp entry, const PerTriangle<std::int32_t>& labels,
                               const DepthTest& original) const {
        const std::size_t place = entry.index();
        const std::size_t stamp = entry.stamp();
        const std::array<Int, 3> edges = setup.edges_on(place, stamp);
        const Float x = float_pixels.x(stamp);
        const Float y = float_pixels.y(stamp);
        std::array<IntMask, Samples> solid;
        if constexpr (Holes) {
            const PickOne pick{place};
            const DrawCall& draw = *holes->group.draw;
            const Alpha alpha(draw, holes->varyings, pick, weights_at(holes->group, pick, x, y));
            for (int s = 0; s < Samples; ++s) {
                solid[s] =
                    alpha.margin(s, Samples, int_pixels.x(stamp) + ints(table.origin().x),
                                 int_pixels.y(stamp) + ints(table.origin().y),
                                 draw.first_triangle + holes->group.triangle[place]) > ints(-1);
            }
        }
        const Float at_pixel =
            multiply_add(floats(setup.per_x[place]), x, floats(setup.per_y[place]) * y);

        // A margin has no sign where the sample is inside and nearer.
        std::array<Float, Samples> inverse_depth, nearest, margins;
        for (int s = 0; s < Samples; ++s) {
            const Inside inside = setup.inside(edges, place, s);
            inverse_depth[s] = at_pixel + floats(setup.at_sample[s][place]);
            if constexpr (Holes) {
                inverse_depth[s] =
                    choose(for_floats(solid[s]), inverse_depth[s], floats(-HUGE_VALF));
            }
            const Float stored = load(&samples.inverse_depth[place_of(stamp, s)]);
            nearest[s] = inside.raise(stored, inverse_depth[s]);
            margins[s] = inside.difference(inverse_depth[s], stored);
        }
        if constexpr (Closely) {
            std::array<IntMask, Samples> close;
            std::array<FloatMask, Samples> passes;
            for (int s = 0; s < Samples; ++s) {
                close[s] = for_ints(magnitude(margins[s]) <= floats(doubt));
                passes[s] = margins[s] >= floats(-doubt);
            }
            const auto index = static_cast<std::int32_t>(first_index + place);
            settle<Samples>(table, samples, pattern, index, stamp, close, passes);
            for (int s = 0; s < Samples; ++s) {
                store_where(passes[s], inverse_depth[s],
                            &samples.inverse_depth[place_of(stamp, s)]);
                margins[s] = choose(passes[s], floats(1), floats(-1));
            }
        } else if (HWY_UNLIKELY(any_may_be_close(leading_bits(margins)))) {
            original.template test_closely<Holes>(entry, labels);
            return true;
        } else {
            for (int s = 0; s < Samples; ++s) {
                // The next triangle mostly reads this at once, and would wait for a masked store.
                store(nearest[s], &samples.inverse_depth[place_of(stamp, s)]);
            }
        }
        samples.visible.give(stamp, ints(labels[place]), margins);
        return any_is_positive(leading_bits(margins));
    }

    // Without their signs, floats and their leading bits compare as integers do.
    template <class Lanes, std::size_t Count>
    HWY_INLINE bool any_may_be_close(const std::array<Lanes, Count>& margins) const {
        const hn::DFromV<Lanes> tag;
        Lanes least = hn::AndNot(hn::SignBit(tag), margins[0]);
        for (std::size_t i = 1; i < Count; ++i) {
            least = smaller(least, hn::AndNot(hn::SignBit(tag), margins[i]));
        }
        using Lane = hn::TFromV<Lanes>;
        const std::int32_t most = hn::GetLane(bits_of(floats(doubt))) >> (32 - 8 * sizeof(Lane));
        return !hn::AllTrue(tag, least > hn::Set(tag, static_cast<Lane>(most)));
    }

    template <class Lanes, std::size_t Count>
    static HWY_INLINE bool any_is_positive(const std::array<Lanes, Count>& margins) {
        const hn::DFromV<Lanes> tag;
        auto all = margins[0] < hn::Zero(tag);
        for (std::size_t i = 1; i < Count; ++i) {
            all = hn::And(all, margins[i] < hn::Zero(tag));
        }
        return !hn::AllTrue(tag, all);
    }
};
