// The places that a tile's colours can go, with the resolve of ../resolve.cpp.

// The mean in each field of a word, with halves rounded to even. `ones` has a 1 in each field.
template <int Samples>
HWY_INLINE Word mean_of_fields(Word sums, std::uint32_t ones) {
    if constexpr (Samples == 1) {
        return sums;
    } else {
        constexpr int bits = Samples == 4 ? 2 : 4;
        static_assert(1 << bits == Samples);
        const Word odd = shift_right<bits>(sums) & words(ones);
        return shift_right<bits>(sums + words(ones * (Samples / 2 - 1)) + odd);
    }
}

// Keeps a colour for each sample.
template <int Samples>
struct SampleCanvas {
    static HWY_INLINE Word pack(const Triple& rgb) { return to_fields<8>(rgb) | words(opaque); }

    HWY_INLINE void paint(Fragment<Samples> fragment, Word color) const {
        for (int s = 0; s < Samples; ++s) {
            Color* const stored = samples + s * sample_stride + fragment.visit.patch() * lanes;
            store(hn::IfThenElse(fragment.coverage.mask(s), color, load(stored)), stored);
        }
    }

    void clear(Color background) const {
        for (std::size_t i = 0; i < Samples * sample_stride; i += lanes) {
            store(words(background), samples + i);
        }
    }

    void resolve(Color* pixels) const {
        constexpr std::uint32_t ones = 0x00010001;
        for (int i = 0; i < tile_pixels; i += lanes) {
            Word blue_red = words(0);
            Word green = words(0);
            for (int s = 0; s < Samples; ++s) {
                const Word color = load(samples + s * sample_stride + i);
                blue_red = blue_red + (color & words(255 * ones));
                green = green + (color & words(255 << 8));
            }
            store((mean_of_fields<Samples>(blue_red, ones) & words(255 * ones)) |
                      shift_left<8>(mean_of_fields<Samples>(shift_right<8>(green), 1)),
                  pixels + i);
        }
    }

    Color* samples;
};

// Keeps only the sum of each pixel's samples, in 10 bits a channel. That is enough for a picture,
// because no two visible fragments share a sample.
template <int Samples>
struct SumCanvas {
    static_assert(Samples * 255 + Samples / 2 < 1 << 10);

    SumCanvas(std::uint32_t* pixel_sums, Color color)
        : sums(pixel_sums),
          background(channel(color, 0) | channel(color, 1) << 10 | channel(color, 2) << 20) {
        for (int i = 0; i < tile_pixels; i += lanes) {
            store(words(Samples * background), sums + i);
        }
    }

    static HWY_INLINE Word pack(const Triple& rgb) { return to_fields<10>(rgb); }

    // A field may borrow from the next here, but the sum always pays it back.
    HWY_INLINE void paint(Fragment<Samples> fragment, Word color) const {
        std::uint32_t* const sum = sums + fragment.visit.patch() * lanes;
        store(load(sum) + (color - words(background)) * fragment.coverage.counts(), sum);
    }

    void resolve(Color* pixels) const {
        for (int i = 0; i < tile_pixels; i += lanes) {
            const Word mean = mean_of_fields<Samples>(load(sums + i), 1 | 1 << 10 | 1 << 20);
            store((mean & words(0xFF)) | (shift_right<2>(mean) & words(0xFF00)) |
                      (shift_right<4>(mean) & words(0xFF0000)),
                  pixels + i);
        }
    }

    std::uint32_t* sums;
    std::uint32_t background;
};

// For fragments that each fill their patch, and so have nothing to resolve.
template <int Samples>
struct PixelCanvas {
    static HWY_INLINE Word pack(const Triple& rgb) { return to_fields<8>(rgb); }

    HWY_INLINE void paint(Fragment<Samples> fragment, Word color) const {
        store(color, pixels + fragment.visit.patch() * lanes);
    }

    Color* pixels;
};
