// A patch is the pixels that one vector holds: one, two or four rows of a strip. A tile's patches
// are numbered in the order in which it stores them, down each strip in turn.

constexpr int patch_height_bits = lanes / 8;
constexpr int patch_height = 1 << patch_height_bits;
static_assert(patch_height * strip_width == lanes);
constexpr int strip_patches = tile_height / patch_height;
constexpr int tile_patches = tile_strips * strip_patches;

// One triangle on one patch. A triangle's patches have consecutive numbers.
struct Visit {
    std::uint32_t number;

    HWY_INLINE std::size_t triangle() const { return number / tile_patches; }
    HWY_INLINE std::size_t patch() const { return number % tile_patches; }
};
static_assert(tile_patches <= 256, "a tile can have nearly 2^24 triangles");

// The column and row, in the tile, of each pixel of a patch.
template <class Lane>
class PixelTable {
public:
    constexpr PixelTable() {
        for (int i = 0; i < tile_strips * lanes; ++i) {
            const int column = i / lanes * strip_width + i % strip_width;
            x_[i] = static_cast<Lane>(column);
        }
        for (int i = 0; i < tile_height * strip_width; ++i) {
            const int row = i / strip_width;
            y_[i] = static_cast<Lane>(row);
        }
    }

    HWY_INLINE auto x(std::size_t patch) const { return load(&x_[patch / strip_patches * lanes]); }
    HWY_INLINE auto y(std::size_t patch) const { return load(&y_[patch % strip_patches * lanes]); }

private:
    alignas(64) std::array<Lane, std::size_t{tile_strips} * lanes> x_{};
    alignas(64) std::array<Lane, std::size_t{tile_height} * strip_width> y_{};
};

constexpr PixelTable<std::int32_t> int_pixels;
constexpr PixelTable<float> float_pixels;

// One bit for each sample of a patch: its pixels' first samples, then their second, and so on.
template <int Samples>
class Coverage {
public:
    static HWY_INLINE Coverage full() {
        Coverage all;
        all.words_.fill(UINT32_MAX >> std::max(32 - Samples * lanes, 0));
        return all;
    }

    HWY_INLINE void add(int s, FloatMask mask) {
        words_[s * lanes / 32] |= mask_to_bits(mask) << (s * lanes % 32);
    }

    HWY_INLINE auto mask(int s) const {
        return hn::TestBit(words(words_[s * lanes / 32] >> (s * lanes % 32)),
                           words(1) << hn::Iota(word_tag, 0));
    }

    HWY_INLINE bool any() const {
        std::uint32_t all = 0;
        for (const std::uint32_t word : words_) {
            all |= word;
        }
        return all != 0;
    }

    // How many samples of each pixel there are. The product adds a pixel's bits up in its top
    // field.
    HWY_INLINE Word counts() const {
        static_assert(Samples < 1 << lanes);
        constexpr std::uint32_t first_pixel = UINT32_MAX / ((1U << lanes) - 1);
        Word bits = words(0);
        for (const std::uint32_t word : words_) {
            bits = bits + ((words(word) >> hn::Iota(word_tag, 0)) & words(first_pixel));
        }
        return Samples == 1 ? bits : shift_right<32 - lanes>(bits * words(first_pixel));
    }

    // Takes for itself what is still free, and gives up the rest.
    HWY_INLINE void claim(Coverage& taken) {
        for (std::size_t i = 0; i < words_.size(); ++i) {
            const std::uint32_t before = taken.words_[i];
            taken.words_[i] = before | words_[i];
            words_[i] &= ~before;
        }
    }

private:
    std::array<std::uint32_t, (Samples * lanes + 31) / 32> words_{};
};
