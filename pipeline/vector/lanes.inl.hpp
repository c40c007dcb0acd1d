// The lane types, and the shader's operations on them. ../scalar_lanes.hpp has the plain ones.

namespace hn = hwy::HWY_NAMESPACE;

#undef RST_LANE_FUNCTION
#define RST_LANE_FUNCTION HWY_INLINE

// A lane is a pixel or a triangle. There are 4, 8 or 16.
constexpr std::size_t max_lanes = 16;
constexpr hn::CappedTag<float, max_lanes> float_tag;
constexpr hn::CappedTag<std::int32_t, max_lanes> int_tag;
constexpr hn::CappedTag<std::uint32_t, max_lanes> word_tag;
constexpr int lanes = static_cast<int>(hn::MaxLanes(float_tag));
using Float = hn::Vec<decltype(float_tag)>;
using Int = hn::Vec<decltype(int_tag)>;
using Word = hn::Vec<decltype(word_tag)>;

// A lane is a vertex or a triangle, in double.
using DoubleTag = hn::CappedTag<double, max_lanes / 2>;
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

HWY_INLINE Float square_root(Float a) { return hn::Sqrt(a); }
HWY_INLINE Float round_down(Float a) { return hn::Floor(a); }
HWY_INLINE Float to_float(Int a) { return hn::ConvertTo(float_tag, a); }
HWY_INLINE Int to_int(Word a) { return hn::BitCast(int_tag, a); }
HWY_INLINE Word to_word(Int a) { return hn::BitCast(word_tag, a); }
HWY_INLINE Int bits_of(Float a) { return hn::BitCast(int_tag, a); }
HWY_INLINE bool all_zero(Int a) { return hn::AllTrue(int_tag, a == ints(0)); }

HWY_INLINE Float load(const float* from) { return hn::Load(float_tag, from); }
HWY_INLINE Int load(const std::int32_t* from) { return hn::Load(int_tag, from); }
HWY_INLINE Word load(const std::uint32_t* from) { return hn::Load(word_tag, from); }
HWY_INLINE void store(Float value, float* to) { hn::Store(value, float_tag, to); }
HWY_INLINE void store(Int value, std::int32_t* to) { hn::Store(value, int_tag, to); }
HWY_INLINE void store(Word value, std::uint32_t* to) { hn::Store(value, word_tag, to); }
// clang-format on

HWY_INLINE Double widen(const std::int32_t* from) {
    return hn::PromoteTo(double_tag, hn::Load(half_int_tag, from));
}
HWY_INLINE Double widen(const float* from) {
    return hn::PromoteTo(double_tag, hn::Load(half_float_tag, from));
}
HWY_INLINE void narrow(Double value, std::int32_t* to) {
    hn::Store(hn::DemoteTo(half_int_tag, value), half_int_tag, to);
}
HWY_INLINE void narrow(Double value, float* to) {
    hn::Store(hn::DemoteTo(half_float_tag, value), half_float_tag, to);
}

HWY_INLINE Double clamp_around_zero(Double value, double limit) {
    return smaller(larger(value, doubles(-limit)), doubles(limit));
}

using FloatMask = hn::Mask<decltype(float_tag)>;
using IntMask = hn::Mask<decltype(int_tag)>;

HWY_INLINE FloatMask for_floats(IntMask mask) {
    return hn::RebindMask(float_tag, mask);
}
HWY_INLINE IntMask for_ints(FloatMask mask) {
    return hn::RebindMask(int_tag, mask);
}

// Lane i is bit i, on the little-endian processors that the kernel runs on.
HWY_INLINE std::uint32_t mask_to_bits(FloatMask mask) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(float_tag, mask, bytes.data());
    std::conditional_t<(lanes > 8), std::uint16_t, std::uint8_t> bits = 0;
    std::memcpy(&bits, bytes.data(), sizeof bits);
    return bits;
}

// By shuffles, one for each vector's worth of the table.
HWY_INLINE Int look_up(const std::array<std::int32_t, max_lanes>& table, Int index) {
    const auto within = hn::IndicesFromVec(int_tag, index & ints(lanes - 1));
    Int result = hn::TableLookupLanes(hn::LoadU(int_tag, table.data()), within);
    for (int first = lanes; first < static_cast<int>(max_lanes); first += lanes) {
        result = hn::IfThenElse(index < ints(first), result,
                                hn::TableLookupLanes(hn::LoadU(int_tag, &table[first]), within));
    }
    return result;
}

// Fills a vector with table[i] and table[i + 1] for each index i.
template <class Tag>
HWY_INLINE hn::Vec<Tag> load_pairs(Tag tag, const std::uint32_t* table,
                                   const std::int32_t* indices) {
    constexpr std::size_t count = hn::MaxLanes(Tag());
    if constexpr (count == 2) {
        return hn::LoadU(tag, table + *indices);
    } else {
        const hn::Half<Tag> half;
        return hn::Combine(tag, load_pairs(half, table, indices + count / 4),
                           load_pairs(half, table, indices));
    }
}

// table[index] and table[index + 1]. Plain loads of both at once beat two gather instructions.
HWY_INLINE std::array<Word, 2> gather_pairs(const std::uint32_t* table, const Int& index) {
    alignas(64) std::array<std::int32_t, lanes> indices;
    std::memcpy(indices.data(), &index, sizeof indices);
    const Word low = load_pairs(word_tag, table, indices.data());
    const Word high = load_pairs(word_tag, table, indices.data() + lanes / 2);
    return {hn::ConcatEven(word_tag, high, low), hn::ConcatOdd(word_tag, high, low)};
}
