// Finds what shows in a tile: takes its entries from near to far, passes over those that are
// hidden, and projects, sets up and tests the rest.

template <int Samples>
class Visibility {
public:
    TriangleTable table;
    TileSamples<Samples> samples{};
    Fragments<Samples> fragments;

    explicit Visibility(GroupShader& shader) : shader_(shader) {}

    // After a run: the stamps in which a sample passed, in the order of their triangles.
    const TriangleStamp* begin() const { return passed_.data(); }
    const TriangleStamp* end() const { return passed_.data() + passed_count_; }

    // Returns `no_index` once it has run to the end. But if `may_stop`, and all that can be seen is
    // one triangle with a built-in shader, it returns that one's index at once.
    std::int32_t run(const Pass& pass, const cv::Rect& rect, const TileEntries& entries,
                     const float* kept, bool may_stop) {
        pass_ = &pass;
        size_ = rect.size();
        kept_ = kept;
        samples.visible.clear(table.size());
        table.start(pass, rect);
        occlusion_.reset();
        is_started_ = false;
        tested_ = passed_count_ = 0;
        error_ = 0;
        if (kept != nullptr) {
            start();
        }
        add_unclustered(entries.unclustered);
        add_clusters(entries, rect.tl());
        if (may_stop && !is_started_ && table.size() > 0) {
            set_up(table.size());
            if (const std::int32_t only = only_drawn(table.size());
                occlusion_.tile_is_covered() && only != no_index &&
                !table.draw(only).surface.shader) {
                return only;
            }
            test(table.size());
        }
        test_waiting(1);
        return no_index;
    }

private:
    // Past these, what no longer shows is cleared away.
    static constexpr int max_indices = TriangleTable::capacity - (16 - Samples) * tile_pixels;
    static constexpr int max_passed = 2 * Fragments<Samples>::most + 2 * group_size * tile_stamps;

    void start() {
        if (!is_started_) {
            samples.start(size_, kept_);
            is_started_ = true;
        }
    }

    HWY_NOINLINE void add_unclustered(const std::vector<TileEntries::Unclustered>& unclustered) {
        constexpr std::size_t ahead = 12;
        for (std::size_t i = 0; i < std::min(ahead, unclustered.size()); ++i) {
            hwy::Prefetch(unclustered[i].triangle);
        }
        for (std::size_t i = 0; i < unclustered.size(); ++i) {
            const UnclusteredTriangle* const later =
                unclustered[std::min(i + ahead, unclustered.size() - 1)].triangle;
            hwy::Prefetch(later);
            hwy::Prefetch(&later->source);
            if (pass_->is_blended(unclustered[i].triangle->draw)) {
                continue;
            }
            keep_holes_apart(unclustered[i].triangle->draw);
            table.add(*unclustered[i].triangle, *unclustered[i].store);
            if (table.size() - tested_ == group_size) {
                table.prefetch_vertices(tested_);
                test_waiting(group_size);
            }
        }
        if (table.size() - tested_ > group_size / 4) {
            table.prefetch_vertices(tested_);
        }
    }

    HWY_NOINLINE void add_clusters(const TileEntries& entries, cv::Point origin) {
        const int count = entries.cluster_count();
        // Of the nearest cluster that waits. Unclustered triangles may hide anything.
        float waiting_farthest = table.size() > tested_ && count > 4 ? -far_away : far_away;
        int measured = 0;  // The rows that had been tested when the tile's depth was last measured.
        for (int i = 0; i < count && !occlusion_.hides(entries.nearest_from(i)); ++i) {
            const BinnedCluster& cluster = entries.cluster(i);
            if (pass_->is_blended(cluster.draw)) {
                continue;
            }
            // A group that is tested before it is full costs more, so it must be likely to hide
            // something: the far side of its own mesh, or some of a crowd.
            if (cluster.nearest < waiting_farthest &&
                (count > 8 || cluster.draw == entries.cluster(std::max(i - 1, 0)).draw)) {
                test_waiting(1);
                waiting_farthest = far_away;
            }
            const PixelBox box{std::max(cluster.left - origin.x, 0),
                               std::max(cluster.top - origin.y, 0),
                               std::min(cluster.right - origin.x, size_.width - 1),
                               std::min(cluster.bottom - origin.y, size_.height - 1)};
            if (is_started_ && samples.all_nearer(box, cluster.nearest + error_)) {
                // All that follow may be hidden too.
                if (measured != tested_ && count - i > 2 * Samples) {
                    occlusion_.raise(samples.farthest(size_) - error_);
                    measured = tested_;
                }
                continue;
            }
            for (int ahead = 1; ahead <= 2 && i + ahead < count; ++ahead) {
                cache_.prefetch(*pass_, entries.cluster(i + ahead), ahead);
            }
            waiting_farthest = std::max(waiting_farthest, cluster.farthest);
            keep_holes_apart(cluster.draw);
            table.add(cluster, cache_.project(*pass_, cluster));
            test_waiting(group_size);
        }
    }

    // A texture's holes are looked up for a group at a time, which must then be of one draw.
    HWY_INLINE void keep_holes_apart(int next_draw) {
        if (pass_->has_holes && table.size() > tested_) {
            const DrawCall& waiting = table.draw(tested_);
            const DrawCall& next = pass_->draws[next_draw];
            if (&waiting != &next && (waiting.surface.has_holes() || next.surface.has_holes())) {
                test_waiting(1);
            }
        }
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
        cover_.reset();
        if (table.draw(tested_).surface.has_holes()) {
            std::array<std::int32_t, group_size + lanes> indices;
            std::iota(indices.begin(), indices.end(), tested_);
            table.fill(count, indices.data(), shader_.group);
            shader_.varyings.set_for_alpha(shader_.group);
        } else {
            cover_ = occlusion_.add_occluders(setup_, count, size_);
        }
        occlusion_.drop_hidden(setup_, count);
    }

    // The one triangle of the group that is not skipped, if there is just one.
    std::int32_t only_drawn(int count) const {
        std::int32_t found = no_index;
        int drawn = 0;
        for (int first = 0; first < count; first += lanes) {
            const IntMask is_drawn =
                load(&setup_.bottom[first]) + ints(1) > load(&setup_.top[first]);
            drawn += count_of(is_drawn);
            if (!hn::AllFalse(int_tag, is_drawn)) {
                found = first + static_cast<std::int32_t>(hn::FindFirstTrue(int_tag, is_drawn));
            }
        }
        return drawn == 1 ? found : no_index;
    }

    HWY_NOINLINE void test(int count) {
        const bool starts_covered = cover_ && !is_started_ && size_.area() == tile_pixels;
        const int cover = cover_.value_or(0);
        if (starts_covered) {
            samples.start_with(setup_, cover, tested_ + cover);
            setup_.bottom[cover] = -1;
            is_started_ = true;
        }
        start();
        stamps_.set(setup_, count);
        const DepthTest<Samples> depth_test{
            setup_, table, pass_->layout.pattern, samples, &shader_, tested_, 2 * error_};
        if (table.draw(tested_).surface.has_holes()) {
            depth_test.template run<true>(stamps_);
        } else {
            depth_test.template run<false>(stamps_);
        }
        passed_count_ += stamps_.write_marked(tested_, &passed_[passed_count_]);
        if (starts_covered) {
            insert_all_stamps(tested_ + cover);
        }
        assert(passed_count_ <= max_passed);
        tested_ += count;
        if (table.size() > max_indices - 3 * group_size ||
            passed_count_ > max_passed - group_size * tile_stamps) {
            clear_away();
        }
    }

    void insert_all_stamps(std::uint32_t index) {
        TriangleStamp* const last = passed_.data() + passed_count_;
        TriangleStamp* const at = std::partition_point(
            passed_.data(), last,
            [&](TriangleStamp entry) HWY_ATTR { return entry.index() < index; });
        std::copy_backward(at, last, last + tile_stamps);
        for (std::uint32_t stamp = 0; stamp < tile_stamps; ++stamp) {
            at[stamp] = {index * tile_stamps + stamp};
        }
        passed_count_ += tile_stamps;
    }

    // Each triangle that shows takes its visible index as its index.
    HWY_NOINLINE void clear_away() {
        fragments.list_stamps(begin(), end(), samples.visible);
        const int shown = fragments.triangle_count;
        passed_count_ = fragments.starts[shown];
        for (int i = 0; i < passed_count_; ++i) {
            passed_[i] = fragments.stamps()[i];
            const auto visible_index = static_cast<std::int32_t>(passed_[i].index());
            std::array<Float, Samples> shown_here;
            for (int s = 0; s < Samples; ++s) {
                shown_here[s] =
                    choose(for_floats(samples.visible.shows(passed_[i].stamp(), s,
                                                            fragments.indices[visible_index])),
                           floats(1), floats(-1));
            }
            samples.visible.give(passed_[i].stamp(), samples.visible.label_of(ints(visible_index)),
                                 shown_here);
        }
        const int waiting = table.size() - tested_;
        for (int i = 0; i < shown + waiting; ++i) {
            table.move(i < shown ? fragments.indices[i] : tested_ + i - shown, i);
        }
        table.truncate(shown + waiting);
        tested_ = shown;
    }

    GroupShader& shader_;
    const Pass* pass_ = nullptr;
    cv::Size size_;
    const float* kept_ = nullptr;
    bool is_started_ = false;  // Whether `samples` is.

    ClusterCache cache_;
    int tested_ = 0;  // The table's later rows wait for a group to fill.

    RasterSetup<Samples> setup_{};
    StampList<Samples> stamps_;
    Occlusion<Samples> occlusion_;
    std::optional<int> cover_;  // The place of the group's best occluder.
    float error_ = 0;           // The most that any plane of the tile may be off by.
    std::vector<TriangleStamp> passed_ = std::vector<TriangleStamp>(max_passed + lanes);
    int passed_count_ = 0;
};
