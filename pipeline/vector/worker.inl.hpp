// Takes one tile from its bins through visibility, painting and the resolve.

template <int Samples>
class Worker final : public TileWorker {
public:
    void render(const Batch& batch, int index, SampleBuffer& samples) override {
        if (collect_entries(batch, index)) {
            const Tile tile{batch, samples.layout(), samples.layout().tile_rect(index), entries_};
            visibility_.run(tile, samples.tile_nearness(index), fragments_);
            paint_.run(tile, fragments_, SampleCanvas<Samples>{samples.tile_colors(index)});
        }
    }

    void render_picture(const Batch& batch, int index, const SampleBuffer& blank,
                        cv::Mat& picture) override {
        Tile tile{batch, blank.layout(), blank.layout().tile_rect(index), entries_};
        if (!collect_entries(batch, index)) {
            fill_tile(blank.background(), tile.rect, picture);
            return;
        }
        prefetch_tile(tile.rect, picture);
        tile.is_reversed = put_nearer_end_first(batch);
        if (visibility_.run(tile, nullptr, fragments_) == Shown::OneTriangleAllOver) {
            paint_.run(tile, fragments_, PixelCanvas<Samples>{pixels_.data()});
        } else {
            const auto canvas = blank_canvas(blank.background());
            paint_.run(tile, fragments_, canvas);
            canvas.resolve(pixels_.data());
        }
        write_tile(pixels_.data(), tile.rect, picture);
    }

    void resolve(int index, SampleBuffer& samples, cv::Mat& picture) override {
        SampleCanvas<Samples>{samples.tile_colors(index)}.resolve(pixels_.data());
        write_tile(pixels_.data(), samples.layout().tile_rect(index), picture);
    }

private:
    static constexpr bool sums_fit = Samples <= 4;

    auto blank_canvas(Color background) {
        if constexpr (sums_fit) {
            return SumCanvas<Samples>(pixels_.data(), background);
        } else {
            const SampleCanvas<Samples> canvas{colors_.data()};
            canvas.clear(background);
            return canvas;
        }
    }

    // What comes first can hide what follows before it is rasterized. Returns whether this
    // reversed the entries, which is exact only over a blank frame.
    bool put_nearer_end_first(const Batch& batch) {
        const bool reverses = !batch.has_holes && entries_.size() > group_size &&
                              vertices_of(batch, entries_.back())[0]->nearness >
                                  vertices_of(batch, entries_.front())[0]->nearness;
        if (reverses) {
            std::reverse(entries_.begin(), entries_.end());
        }
        return reverses;
    }

    // Returns whether there are any.
    bool collect_entries(const Batch& batch, int tile) {
        entries_.clear();
        for (int slice = 0; slice < batch.slice_count; ++slice) {
            batch.slices[slice].bins.append_to(entries_, tile);
        }
        return !entries_.empty();
    }

    VisibilityPass<Samples> visibility_;
    PaintPass<Samples> paint_;
    alignas(64) std::array<Color, tile_pixels> pixels_{};
    alignas(64) std::array<Color, sums_fit ? 1 : Samples * sample_stride> colors_{};
    FragmentList<Samples> fragments_;
    std::vector<BinEntry> entries_;
};

std::unique_ptr<TileWorker> make_worker(int samples_per_pixel) {
    switch (samples_per_pixel) {
    case 1:
        return std::make_unique<Worker<1>>();
    case 4:
        return std::make_unique<Worker<4>>();
    default:
        return std::make_unique<Worker<16>>();
    }
}
