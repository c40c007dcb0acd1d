// The lane types, and the shader's operations on them. ../scalar_lanes.hpp has the plain ones.

namespace hn = hwy::HWY_NAMESPACE;

#undef RST_LANE_FUNCTION
#define RST_LANE_FUNCTION HWY_INLINE

// A lane is a pixel, and a block is one, two or four vectors.
constexpr hn::CappedTag<float, block_pixels> float_tag;
constexpr hn::CappedTag<std::int32_t, block_pixels> int_tag;
constexpr hn::CappedTag<std::uint32_t, block_pixels> word_tag;
constexpr int lanes = static_cast<int>(hn::MaxLanes(float_tag));
using Float = hn::Vec<decltype(float_tag)>;
using Int = hn::Vec<decltype(int_tag)>;
using Word = hn::Vec<decltype(word_tag)>;

// A lane is a vertex or a triangle, in double.
using DoubleTag = hn::CappedTag<double, block_pixels / 2>;
constexpr DoubleTag double_tag;
constexpr hn::Rebind<float, DoubleTag> half_float_tag;
constexpr hn::Rebind<std::int32_t, DoubleTag> half_int_tag;
constexpr int double_lanes = static_cast<int>(hn::MaxLanes(double_tag));
using Double = hn::Vec<DoubleTag>;

// clang-format off
HWY_INLINE Float floats(float value) { return hn::Set(float_tag, value); }
HWY_INLINE Int ints(std::int32_t value) { return hn::Set(int_tag, value); }
HWY_INLINE Word words(std::uint32_t value) { return hn::Set(word_tag, value); }
HWY_INLINE Double doubles(double value) { return hn::Set(double_tag, value); }

template <class Lanes> HWY_INLINE Lanes smaller(Lanes a, Lanes b) { return hn::Min(a, b); }
template <class Lanes> HWY_INLINE Lanes larger(Lanes a, Lanes b) { return hn::Max(a, b); }
template <int bits, class Lanes> HWY_INLINE Lanes shift_left(Lanes a) { return hn::ShiftLeft<bits>(a); }
template <int bits, class Lanes> HWY_INLINE Lanes shift_right(Lanes a) { return hn::ShiftRight<bits>(a); }
HWY_INLINE Int gather(const std::int32_t* table, Int index) { return hn::GatherIndex(int_tag, table, index); }
HWY_INLINE Word gather(const std::uint32_t* table, Int index) { return hn::GatherIndex(word_tag, table, index); }

HWY_INLINE Float square_root(Float a) { return hn::Sqrt(a); }
HWY_INLINE Float round_down(Float a) { return hn::Floor(a); }
HWY_INLINE Int nearest_int(Float a) { return hn::NearestInt(a); }
HWY_INLINE Float to_float(Int a) { return hn::ConvertTo(float_tag, a); }
HWY_INLINE Int to_int(Word a) { return hn::BitCast(int_tag, a); }
HWY_INLINE Word to_word(Int a) { return hn::BitCast(word_tag, a); }
HWY_INLINE Int bits_of(Float a) { return hn::BitCast(int_tag, a); }
HWY_INLINE bool all_zero(Int a) { return hn::AllTrue(int_tag, a == ints(0)); }

HWY_INLINE Float load(const float* from) { return hn::Load(float_tag, from); }
HWY_INLINE Int load(const std::int32_t* from) { return hn::Load(int_tag, from); }
HWY_INLINE Word load(const std::uint32_t* from) { return hn::Load(word_tag, from); }
HWY_INLINE void store(Float value, float* to) { hn::Store(value, float_tag, to); }
HWY_INLINE void store(Word value, std::uint32_t* to) { hn::Store(value, word_tag, to); }
// clang-format on

// Lane i is bit i.
HWY_INLINE std::uint64_t mask_to_bits(hn::Mask<decltype(float_tag)> mask) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(float_tag, mask, bytes.data());
    return lanes > 8 ? bytes[0] | bytes[1] << 8 : bytes[0];
}

HWY_INLINE auto bits_to_mask(std::uint64_t bits) {
    std::array<std::uint8_t, 8> bytes{};
    std::memcpy(bytes.data(), &bits, sizeof bits);
    return hn::LoadMaskBits(word_tag, bytes.data());
}

HWY_INLINE auto not_negative(Int value) {
    return hn::RebindMask(float_tag, value > ints(-1));
}

// The column and row, in the tile, of each pixel of a block in a given column or row of blocks.
template <class Lane>
struct PixelTable {
    constexpr PixelTable() {
        for (int pixel = 0; pixel < block_pixels; ++pixel) {
            const int row = pixel / block_side;
            for (int i = 0; i < blocks_across; ++i) {
                x[i][pixel] = static_cast<Lane>(i * block_side + pixel % block_side);
            }
            for (int i = 0; i < blocks_down; ++i) {
                y[i][pixel] = static_cast<Lane>(i * block_side + row);
            }
        }
    }

    // One vector's worth, from the block's pixel `first` on.
    HWY_INLINE auto columns(unsigned block, int first) const {
        return load(&x[block % blocks_across][first]);
    }
    HWY_INLINE auto rows(unsigned block, int first) const {
        return load(&y[block / blocks_across][first]);
    }

    alignas(64) std::array<std::array<Lane, block_pixels>, blocks_across> x{};
    alignas(64) std::array<std::array<Lane, block_pixels>, blocks_down> y{};
};

constexpr PixelTable<std::int32_t> int_pixels;
constexpr PixelTable<float> float_pixels;
