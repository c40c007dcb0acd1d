// Finds what shows in a tile: takes its entries from near to far, passes over those that are
// hidden, and projects, sets up and tests the rest.
#if defined(RST_VISIBILITY_INL) == defined(RST_TOGGLE)
#ifdef RST_VISIBILITY_INL
#undef RST_VISIBILITY_INL
#else
#define RST_VISIBILITY_INL
#endif

#include <algorithm>
#include <numeric>
#include <vector>

#include "pipeline/fragments/fragments.inl.hpp"
#include "pipeline/visibility/depth_test.inl.hpp"
#include "pipeline/visibility/occlusion.inl.hpp"

RST_BEGIN_LANES

template <int Samples>
class Visibility {
public:
    TriangleTable table{max_slots};
    TileSamples<Samples> samples{};
    Fragments<Samples> fragments;

    explicit Visibility(GroupShader& shader) : shader_(shader) {}

    // Returns `no_slot` once `fragments` is set. But if `may_stop`, and all that can be seen is one
    // triangle with a built-in shader, it returns that one's slot at once.
    std::int32_t run(const Pass& pass, cv::Rect rect, const std::vector<BinEntry>& entries,
                     const float* kept, bool may_stop) {
        pass_ = &pass;
        size_ = rect.size();
        kept_ = kept;
        table.start(pass, rect);
        occlusion_.reset();
        is_started_ = false;
        tested_ = queued_ = passed_count_ = 0;
        error_ = 0;
        waiting_farthest_ = far_away;
        if (kept != nullptr) {
            start();
        }
        for (const BinEntry& entry : entries) {
            if (!is_hidden(entry)) {
                add(entry);
            }
        }
        project_queue();
        if (may_stop && !is_started_ && table.size() > 0) {
            set_up(table.size());
            if (occlusion_.tile_is_covered()) {
                const std::size_t slot = Visit{*visits_.begin()}.slot();
                if (slot == Visit{visits_.end()[-1]}.slot() && !table.draw(slot).shader) {
                    return static_cast<std::int32_t>(slot);
                }
            }
            test(table.size());
        }
        test_waiting(1);
        fragments.set(passed_.data(), passed_.data() + passed_count_, samples);
        return no_slot;
    }

private:
    // Past these, what no longer shows is cleared away.
    static constexpr int max_slots = Fragments<Samples>::most + 4096;
    static constexpr int max_passed = 2 * Fragments<Samples>::most + 2 * group_size * tile_patches;

    void start() {
        if (!is_started_) {
            samples.start(size_, kept_);
            is_started_ = true;
        }
    }

    bool is_hidden(const BinEntry& entry) {
        if (entry.is_whole_cluster && entry.nearest < waiting_farthest_) {
            flush();  // What waits may hide it.
        }
        return occlusion_.hides(entry.nearest) ||
               (entry.is_whole_cluster && is_started_ &&
                samples.all_nearer(entry.box, entry.nearest + error_));
    }

    HWY_INLINE void add(const BinEntry& entry) {
        // A texture's holes are looked up for a group at a time, which must then be of one draw.
        const bool has_holes = pass_->draws[entry.draw].has_holes();
        if (entry.draw != queue_draw_) {
            has_holes || queue_has_holes_ ? flush() : project_queue();
        }
        queue_draw_ = entry.draw;
        queue_has_holes_ = has_holes;
        waiting_farthest_ = std::max(waiting_farthest_, entry.farthest);
        if (entry.faces == 0) {
            table.add_piece(entry.draw, pass_->stores[entry.store].pieces[entry.first]);
        }
        for (int bit = 0; bit < max_cluster_size && entry.faces >> bit != 0; bit += lanes) {
            const IntMask chosen =
                hn::TestBit(ints(static_cast<std::int32_t>(entry.faces >> bit & 0xFFFF)),
                            ints(1) << lane_numbers());
            store_packed(chosen, lane_numbers() + ints(entry.first + bit), &queue_[queued_]);
            queued_ += count_of(chosen);
        }
        project(queued_ - queued_ % lanes);
        test_waiting(group_size);
    }

    // The first `count` faces of the queue.
    HWY_NOINLINE void project(int count) {
        for (int first = 0; first < count; first += lanes) {
            table.add_faces(queue_draw_, &queue_[first], count - first);
        }
        store(load(&queue_[count]), queue_.data());
        queued_ -= count;
    }

    void project_queue() {
        if (queued_ > 0) {
            store(ints(queue_[0]), &queue_[queued_]);
            project(queued_);
            test_waiting(group_size);
        }
    }

    void flush() {
        project_queue();
        test_waiting(1);
        waiting_farthest_ = far_away;
    }

    // Tests groups until fewer than `least` triangles wait.
    void test_waiting(int least) {
        while (table.size() - tested_ >= least) {
            const int count = std::min(table.size() - tested_, group_size);
            set_up(count);
            test(count);
        }
    }

    HWY_NOINLINE void set_up(int count) {
        setup_.set(table, tested_, count, *pass_, size_);
        error_ = std::max(error_, setup_.error);
        if (table.draw(tested_).has_holes()) {
            std::array<std::int32_t, group_size + lanes> slots;
            std::iota(slots.begin(), slots.end(), tested_);
            table.fill(count, slots.data(), shader_.group);
            for (int first = 0; first < count; first += lanes) {
                shader_.varyings.set_tex_coords(shader_.group, first);
            }
        } else {
            occlusion_.add_occluders(setup_, count, size_);
        }
        occlusion_.drop_hidden(setup_, count);
        visits_.set(setup_, count);
    }

    void test(int count) {
        start();
        const DepthTest<Samples> depth_test{
            setup_, table, pass_->layout.pattern, samples, &shader_, tested_, 2 * error_};
        Visit* const out = passed_.data() + passed_count_;
        passed_count_ += static_cast<int>((table.draw(tested_).has_holes()
                                               ? depth_test.template run<true>(visits_, out)
                                               : depth_test.template run<false>(visits_, out)) -
                                          out);
        tested_ += count;
        if (table.size() > max_slots - 3 * group_size ||
            passed_count_ > max_passed - group_size * tile_patches) {
            clear_away();
        }
    }

    // Each triangle that shows moves to the slot of its rank.
    HWY_NOINLINE void clear_away() {
        fragments.set(passed_.data(), passed_.data() + passed_count_, samples);
        const int shown = fragments.triangle_count;
        passed_count_ = fragments.first_patch[shown];
        std::copy_n(fragments.patches.begin(), passed_count_, passed_.begin());
        for (int i = 0; i < passed_count_; ++i) {
            const auto rank = static_cast<std::int32_t>(passed_[i].slot());
            for (int s = 0; s < Samples; ++s) {
                std::int32_t* const owners = &samples.owner[place_of(passed_[i].patch(), s)];
                store_where(load(owners) == ints(fragments.slots[rank]), ints(rank), owners);
            }
        }
        const int waiting = table.size() - tested_;
        for (int i = 0; i < shown + waiting; ++i) {
            table.move(i < shown ? fragments.slots[i] : tested_ + i - shown, i);
        }
        table.truncate(shown + waiting);
        tested_ = shown;
    }

    GroupShader& shader_;
    const Pass* pass_ = nullptr;
    cv::Size size_;
    const float* kept_ = nullptr;
    bool is_started_ = false;  // Whether `samples` is.

    // Faces of one draw that wait to be projected.
    std::array<std::int32_t, max_cluster_size + 3 * lanes> queue_{};
    int queued_ = 0;
    int queue_draw_ = 0;
    bool queue_has_holes_ = false;
    int tested_ = 0;                     // The table's later rows wait too.
    float waiting_farthest_ = far_away;  // Of the nearest entry since the last flush.

    RasterSetup<Samples> setup_{};
    VisitList<Samples> visits_;
    Occlusion<Samples> occlusion_;
    float error_ = 0;  // The most that any plane of the tile may be off by.
    std::vector<Visit> passed_ = std::vector<Visit>(max_passed + 1);
    int passed_count_ = 0;
};

RST_END_LANES
#endif
