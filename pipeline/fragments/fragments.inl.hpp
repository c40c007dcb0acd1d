// What shows in a tile, listed two ways: as patches, and as fragments packed side by side. Both are
// in the order of their triangles, which are numbered afresh by rank.
#if defined(RST_FRAGMENTS_INL) == defined(RST_TOGGLE)
#ifdef RST_FRAGMENTS_INL
#undef RST_FRAGMENTS_INL
#else
#define RST_FRAGMENTS_INL
#endif

#include <vector>

#include "pipeline/visibility/tile_samples.inl.hpp"

RST_BEGIN_LANES

// A fragment in one word: its place in the tile, how many samples it has, and its triangle's rank.
constexpr int sample_count_shift = 10;
constexpr int rank_shift = 15;
static_assert(tile_pixels == 1 << sample_count_shift);

template <int Samples>
class Fragments {
public:
    // No more of anything can show than the tile has samples.
    static constexpr int most = tile_pixels * Samples;

    int triangle_count = 0;
    // By rank. The last two have one more, for the end.
    std::vector<std::int32_t> slots = std::vector<std::int32_t>(most + 2 * lanes);
    std::vector<int> first_patch = std::vector<int>(most + 2);
    std::vector<int> first_fragment = std::vector<int>(most + 2);

    std::vector<Visit> patches = std::vector<Visit>(most + 1);  // With a rank for a slot.
    std::vector<std::int32_t> packed = std::vector<std::int32_t>(most + 2 * lanes);

    // From the visits in which a sample passed the depth test, in the order of their slots.
    HWY_NOINLINE void set(const Visit* begin, const Visit* end,
                          const TileSamples<Samples>& samples) {
        std::int32_t* const slot_of = slots.data();
        int* const patch_starts = first_patch.data();
        int* const fragment_starts = first_fragment.data();
        Visit* const shown = patches.data();
        std::int32_t* const out = packed.data();
        int ranks = 0;
        int patch_count = 0;
        int fragment_count = 0;
        // Everything is written as if it showed, and is then kept or not. No branch could be
        // foreseen.
        for (std::int32_t last = no_slot; begin != end; ++begin) {
            const auto slot = static_cast<std::int32_t>(begin->slot());
            const auto patch = static_cast<int>(begin->patch());
            const Int counts = samples.count_owned(patch, slot);
            const IntMask live = counts > ints(0);
            const int live_count = count_of(live);
            const int shows = live_count > 0 ? 1 : 0;
            slot_of[ranks] = slot;
            patch_starts[ranks] = patch_count;
            fragment_starts[ranks] = fragment_count;
            ranks += shows & (slot != last ? 1 : 0);
            last += (slot - last) & -shows;
            const int rank = ranks - 1;
            shown[patch_count] = {static_cast<std::uint32_t>(rank * tile_patches + patch)};
            patch_count += shows;
            store_packed(live,
                         shift_left<sample_count_shift>(counts) + lane_numbers() +
                             ints(rank * (1 << rank_shift) + patch * lanes),
                         out + fragment_count);
            fragment_count += live_count;
        }
        triangle_count = ranks;
        patch_starts[ranks] = patch_count;
        fragment_starts[ranks] = fragment_count;
    }
};

RST_END_LANES
#endif
