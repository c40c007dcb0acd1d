// The first pass over a tile: the plain loop's inside test and depth test, a block at a time.

// One bit a block, for four rows of blocks.
constexpr int rows_per_word = 64 / blocks_across;

struct BlockBits {
    std::uint64_t crossed = 0;  // An edge may run through the block.
    std::uint64_t covered = 0;  // Every sample is inside.
};

template <int Samples>
class VisibilityPass {
public:
    // `nearness` is the tile's depth buffer.
    void run(const Tile& tile, float* nearness, FragmentList<Samples>& fragments) {
        nearness_ = nearness;
        farthest_.fill(nothing_drawn);
        fragments.clear();
        const auto total = static_cast<int>(tile.entries.size());
        for (int first = 0; first < total; first += group_size) {
            run_group(tile, first, std::min(group_size, total - first), fragments);
        }
        fragments.keep_visible();
    }

private:
    using Output = Fragment<Samples>*;

    void run_group(const Tile& tile, int first, int count, FragmentList<Samples>& fragments) {
        const BinEntry* entries = &tile.entries[first];
        bool any_holes = false;
        for (int slot = 0; slot < count; ++slot) {
            corners_.set(slot, tile.batch, entries[slot]);
            any_holes |= has_holes(tile.batch.draws[entries[slot].draw].call->texture);
        }
        setup_.set(corners_, count, tile);
        if (any_holes) {
            shading_.set(corners_, entries, count, tile);
        }
        for (int slot = 0; slot < count; ++slot) {
            if (setup_.left[slot] > setup_.right[slot]) {
                continue;
            }
            const Texture* texture =
                any_holes ? tile.batch.draws[entries[slot].draw].call->texture : nullptr;
            const Output out = fragments.make_room();
            fragments.set_end(has_holes(texture) ? rasterize<true>(slot, first + slot, texture, out)
                                                 : rasterize<false>(slot, first + slot, {}, out));
        }
    }

    template <bool Holes>
    HWY_INLINE Output rasterize(int slot, std::uint32_t entry, const Texture* texture, Output out) {
        const int left = setup_.left[slot];
        const int top = setup_.top[slot];
        const int more_columns = setup_.right[slot] - left;
        const int more_rows = setup_.bottom[slot] - top;
        const std::uint64_t columns = ((std::uint64_t{2} << more_columns) - 1) << left;

        // Sorting out so few blocks would cost more than testing them all.
        if ((more_columns | more_rows) <= 1) {
            const std::uint64_t blocks = columns | columns << (more_rows * blocks_across);
            return test_blocks<true, Holes>(slot, entry, top, blocks, texture, out);
        }
        const BlockBounds bounds = block_bounds(slot);
        for (int row = top; row <= top + more_rows; row += rows_per_word) {
            const BlockBits blocks = sort_blocks<Holes>(
                slot, bounds, row, std::min(rows_per_word, top + more_rows + 1 - row), columns);
            out = test_blocks<true, Holes>(slot, entry, row, blocks.crossed, texture, out);
            out = test_blocks<false, Holes>(slot, entry, row, blocks.covered, texture, out);
        }
        return out;
    }

    // The extremes over a block's samples, as offsets from its top left pixel.
    struct BlockBounds {
        std::array<std::int32_t, 3> most_inside;
        std::array<std::int32_t, 3> least_inside;
        float nearest_offset;
        float farthest_offset;
    };

    HWY_INLINE BlockBounds block_bounds(int slot) const {
        BlockBounds bounds{};
        for (int i = 0; i < 3; ++i) {
            std::int32_t most = setup_.at_corner[i][0][slot];
            std::int32_t least = most;
            for (int s = 1; s < Samples; ++s) {
                most = std::max(most, setup_.at_corner[i][s][slot]);
                least = std::min(least, setup_.at_corner[i][s][slot]);
            }
            const std::int32_t across = setup_.a[i][slot] * (block_side - 1);
            const std::int32_t down = setup_.b[i][slot] * (block_side - 1);
            bounds.most_inside[i] = most + std::max(across, 0) + std::max(down, 0);
            bounds.least_inside[i] = least + std::min(across, 0) + std::min(down, 0);
        }
        bounds.nearest_offset = bounds.farthest_offset = setup_.nearness_offset[0][slot];
        for (int s = 1; s < Samples; ++s) {
            const float offset = setup_.nearness_offset[s][slot];
            bounds.nearest_offset = std::max(bounds.nearest_offset, offset);
            bounds.farthest_offset = std::min(bounds.farthest_offset, offset);
        }
        return bounds;
    }

    // With a block in each lane, drops those that the triangle misses or is hidden in. Rounding
    // never reverses an order, so the depth formula at a block's corner bounds it exactly.
    template <bool Holes>
    HWY_INLINE BlockBits sort_blocks(int slot, const BlockBounds& bounds, int first_row,
                                     int row_count, std::uint64_t columns) {
        const Plane plane = setup_.nearness[slot];
        constexpr float span = block_side - 1;
        const float near_x = plane.per_x > 0 ? span : 0;
        const float near_y = plane.per_y > 0 ? span : 0;
        BlockBits blocks;
        for (int column = 0; column < blocks_across; column += lanes) {
            const Int x = shift_left<2>(hn::Iota(int_tag, column));
            const Float dx = to_float(x) - floats(setup_.anchor_x[slot]);
            for (int row = 0; row < row_count; ++row) {
                const int y = (first_row + row) * block_side;
                Int most = ints(0);
                Int least = ints(0);
                for (int i = 0; i < 3; ++i) {
                    const Int edge = ints(setup_.a[i][slot]) * x + ints(setup_.b[i][slot] * y);
                    most = most | (edge + ints(bounds.most_inside[i]));
                    least = least | (edge + ints(bounds.least_inside[i]));
                }
                const Float dy = floats(static_cast<float>(y) - setup_.anchor_y[slot]);
                const Float nearest = value_at(plane, dx + floats(near_x), dy + floats(near_y)) +
                                      floats(bounds.nearest_offset);
                float* known = &farthest_[(first_row + row) * blocks_across + column];
                const auto shows = hn::And(not_negative(most), nearest > load(known));
                const auto covered = hn::And(shows, not_negative(least));
                const std::uint64_t covered_bits = mask_to_bits(covered) << column & columns;
                blocks.crossed |= ((mask_to_bits(shows) << column & columns) ^ covered_bits)
                                  << (row * blocks_across);
                blocks.covered |= covered_bits << (row * blocks_across);
                if (!Holes && covered_bits != 0) {
                    const Float farthest =
                        value_at(plane, dx + floats(span - near_x), dy + floats(span - near_y)) +
                        floats(bounds.farthest_offset);
                    store(hn::IfThenElse(covered, larger(farthest, load(known)), load(known)),
                          known);
                }
            }
        }
        return blocks;
    }

    template <bool InsideTest, bool Holes>
    HWY_INLINE Output test_blocks(int slot, std::uint32_t entry, int first_row,
                                  std::uint64_t blocks, const Texture* texture, Output out) {
        for (; blocks != 0; blocks &= blocks - 1) {
            const auto block = static_cast<std::uint32_t>(
                first_row * blocks_across + hwy::Num0BitsBelowLS1Bit_Nonzero64(blocks));
            Coverage<Samples> passed;
            for (int first = 0; first < block_pixels; first += lanes) {
                test_pixels<InsideTest, Holes>(slot, block, first, texture, passed);
            }
            *out = {passed, entry, block};
            out += passed.any() ? 1 : 0;
        }
        return out;
    }

    template <bool InsideTest, bool Holes>
    HWY_INLINE void test_pixels(int slot, std::uint32_t block, int first, const Texture* texture,
                                Coverage<Samples>& passed) {
        std::array<Int, 3> edges;
        for (int i = 0; i < 3; ++i) {
            edges[i] = ints(setup_.a[i][slot]) * int_pixels.columns(block, first) +
                       ints(setup_.b[i][slot]) * int_pixels.rows(block, first);
        }
        const Float x = float_pixels.columns(block, first) - floats(setup_.anchor_x[slot]);
        const Float y = float_pixels.rows(block, first) - floats(setup_.anchor_y[slot]);
        const Float at_center = value_at(setup_.nearness[slot], x, y);
        Int alpha = ints(0);
        if constexpr (Holes) {
            alpha = alpha_margin(*texture, shading_.varyings[slot], shading_.weights(slot), x, y);
        }

        float* const block_nearness = nearness_ + std::size_t{block} * Samples * block_pixels;
        for (int s = 0; s < Samples; ++s) {
            float* const stored = &block_nearness[s * block_pixels + first];
            const Float nearness = at_center + floats(setup_.nearness_offset[s][slot]);
            auto passes = nearness > load(stored);
            if constexpr (InsideTest) {
                const Int signs = (edges[0] + ints(setup_.at_corner[0][s][slot])) |
                                  (edges[1] + ints(setup_.at_corner[1][s][slot])) |
                                  (edges[2] + ints(setup_.at_corner[2][s][slot]));
                passes = hn::And(passes, not_negative(signs));
            }
            if constexpr (Holes) {
                passes = hn::And(passes, not_negative(alpha));
            }
            store(hn::IfThenElse(passes, nearness, load(stored)), stored);
            passed.add(s, first, mask_to_bits(passes));
        }
    }

    Corners corners_;
    RasterSetup<Samples> setup_{};
    ShadeSetup shading_{};
    // No sample of the block is farther than this.
    alignas(64) std::array<float, tile_blocks> farthest_{};
    float* nearness_ = nullptr;
};
