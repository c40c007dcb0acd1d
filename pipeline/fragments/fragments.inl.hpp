// What shows in a tile, listed either as patches or as fragments packed side by side. Both are in
// the order of their triangles, which are numbered afresh by rank.
#if defined(RST_FRAGMENTS_INL) == defined(RST_TOGGLE)
#ifdef RST_FRAGMENTS_INL
#undef RST_FRAGMENTS_INL
#else
#define RST_FRAGMENTS_INL
#endif

#include <array>
#include <vector>

#include "pipeline/visibility/owners.inl.hpp"

RST_BEGIN_LANES

// A fragment in one word: its place in the tile, how many samples it has, and its triangle's rank.
constexpr int sample_count_shift = 10;
constexpr int rank_shift = 15;
static_assert(tile_pixels == 1 << sample_count_shift);

// Each lane gets the sum of itself and those before it.
HWY_INLINE Int running_sum(Int values) {
    for (int step = 1; step < lanes; step *= 2) {
        const Int from = lane_numbers() - ints(step);
        const Int before = shuffled(values, from & ints(lanes - 1));
        values = values + hn::IfThenZeroElse(from < ints(0), before);
    }
    return values;
}

// Visits with a rank for a slot.
struct PatchList {
    const std::int32_t* numbers;

    HWY_INLINE Visit operator[](int i) const { return {static_cast<std::uint32_t>(numbers[i])}; }
};

// Both lists are made from the visits in which a sample passed the depth test, in the order of
// their slots. Each is written as if it showed, and is then kept or not, as no branch could be
// foreseen.
template <int Samples>
class Fragments {
public:
    // No more of anything can show than the tile has samples.
    static constexpr int most = tile_pixels * Samples;

    int triangle_count = 0;
    // By rank. `starts` leads into the list, and has one more for its end.
    std::vector<std::int32_t> slots = std::vector<std::int32_t>(most + 2 * lanes);
    std::vector<std::int32_t> starts = std::vector<std::int32_t>(most + 2 * lanes);

    // Whichever list was made last.
    const std::int32_t* packed() const { return &words_[lanes]; }
    PatchList patches() const { return {packed()}; }

    HWY_NOINLINE void list_patches(const Visit* begin, const Visit* end,
                                   const Owners<Samples>& owners) {
        std::int32_t* const first = &words_[lanes];
        std::int32_t* out = first;
        for (; begin != end; ++begin) {
            const Visit visit = *begin;
            *out = static_cast<std::int32_t>(visit.number);
            out += owners.owns_any(visit.patch(), static_cast<std::int32_t>(visit.slot())) ? 1 : 0;
        }
        rank<patch_bits>(first, static_cast<int>(out - first));
    }

    HWY_NOINLINE void pack(const Visit* begin, const Visit* end, const Owners<Samples>& owners) {
        std::int32_t* const first = &words_[lanes];
        std::int32_t* out = first;
        for (; begin != end; ++begin) {
            const auto slot = static_cast<std::int32_t>(begin->slot());
            const Int empty = lane_numbers() +
                              ints(slot << rank_shift | static_cast<int>(begin->patch()) * lanes);
            const Int word =
                empty + shift_left<sample_count_shift>(owners.count(begin->patch(), slot));
            store_packed(word > empty, word, out);
            out += count_of(word > empty);
        }
        rank<rank_shift>(first, static_cast<int>(out - first));
    }

private:
    // Turns the slots, from bit `Shift` up, into ranks. It goes by the slots before, so each store
    // lags a step.
    template <int Shift>
    HWY_INLINE void rank(std::int32_t* list, int count) {
        std::int32_t* const slot_of = slots.data();
        std::int32_t* const start_of = starts.data();
        int ranks = 0;
        Int ranked = ints(-1);
        store(ranked, list - lanes);
        int at = 0;
        for (; at < count; at += lanes) {
            const Int word = load(list + at);
            const Int slot = shift_right<Shift>(word);
            const IntMask is_new = hn::AndNot(slot == shift_right<Shift>(load(list + at - 1)),
                                              lane_numbers() < ints(count - at));
            store(ranked, list + at - lanes);
            const Int own_rank = ints(ranks - 1) + running_sum(hn::IfThenElseZero(is_new, ints(1)));
            ranked = shift_left<Shift>(own_rank) | (word & ints((1 << Shift) - 1));
            store_packed(is_new, slot, slot_of + ranks);
            store_packed(is_new, lane_numbers() + ints(at), start_of + ranks);
            ranks += count_of(is_new);
        }
        store(ranked, list + at - lanes);
        triangle_count = ranks;
        start_of[ranks] = count;
    }

    std::vector<std::int32_t> words_ = std::vector<std::int32_t>(most + 3 * lanes);
};

RST_END_LANES
#endif
