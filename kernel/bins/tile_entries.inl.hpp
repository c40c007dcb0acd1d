// Collects what all workers have binned: a coarse bin's clusters, roughly from near to far, and
// then for each of its tiles those of them that reach it, and its unclustered triangles.

class TileEntries {
public:
    struct Unclustered {
        const UnclusteredTriangle* triangle;
        const BinStore* store;
    };

    std::vector<Unclustered> unclustered;

    int cluster_count() const { return chosen_count_; }
    const BinnedCluster& cluster(int i) const { return *sorted_[chosen_[i]]; }
    bool empty() const { return unclustered.empty() && chosen_count_ == 0; }

    // The pixels are all or some of one coarse bin's.
    HWY_NOINLINE void start_coarse_bin(const Pass& pass, const cv::Rect& pixels) {
        const int coarse_bin = pixels.y / coarse_bin_side * pass.layout.coarse_bins_across() +
                               pixels.x / coarse_bin_side;
        const cv::Point end = pixels.br();
        found_.clear();
        for (const BinStore& store : pass.stores) {
            if (store.is_open) {
                store.clusters.for_each_in(coarse_bin,
                                           [&, start = pixels.tl()](const BinnedCluster& own) {
                                               if (own.left < end.x && own.right >= start.x &&
                                                   own.top < end.y && own.bottom >= start.y) {
                                                   found_.push_back(&own);
                                               }
                                           });
            }
        }
        if (chosen_.size() < found_.size() + lanes) {
            for (auto* column : {&chosen_, &columns_, &rows_}) {
                column->resize(found_.size() + lanes);
            }
            nearest_.resize(chosen_.size());
        }
        prefetch_draws(pass.draws);
        sort();
    }

    HWY_NOINLINE void start_tile(const Pass& pass, const cv::Rect& rect) {
        const int tile = pass.layout.tile_at(rect.x, rect.y);
        unclustered.clear();
        for (const BinStore& store : pass.stores) {
            if (store.is_open && !store.triangles.empty()) {
                // The next tile's were written long ago, and have left the cache.
                const std::uint32_t* const next = store.unclustered.newest(tile + 1);
                for (int i = 0; next != nullptr && i < decltype(store.unclustered)::chunk_size;
                     i += 15) {
                    hwy::Prefetch(next + i);
                }
                const std::size_t before = unclustered.size();
                unclustered.resize(before + store.unclustered.size(tile));
                Unclustered* entry = unclustered.data() + before;
                store.unclustered.for_each_in(
                    tile, [&, first = store.triangles.data()](std::uint32_t place) HWY_ATTR {
                        *entry++ = {first + place, &store};
                    });
            }
        }
        const auto count = static_cast<int>(found_.size());
        std::int32_t* out = chosen_.data();
        for (int first = 0; first < count; first += lanes) {
            const Int places = lane_numbers() + ints(first);
            const IntMask chosen = hn::And(reach(load(&columns_[first]), load(&rows_[first]), rect),
                                           places < ints(count));
            store_packed(chosen, places, out);
            out += count_of(chosen);
        }
        chosen_count_ = static_cast<int>(out - chosen_.data());
    }

    // No cluster from the i-th on is nearer than this.
    float nearest_from(int i) const { return nearest_[chosen_[i]]; }

private:
    static constexpr std::size_t most_layers = 256;

    // A coarse bin's draws lie anywhere among the frame's. Asked for together, their cache misses
    // overlap.
    HWY_INLINE void prefetch_draws(const DrawRange& draws) const {
        std::int32_t last = -1;
        for (const BinnedCluster* own : found_) {
            if (std::exchange(last, own->draw) != own->draw) {
                const auto* const bytes = reinterpret_cast<const char*>(&draws[last]);
                for (std::size_t i = 0; i < sizeof(DrawCall) + 63; i += 64) {
                    hwy::Prefetch(bytes + std::min(i, sizeof(DrawCall) - 1));
                }
            }
        }
    }

    // A counting sort into layers of depth.
    void sort() {
        sorted_.resize(found_.size());
        if (found_.empty()) {
            return;
        }
        float nearest = found_[0]->nearest;
        float farthest = nearest;
        for (const BinnedCluster* own : found_) {
            nearest = std::max(nearest, own->nearest);
            farthest = std::min(farthest, own->nearest);
        }
        const std::size_t layers = std::min(2 * found_.size(), most_layers);
        const auto last = static_cast<float>(layers - 1);
        const float scale = last / (nearest - farthest);
        const auto layer_of = [&](const BinnedCluster* own) {
            return static_cast<int>(
                std::min(std::max(0.0F, (nearest - own->nearest) * scale), last));
        };
        std::array<std::uint32_t, most_layers + 1> starts{};
        for (const BinnedCluster* own : found_) {
            ++starts[layer_of(own) + 1];
        }
        std::partial_sum(starts.begin(), starts.begin() + layers, starts.begin());
        for (const BinnedCluster* own : found_) {
            sorted_[starts[layer_of(own)]++] = own;
        }
        for (std::size_t i = sorted_.size(); i-- > 0;) {
            const BinnedCluster& own = *sorted_[i];
            columns_[i] = own.left << 16 | own.right;
            rows_[i] = own.top << 16 | own.bottom;
            nearest_[i] = farthest = std::max(farthest, own.nearest);
        }
    }

    std::vector<const BinnedCluster*> found_, sorted_;
    // Of the sorted ones: the first and last column or row, in a half each.
    std::vector<std::int32_t> columns_, rows_;
    std::vector<float> nearest_;
    std::vector<std::int32_t> chosen_;  // Places in the sorted ones.
    int chosen_count_ = 0;
};
