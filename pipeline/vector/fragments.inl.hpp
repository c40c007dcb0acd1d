// The record of which triangle won which samples, from which hidden ones are dropped unshaded.

// The samples of one patch that passed the depth test when one triangle was rasterized.
template <int Samples>
struct Fragment {
    Coverage<Samples> coverage;
    Visit visit{};  // Its triangle is a place in the tile's entries.
};

template <int Samples>
class FragmentList {
public:
    // No more can be visible than the tile has samples.
    FragmentList() : fragments_(2 * tile_pixels * Samples + most_from_group) {}

    Fragment<Samples>* begin() const { return begin_; }
    Fragment<Samples>* end() const { return end_; }

    void clear() { begin_ = end_ = fragments_.data(); }

    // Where a group's fragments are to be written. set_end() then says how far they went.
    Fragment<Samples>* make_room() {
        if (fragments_.data() + fragments_.size() - end_ < most_from_group) {
            keep_visible();
            end_ = std::copy(begin_, end_, fragments_.data());
            begin_ = fragments_.data();
        }
        return end_;
    }
    void set_end(Fragment<Samples>* end) { end_ = end; }

    // The last fragment to pass the depth test at a sample is the one that shows there.
    void keep_visible() {
        std::array<Coverage<Samples>, tile_patches> taken;
        Fragment<Samples>* kept = end_;
        for (const Fragment<Samples>*next = end_, *first = begin_; next != first;) {
            Fragment<Samples> fragment = *--next;
            fragment.coverage.claim(taken[fragment.visit.patch()]);
            kept[-1] = fragment;
            kept -= fragment.coverage.any() ? 1 : 0;
        }
        begin_ = kept;
    }

private:
    static constexpr int most_from_group = group_size * tile_patches;

    std::vector<Fragment<Samples>> fragments_;
    Fragment<Samples>* begin_ = nullptr;
    Fragment<Samples>* end_ = nullptr;
};
