// Takes one tile from its bins through visibility, painting and the resolve.

template <int Samples>
class Worker final : public TileWorker {
public:
    void render(const Batch& batch, int tile, SampleBuffer& samples) override {
        if (collect_entries(batch, tile)) {
            Canvas canvas{samples.tile_colors(tile), nullptr};
            draw(batch, tile, samples.layout(), samples.tile_nearness(tile), canvas);
        }
    }

    void render_picture(const Batch& batch, int tile, const SampleBuffer& blank,
                        cv::Mat& picture) override {
        const cv::Rect rect = blank.layout().tile_rect(tile);
        if (!collect_entries(batch, tile)) {
            fill_tile(blank.background(), rect, picture);
            return;
        }
        for (std::size_t i = 0; i < nearness_.size(); i += lanes) {
            store(floats(nothing_drawn), &nearness_[i]);
        }
        Canvas canvas{colors_.data(), pixels_.data()};
        draw(batch, tile, blank.layout(), nearness_.data(), canvas);
        resolve_over(blank.background(), canvas);
        write_tile(pixels_.data(), rect, picture);
    }

    void resolve(int tile, SampleBuffer& samples, cv::Mat& picture) override {
        for (int block = 0; block < tile_blocks; ++block) {
            const Color* colors = &samples.tile_colors(tile)[block * block_samples];
            resolve_block<Samples>([&](int s, int first)
                                       HWY_ATTR { return load(&colors[s * block_pixels + first]); },
                                   pixels_of(block));
        }
        write_tile(pixels_.data(), samples.layout().tile_rect(tile), picture);
    }

private:
    static constexpr std::size_t block_samples = std::size_t{block_pixels} * Samples;

    Color* pixels_of(std::size_t block) { return &pixels_[block * block_pixels]; }

    // Returns whether there are any.
    bool collect_entries(const Batch& batch, int tile) {
        entries_.clear();
        for (int slice = 0; slice < batch.slice_count; ++slice) {
            const std::vector<BinEntry>& bin = batch.slices[slice].bins[tile];
            entries_.insert(entries_.end(), bin.begin(), bin.end());
        }
        return !entries_.empty();
    }

    void draw(const Batch& batch, int index, const FrameLayout& layout, float* nearness,
              Canvas& canvas) {
        const Tile tile{batch, layout, layout.tile_rect(index), entries_,
                        batch.draws.front().call->transform.perspective};
        visibility_.run(tile, nearness, fragments_);
        paint_.run(tile, fragments_, canvas);
    }

    // The colours were never cleared: the samples that no fragment took are the background.
    void resolve_over(Color background, const Canvas& canvas) {
        for (int block = 0; block < tile_blocks; ++block) {
            if (canvas.has_pixels[block]) {
                continue;
            }
            const Coverage<Samples> taken = fragments_.taken(block);
            if (!taken.any()) {
                for (int first = 0; first < block_pixels; first += lanes) {
                    store(words(background), pixels_of(block) + first);
                }
                continue;
            }
            const Color* colors = &colors_[block * block_samples];
            resolve_block<Samples>(
                [&](int s, int first) HWY_ATTR {
                    return hn::IfThenElse(taken.mask(s, first),
                                          load(&colors[s * block_pixels + first]),
                                          words(background));
                },
                pixels_of(block));
        }
    }

    std::vector<BinEntry> entries_;
    FragmentList<Samples> fragments_;
    VisibilityPass<Samples> visibility_;
    PaintPass<Samples> paint_;
    alignas(64) std::array<float, tile_blocks * block_samples> nearness_{};
    alignas(64) std::array<Color, tile_blocks * block_samples> colors_{};
    alignas(64) std::array<Color, tile_pixels> pixels_{};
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
