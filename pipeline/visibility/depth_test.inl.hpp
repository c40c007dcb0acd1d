// The plain loop's inside test and depth test, a patch at a time.
//
// It compares planes, which are quick and nearly right. Where two are closer than their errors, the
// plain loop's own formula decides. So the winner is always the plain loop's, in any order of
// drawing.
#if defined(RST_DEPTH_TEST_INL) == defined(RST_TOGGLE)
#ifdef RST_DEPTH_TEST_INL
#undef RST_DEPTH_TEST_INL
#else
#define RST_DEPTH_TEST_INL
#endif

#include <array>

#include "pipeline/fragments/shading.inl.hpp"
#include "pipeline/fragments/weights.inl.hpp"
#include "pipeline/visibility/exact_depth.inl.hpp"
#include "pipeline/visibility/spans.inl.hpp"

RST_BEGIN_LANES

template <int Samples>
struct DepthTest {
    const RasterSetup<Samples>& setup;
    const TriangleTable& table;
    const SampleOffsets& pattern;
    TileSamples<Samples>& samples;
    const GroupShader* holes;  // Set up for the group, if it has any.
    int first_slot;
    float doubt;  // Planes that are this close may be the wrong way round.

    // Marks the visits in which a sample passed. Listing them here would put a store at a place
    // that the last test decides, which holds up the next one.
    template <bool Holes>
    HWY_NOINLINE void run(VisitList<Samples>& visits) const {
        const DepthTest test = *this;  // So that the compiler knows that stores leave it alone.
        for (std::size_t i = 0, count = visits.size(); i < count; ++i) {
            visits.mark(i, test.template test_patch<Holes, false>(visits[i], *this));
        }
    }

private:
    // The rare patch with a close call is done again here, which leaves the registers to the rest.
    template <bool Holes>
    HWY_NOINLINE void test_closely(Visit visit) const {
        test_patch<Holes, true>(visit, *this);
    }

    template <bool Holes, bool Closely>
    HWY_INLINE bool test_patch(Visit visit, const DepthTest& original) const {
        const std::size_t place = visit.slot();
        const std::size_t patch = visit.patch();
        std::array<Int, 3> edges;
        for (int i = 0; i < 3; ++i) {
            edges[i] = ints(setup.a[i][place]) * int_pixels.x(patch) +
                       ints(setup.b[i][place]) * int_pixels.y(patch);
        }
        const Float x = float_pixels.x(patch);
        const Float y = float_pixels.y(patch);
        std::array<IntMask, Samples> solid;
        if constexpr (Holes) {
            const PickOne pick{place};
            const DrawCall& draw = *holes->group.draw;
            const Alpha alpha(draw, holes->varyings, pick, weights_at(holes->group, pick, x, y));
            for (int s = 0; s < Samples; ++s) {
                solid[s] =
                    alpha.margin(s, Samples, int_pixels.x(patch) + ints(table.origin().x),
                                 int_pixels.y(patch) + ints(table.origin().y),
                                 draw.first_triangle + holes->group.triangle[place]) > ints(-1);
            }
        }
        const Float at_pixel =
            multiply_add(floats(setup.per_x[place]), x, floats(setup.per_y[place]) * y);

        // A margin is negative where the sample is inside, and nearer or nearly so. As integers,
        // the negative floats that are closest to zero are the least.
        Int closest = ints(0);
        std::array<Float, Samples> nearness, margins;
        for (int s = 0; s < Samples; ++s) {
            IntMask inside = edges[0] > ints(setup.limit[0][s][place]);
            inside = and_greater(inside, edges[1], ints(setup.limit[1][s][place]));
            inside = and_greater(inside, edges[2], ints(setup.limit[2][s][place]));
            if constexpr (Holes) {
                inside = hn::And(inside, solid[s]);
            }
            nearness[s] = at_pixel + floats(setup.at_sample[s][place]);
            const Float lead = nearness[s] - load(&samples.nearness[place_of(patch, s)]);
            margins[s] = hn::IfThenElseZero(for_floats(inside), floats(-doubt) - lead);
            closest = s == 0 ? bits_of(margins[s]) : smaller(closest, bits_of(margins[s]));
        }
        const Int close_call = bits_of(floats(-2 * doubt)) + ints(1);
        const auto slot = static_cast<std::int32_t>(first_slot + place);
        if constexpr (Closely) {
            std::array<IntMask, Samples> close;
            std::array<FloatMask, Samples> passes;
            for (int s = 0; s < Samples; ++s) {
                close[s] = bits_of(margins[s]) < close_call;
                passes[s] = for_floats(bits_of(margins[s]) < ints(0));
            }
            settle<Samples>(table, samples, pattern, slot, patch, close, passes);
            for (int s = 0; s < Samples; ++s) {
                margins[s] = hn::VecFromMask(float_tag, passes[s]);
            }
        } else if (HWY_UNLIKELY(!hn::AllFalse(int_tag, closest < close_call))) {
            original.template test_closely<Holes>(visit);
            return true;
        }
        for (int s = 0; s < Samples; ++s) {
            // The next triangle mostly reads this at once, and would wait for a masked store.
            float* const stored = &samples.nearness[place_of(patch, s)];
            store(where_negative(margins[s], nearness[s], load(stored)), stored);
        }
        samples.owners.give(patch, slot, margins);
        return !hn::AllFalse(int_tag, closest < ints(0));
    }
};

RST_END_LANES
#endif
