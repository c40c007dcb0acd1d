// For each sample of a tile, the slot of the nearest triangle so far.
#if defined(RST_OWNERS_INL) == defined(RST_TOGGLE)
#ifdef RST_OWNERS_INL
#undef RST_OWNERS_INL
#else
#define RST_OWNERS_INL
#endif

#include <array>
#include <cstdint>

#include "pipeline/visibility/patches.inl.hpp"
#include "pipeline/visibility/triangle_table.inl.hpp"

RST_BEGIN_LANES

// No triangle of this pass: the background, or what an earlier pass left.
constexpr std::int32_t no_slot = -1;

// Two samples of a pixel share a lane, the even one in its low half. With their depths, four
// samples then fit a cache of 32 KiB. A lone sample has the whole lane.
template <int Samples>
class Owners {
public:
    // Gives the slot all samples of the tile's first pixels.
    HWY_INLINE void fill(std::size_t pixels, std::int32_t slot) {
        const Int both = Samples == 1 ? ints(slot) : hn::BitCast(int_tag, shorts(slot));
        for (std::size_t first = 0; first < pairs * sample_stride; first += sample_stride) {
            HWY_UNROLL(4)
            for (std::size_t i = first; i < first + pixels; i += lanes) {
                store(both, &slots_[i]);
            }
        }
    }

    // Gives the slot the samples whose sign bit is clear.
    HWY_INLINE void give(std::size_t patch, std::int32_t slot,
                         const std::array<Float, Samples>& signs) {
        if constexpr (Samples == 1) {
            std::int32_t* const own = &slots_[place_of(patch, 0)];
            store(bits_of(where_negative(signs[0], from_bits(load(own)), from_bits(ints(slot)))),
                  own);
        } else {
            for (int s = 0; s < Samples; s += 2) {
                const Short both =
                    hn::OddEven(hn::BitCast(short_tag, signs[s + 1]),
                                hn::BitCast(short_tag, shift_right<16>(bits_of(signs[s]))));
                const Short pair = choose(both < shorts(0), pair_at(patch, s / 2), shorts(slot));
                store(hn::BitCast(int_tag, pair), &slots_[place_of(patch, s / 2)]);
            }
        }
    }

    HWY_INLINE std::int32_t at(std::size_t pixel, int s) const {
        return static_cast<std::int16_t>(slots_[s / 2 * sample_stride + pixel] >> s % 2 * 16);
    }

    // The pixels of the patch whose sample s the slot has.
    HWY_INLINE IntMask owned(std::size_t patch, int s, std::int32_t slot) const {
        const Int pair = load(&slots_[place_of(patch, s / 2)]);
        return (Samples == 1 ? pair : shift_right<16>(s % 2 == 0 ? shift_left<16>(pair) : pair)) ==
               ints(slot);
    }

    HWY_INLINE bool owns_any(std::size_t patch, std::int32_t slot) const {
        if constexpr (Samples == 1) {
            return !hn::AllFalse(int_tag, owned(patch, 0, slot));
        } else {
            auto any = pair_at(patch, 0) == shorts(slot);
            for (int i = 1; i < pairs; ++i) {
                any = hn::Or(any, pair_at(patch, i) == shorts(slot));
            }
            return !hn::AllFalse(short_tag, any);
        }
    }

    // How many of each pixel's samples the slot has.
    HWY_INLINE Int count(std::size_t patch, std::int32_t slot) const {
        if constexpr (Samples == 1) {
            return hn::IfThenElseZero(owned(patch, 0, slot), ints(1));
        } else {
            Short counts = shorts(0);
            for (int i = 0; i < pairs; ++i) {
                counts = counts - hn::VecFromMask(short_tag, pair_at(patch, i) == shorts(slot));
            }
            const Int both = hn::BitCast(int_tag, counts);
            return shift_right<16>(both + shift_left<16>(both));
        }
    }

private:
    static_assert(TriangleTable::capacity <= INT16_MAX);
    static constexpr int pairs = (Samples + 1) / 2;

    HWY_INLINE Short pair_at(std::size_t patch, int i) const {
        return hn::BitCast(short_tag, load(&slots_[place_of(patch, i)]));
    }

    std::array<std::int32_t, pairs * sample_stride> slots_;
};

RST_END_LANES
#endif
