// The record of which triangle won which samples, from which hidden ones are dropped unshaded.

// One bit for each sample of a block: 16 pixels' first samples, then their second, and so on.
template <int Samples>
struct Coverage {
    static constexpr int word_count = (Samples + 3) / 4;
    static constexpr std::uint64_t full_word = Samples == 1 ? 0xFFFF : ~std::uint64_t{0};

    std::array<std::uint64_t, word_count> bits{};

    // The bits of one vector: sample `s` of the pixels from `first` on.
    HWY_INLINE void add(int s, int first, std::uint64_t vector_bits) {
        bits[s / 4] |= vector_bits << (s % 4 * block_pixels + first);
    }
    HWY_INLINE auto mask(int s, int first) const {
        return bits_to_mask(bits[s / 4] >> (s % 4 * block_pixels + first));
    }

    HWY_INLINE bool any() const {
        std::uint64_t r = 0;
        for (auto w : bits)
            r |= w;
        return r != 0;
    }
    HWY_INLINE bool full() const {
        std::uint64_t r = full_word;
        for (auto w : bits)
            r &= w;
        return r == full_word;
    }

    // Takes for itself what is still free, and gives up the rest.
    HWY_INLINE void claim(Coverage& taken) {
        for (int i = 0; i < word_count; ++i) {
            const std::uint64_t before = taken.bits[i];
            taken.bits[i] = before | bits[i];
            bits[i] &= ~before;
        }
    }
};

// The samples of one block that passed the depth test when one triangle was rasterized.
template <int Samples>
struct Fragment {
    Coverage<Samples> coverage;
    std::uint32_t entry = 0;  // The triangle's place in the tile's entries.
    std::uint32_t block = 0;
};

template <int Samples>
class FragmentList {
public:
    // No more can be visible than the tile has samples.
    FragmentList() : fragments_(2 * tile_pixels * Samples + tile_blocks) {}

    const Fragment<Samples>* begin() const { return begin_; }
    const Fragment<Samples>* end() const { return end_; }
    // After keep_visible(): the samples of a block that any fragment has.
    const Coverage<Samples>& taken(int block) const { return taken_[block]; }

    void clear() { begin_ = end_ = fragments_.data(); }

    // Where one triangle's fragments are to be written. set_end() then says how far they went.
    HWY_INLINE Fragment<Samples>* make_room() {
        if (HWY_UNLIKELY(fragments_.data() + fragments_.size() - end_ < tile_blocks)) {
            keep_visible();
            end_ = std::copy(begin_, end_, fragments_.data());
            begin_ = fragments_.data();
        }
        return end_;
    }
    HWY_INLINE void set_end(Fragment<Samples>* end) { end_ = end; }

    // The last fragment to pass the depth test at a sample is the one that shows there.
    void keep_visible() {
        taken_.fill({});
        Fragment<Samples>* kept = end_;
        for (const Fragment<Samples>* next = end_; next != begin_;) {
            Fragment<Samples> fragment = *--next;
            fragment.coverage.claim(taken_[fragment.block]);
            kept[-1] = fragment;
            kept -= fragment.coverage.any() ? 1 : 0;
        }
        begin_ = kept;
    }

private:
    std::vector<Fragment<Samples>> fragments_;
    Fragment<Samples>* begin_ = nullptr;
    Fragment<Samples>* end_ = nullptr;
    std::array<Coverage<Samples>, tile_blocks> taken_;
};
