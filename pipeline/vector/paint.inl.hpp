// The second pass over a tile: shades each visible fragment once, and colours its samples.

// Where a tile's colours go.
struct Canvas {
    Color* samples;
    // If the samples are not wanted afterwards: a block that one triangle fills gets its pixels
    // written here, 16 to a block, and needs no resolve. Otherwise null.
    Color* pixels;
    std::array<bool, tile_blocks> has_pixels{};
};

template <int Samples>
class PaintPass {
public:
    void run(const Tile& tile, const FragmentList<Samples>& fragments, Canvas& canvas) {
        for (const Fragment<Samples>* next = fragments.begin(); next != fragments.end();) {
            const Fragment<Samples>* group_end = set_up_group(tile, next, fragments.end());
            std::uint32_t entry = next->entry;
            for (int slot = 0; next != group_end; ++next) {
                slot += next->entry != entry ? 1 : 0;
                entry = next->entry;
                paint(*next, slot, canvas);
            }
        }
    }

private:
    // A triangle that is one colour all over needs no shader.
    struct Fill {
        const DrawCall* draw = nullptr;
        bool is_flat = false;
        Color color = 0;
    };

    // Sets up the next triangles that show, and returns the end of their fragments.
    const Fragment<Samples>* set_up_group(const Tile& tile, const Fragment<Samples>* next,
                                          const Fragment<Samples>* end) {
        std::array<BinEntry, group_size + 1> entries;
        int count = 0;
        for (std::uint32_t last = UINT32_MAX; next != end; ++next) {
            entries[count] = tile.entries[next->entry];
            const int with_next = count + (next->entry != last ? 1 : 0);
            if (with_next > group_size) {
                break;
            }
            count = with_next;
            last = next->entry;
        }
        for (int slot = 0; slot < count; ++slot) {
            corners_.set(slot, tile.batch, entries[slot]);
        }
        setup_.set(corners_, entries.data(), count, tile);
        for (int slot = 0; slot < count; ++slot) {
            fills_[slot] = fill_of(tile.batch, entries[slot], setup_.varyings[slot]);
        }
        return next;
    }

    static HWY_INLINE Fill fill_of(const Batch& batch, BinEntry entry, const Varyings& varyings) {
        const DrawCall& draw = *batch.draws[entry.draw].call;
        if (draw.paints_ids) {
            const Piece* piece = batch.piece(entry);
            const std::int64_t index =
                piece != nullptr ? piece->index : std::int64_t{entry.triangle};
            return {&draw, true, static_cast<Color>(draw.first_id + index)};
        }
        const auto is_constant = [](const Varying& v) {
            return v.to_second == 0 && v.to_third == 0;
        };
        const auto& [red, green, blue] = varyings.color;
        if (draw.shading != Shading::Unlit || draw.texture != nullptr || !is_constant(red) ||
            !is_constant(green) || !is_constant(blue)) {
            return {&draw, false, 0};
        }
        return {
            &draw, true,
            hn::GetLane(to_color({floats(red.first), floats(green.first), floats(blue.first)}))};
    }

    HWY_INLINE Word color_of(int slot, std::uint32_t block, int first) const {
        const Fill& fill = fills_[slot];
        if (fill.is_flat) {
            return words(fill.color);
        }
        return shade(*fill.draw, setup_.varyings[slot], setup_.weights(slot),
                     float_pixels.columns(block, first) - floats(setup_.anchor_x[slot]),
                     float_pixels.rows(block, first) - floats(setup_.anchor_y[slot]));
    }

    HWY_INLINE void paint(const Fragment<Samples>& fragment, int slot, Canvas& canvas) const {
        const Coverage<Samples> coverage = fragment.coverage;
        const std::size_t block = fragment.block;
        const bool as_pixels = coverage.full() && canvas.pixels != nullptr;
        Color* const samples = canvas.samples + block * Samples * block_pixels;
        canvas.has_pixels[block] = as_pixels;
        for (int first = 0; first < block_pixels; first += lanes) {
            const Word color = color_of(slot, fragment.block, first);
            if (as_pixels) {
                store(color, canvas.pixels + block * block_pixels + first);
                continue;
            }
            for (int s = 0; s < Samples; ++s) {
                Color* const stored = &samples[s * block_pixels + first];
                store(hn::IfThenElse(coverage.mask(s, first), color, load(stored)), stored);
            }
        }
    }

    Corners corners_;
    ShadeSetup setup_{};
    PerTriangle<Fill> fills_;
};
