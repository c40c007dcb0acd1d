// The resolve of ../resolve.cpp, and the copy from a tile's blocks to the picture's rows.

// Of two sums in one word, with halves rounded to even.
template <int Samples>
HWY_INLINE Word mean_pairs(Word sums) {
    if constexpr (Samples == 1) {
        return sums;
    } else {
        constexpr int bits = Samples == 4 ? 2 : 4;
        static_assert(1 << bits == Samples);
        const Word odd = shift_right<bits>(sums) & words(0x00010001);
        return shift_right<bits>(sums + words(0x00010001 * (Samples / 2 - 1)) + odd) &
               words(0x00FF00FF);
    }
}

// `sample_at(s, first)` gives sample s of the block's pixels from `first` on.
template <int Samples, class SampleAt>
HWY_INLINE void resolve_block(const SampleAt& sample_at, Color* pixels) {
    for (int first = 0; first < block_pixels; first += lanes) {
        Word blue_red = words(0);
        Word green = words(0);
        for (int s = 0; s < Samples; ++s) {
            const Word color = sample_at(s, first);
            blue_red = blue_red + (color & words(0x00FF00FF));
            green = green + (color & words(0x0000FF00));
        }
        store(mean_pairs<Samples>(blue_red) |
                  shift_left<8>(mean_pairs<Samples>(shift_right<8>(green))),
              pixels + first);
    }
}

constexpr std::size_t pixel_bytes = 3;

// `pixels` has 16 to a block.
void write_tile(const Color* pixels, const cv::Rect& rect, cv::Mat& picture) {
    constexpr hn::Full128<std::uint32_t> four_pixels;
    constexpr hn::Full128<std::uint8_t> bytes;
    alignas(16) static constexpr std::array<std::uint8_t, 16> without_alpha{0, 1, 2,  4,  5,  6,
                                                                            8, 9, 10, 12, 13, 14};
    const auto order = hn::Load(bytes, without_alpha.data());
    const int width = rect.width;
    for (int y = 0; y < rect.height; ++y) {
        const Color* from =
            &pixels[y / block_side * blocks_across * block_pixels + y % block_side * block_side];
        std::uint8_t* to = picture.ptr(rect.y + y, rect.x);
        // Each store writes four bytes too many, which must not reach another thread's tile.
        int x = 0;
        for (; x + block_side + 2 <= width; x += block_side, from += block_pixels) {
            hn::StoreU(hn::TableLookupBytes(hn::BitCast(bytes, hn::Load(four_pixels, from)), order),
                       bytes, to + x * pixel_bytes);
        }
        for (int i = 0; x + i < width; ++i) {
            std::memcpy(to + (x + i) * pixel_bytes,
                        &from[i / block_side * block_pixels + i % block_side], pixel_bytes);
        }
    }
}

void fill_tile(Color color, const cv::Rect& rect, cv::Mat& picture) {
    std::array<cv::Vec3b, tile_width> row;
    row.fill(to_bgr(color));
    for (int y = 0; y < rect.height; ++y) {
        std::memcpy(picture.ptr(rect.y + y, rect.x), row.data(), rect.width * pixel_bytes);
    }
}
