// The lane operations on the vectors of one of Highway's targets. pipeline/one_lane.hpp has the
// plain ones.

#define RST_INLINE HWY_INLINE
#define RST_LAMBDA HWY_ATTR

namespace hn = hwy::HWY_NAMESPACE;

// A lane is a pixel or a triangle. There are 4, 8 or 16.
constexpr std::size_t max_lanes = 16;
constexpr hn::CappedTag<float, max_lanes> float_tag{};
constexpr hn::CappedTag<std::int32_t, max_lanes> int_tag{};
constexpr hn::CappedTag<std::uint32_t, max_lanes> word_tag{};
constexpr int lanes = static_cast<int>(hn::MaxLanes(float_tag));
constexpr std::size_t lane_alignment = sizeof(float) * lanes;
constexpr int group_size = 64;            // Triangles that are set up together.
constexpr int run_vectors = 256 / lanes;  // Vectors of fragments that are shaded together.

using Float = hn::Vec<decltype(float_tag)>;
using Int = hn::Vec<decltype(int_tag)>;
using Word = hn::Vec<decltype(word_tag)>;
using FloatMask = hn::Mask<decltype(float_tag)>;
using IntMask = hn::Mask<decltype(int_tag)>;

// Each lane as two halves.
constexpr hn::Repartition<std::int16_t, decltype(int_tag)> short_tag{};
using Short = hn::Vec<decltype(short_tag)>;

// The same lanes in double.
constexpr hn::CappedTag<double, max_lanes / 2> double_tag{};
constexpr hn::CappedTag<float, lanes / 2> half_float_tag{};
constexpr hn::CappedTag<std::int32_t, lanes / 2> half_int_tag{};
struct Wide {
    hn::Vec<decltype(double_tag)> low;
    hn::Vec<decltype(double_tag)> high;
};

// clang-format off
HWY_INLINE Float floats(float value) { return hn::Set(float_tag, value); }
HWY_INLINE Int ints(std::int32_t value) { return hn::Set(int_tag, value); }
HWY_INLINE Word words(std::uint32_t value) { return hn::Set(word_tag, value); }
HWY_INLINE Short shorts(std::int32_t value) { return hn::Set(short_tag, static_cast<std::int16_t>(value)); }
HWY_INLINE Wide wides(double value) { return {hn::Set(double_tag, value), hn::Set(double_tag, value)}; }
HWY_INLINE Int lane_numbers() { return hn::Iota(int_tag, 0); }

HWY_INLINE Float load(const float* from) { return hn::LoadU(float_tag, from); }
HWY_INLINE Int load(const std::int32_t* from) { return hn::LoadU(int_tag, from); }
HWY_INLINE Word load(const std::uint32_t* from) { return hn::LoadU(word_tag, from); }
HWY_INLINE void store(Float value, float* to) { hn::StoreU(value, float_tag, to); }
HWY_INLINE void store(Int value, std::int32_t* to) { hn::StoreU(value, int_tag, to); }
HWY_INLINE void store(Word value, std::uint32_t* to) { hn::StoreU(value, word_tag, to); }

template <class Lanes> HWY_INLINE Lanes smaller(Lanes a, Lanes b) { return hn::Min(a, b); }
template <class Lanes> HWY_INLINE Lanes larger(Lanes a, Lanes b) { return hn::Max(a, b); }
template <class Mask, class Lanes> HWY_INLINE Lanes choose(Mask first, Lanes a, Lanes b) { return hn::IfThenElse(first, a, b); }
template <int bits, class Lanes> HWY_INLINE Lanes shift_left(Lanes a) { return hn::ShiftLeft<bits>(a); }
template <int bits, class Lanes> HWY_INLINE Lanes shift_right(Lanes a) { return hn::ShiftRight<bits>(a); }

HWY_INLINE Float magnitude(Float a) { return hn::Abs(a); }
HWY_INLINE Float square_root(Float a) { return hn::Sqrt(a); }
HWY_INLINE Float round_down(Float a) { return hn::Floor(a); }
HWY_INLINE Float to_float(Int a) { return hn::ConvertTo(float_tag, a); }
HWY_INLINE Int to_int(Word a) { return hn::BitCast(int_tag, a); }
HWY_INLINE Word to_word(Int a) { return hn::BitCast(word_tag, a); }
HWY_INLINE Int bits_of(Float a) { return hn::BitCast(int_tag, a); }
HWY_INLINE Float from_bits(Int a) { return hn::BitCast(float_tag, a); }
HWY_INLINE bool all_zero(Int a) { return hn::AllTrue(int_tag, a == ints(0)); }
HWY_INLINE FloatMask for_floats(IntMask mask) { return hn::RebindMask(float_tag, mask); }
HWY_INLINE IntMask for_ints(FloatMask mask) { return hn::RebindMask(int_tag, mask); }
HWY_INLINE float largest_lane(Float a) { return hn::GetLane(hn::MaxOfLanes(float_tag, a)); }

HWY_INLINE Wide operator+(const Wide& a, const Wide& b) { return {a.low + b.low, a.high + b.high}; }
HWY_INLINE Wide operator-(const Wide& a, const Wide& b) { return {a.low - b.low, a.high - b.high}; }
HWY_INLINE Wide operator*(const Wide& a, const Wide& b) { return {a.low * b.low, a.high * b.high}; }
HWY_INLINE Wide operator/(const Wide& a, const Wide& b) { return {a.low / b.low, a.high / b.high}; }
HWY_INLINE Wide smaller(Wide a, Wide b) { return {hn::Min(a.low, b.low), hn::Min(a.high, b.high)}; }
HWY_INLINE Wide larger(Wide a, Wide b) { return {hn::Max(a.low, b.low), hn::Max(a.high, b.high)}; }
// clang-format on

// Fused on some targets and not on others, so only for results that are exact or approximate.
HWY_INLINE Float multiply_add(Float a, Float b, Float c) {
    return hn::MulAdd(a, b, c);
}
HWY_INLINE Wide multiply_add(const Wide& a, const Wide& b, const Wide& c) {
    return {hn::MulAdd(a.low, b.low, c.low), hn::MulAdd(a.high, b.high, c.high)};
}

HWY_INLINE Wide load(const double* from) {
    return {hn::LoadU(double_tag, from), hn::LoadU(double_tag, from + lanes / 2)};
}
HWY_INLINE void store(const Wide& value, double* to) {
    hn::StoreU(value.low, double_tag, to);
    hn::StoreU(value.high, double_tag, to + lanes / 2);
}
HWY_INLINE Wide widen(Float a) {
    return {hn::PromoteTo(double_tag, hn::LowerHalf(half_float_tag, a)),
            hn::PromoteTo(double_tag, hn::UpperHalf(half_float_tag, a))};
}
HWY_INLINE Wide widen(Int a) {
    return {hn::PromoteTo(double_tag, hn::LowerHalf(half_int_tag, a)),
            hn::PromoteTo(double_tag, hn::UpperHalf(half_int_tag, a))};
}
HWY_INLINE Float narrow(const Wide& a) {
    return hn::Combine(float_tag, hn::DemoteTo(half_float_tag, a.high),
                       hn::DemoteTo(half_float_tag, a.low));
}
// For magnitudes up to 2^22. Floats near 1.5 x 2^23 are whole numbers, so the sum does the
// rounding, halves to even, and its lowest bits hold the result.
HWY_INLINE Int nearest_int(Float value) {
    return bits_of(value + floats(0x1.8p23F)) - ints(0x4B400000);
}
// Doubles near 1.5 x 2^52 are whole numbers, so the sum rounds, and its low half is the result.
HWY_INLINE Int nearest_int(const Wide& a) {
    const Wide sum = a + wides(0x1.8p52);
    return hn::ConcatEven(int_tag, hn::BitCast(int_tag, sum.high), hn::BitCast(int_tag, sum.low));
}
// Not for NaN, which compares as neither.
HWY_INLINE Wide clamp_around_zero(const Wide& value, double limit) {
    return smaller(larger(value, wides(-limit)), wides(limit));
}
// `bit` in the lanes that are negative or NaN.
HWY_INLINE Int unless_at_least_zero(const Wide& a, std::int32_t bit) {
    const auto passes = [](auto half) HWY_ATTR {
        return hn::BitCast(int_tag, hn::VecFromMask(double_tag, half >= hn::Zero(double_tag)));
    };
    return hn::AndNot(hn::ConcatEven(int_tag, passes(a.high), passes(a.low)), ints(bit));
}

// Goes by the sign bit alone.
HWY_INLINE Float where_negative(Float sign, Float a, Float b) {
    // Highway 1.0 gets this wrong for SSSE3, which has no instruction for it.
    return HWY_TARGET == HWY_SSSE3 ? choose(for_floats(bits_of(sign) < ints(0)), a, b)
                                   : hn::IfNegativeThenElse(sign, a, b);
}

// Gives `least` for NaN too, as x86's maximum does by itself.
HWY_INLINE Float at_least(Float value, Float least) {
    return HWY_ARCH_X86 ? hn::Max(value, least) : choose(value > least, value, least);
}

// AVX-512 has these as one instruction each, which compilers do not find from the portable form.
// clang-format off
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
HWY_INLINE FloatMask and_greater(FloatMask mask, Float a, Float b) { return {_mm512_mask_cmp_ps_mask(mask.raw, a.raw, b.raw, _CMP_GT_OQ)}; }
HWY_INLINE void store_where(IntMask mask, Int value, std::int32_t* to) { hn::BlendedStore(value, mask, int_tag, to); }
HWY_INLINE void store_where(FloatMask mask, Float value, float* to) { hn::BlendedStore(value, mask, float_tag, to); }
#else
HWY_INLINE FloatMask and_greater(FloatMask mask, Float a, Float b) { return hn::And(mask, a > b); }
template <class Mask, class Lanes, class Lane> HWY_INLINE void store_where(Mask mask, Lanes value, Lane* to) { store(choose(mask, value, load(to)), to); }
#endif
// clang-format on

// Into the second-level cache, which can wait for more lines at once than the first.
HWY_INLINE void prefetch_far(const void* address) {
#if HWY_ARCH_X86
    _mm_prefetch(static_cast<const char*>(address), _MM_HINT_T1);
#else
    hwy::Prefetch(static_cast<const char*>(address));
#endif
}

// For assertions: whether the lanes that count are all from `least` to `most`.
[[maybe_unused]] HWY_INLINE bool are_within(IntMask counts, Int value, std::int64_t least,
                                            std::int64_t most) {
    const IntMask is_outside = hn::Or(
        value<ints(static_cast<std::int32_t>(least)), value> ints(static_cast<std::int32_t>(most)));
    return hn::AllFalse(int_tag, hn::And(counts, is_outside));
}

// For each choice among eight lanes, as bits, the numbers of those chosen.
constexpr auto chosen_lanes = [] {
    std::array<std::array<std::uint8_t, 8>, 256> table{};
    for (std::size_t bits = 0; bits < table.size(); ++bits) {
        for (std::size_t lane = 0, count = 0; lane < 8; ++lane) {
            if ((bits >> lane & 1) != 0) {
                table[bits][count++] = static_cast<std::uint8_t>(lane);
            }
        }
    }
    return table;
}();

// The numbers of the chosen lanes come first.
HWY_INLINE Int lanes_of(IntMask mask) {
    if constexpr (lanes == 16) {
        return hn::Compress(lane_numbers(), mask);
    } else {
        // With Highway 1.0's Compress, GCC copies a table like this to the stack at every call.
        std::array<std::uint8_t, 8> bits;
        hn::StoreMaskBits(int_tag, mask, bits.data());
        const hn::CappedTag<std::uint8_t, lanes> byte_tag;
        return hn::PromoteTo(int_tag, hn::LoadU(byte_tag, chosen_lanes[bits[0]].data()));
    }
}
HWY_INLINE Int shuffled(Int value, Int from) {
    return hn::TableLookupLanes(value, hn::IndicesFromVec(int_tag, from));
}
// Moves the chosen lanes to the front, and stores all. Zen 4 is very slow to do both at once.
HWY_INLINE void store_packed(IntMask mask, Int value, std::int32_t* to) {
    if constexpr (lanes == 16) {
        store(hn::Compress(value, mask), to);
    } else {
        store(shuffled(value, lanes_of(mask)), to);
    }
}
HWY_INLINE int count_of(IntMask mask) {
    return static_cast<int>(hn::CountTrue(int_tag, mask));
}

// Four floats for each 128 bits, from the lanes `first`, `first + 4` and so on.
template <class Tag, class RowOf>
HWY_INLINE hn::Vec<Tag> load_rows(Tag tag, const RowOf& row_of, int first) {
    constexpr int count = static_cast<int>(hn::MaxLanes(Tag()));
    if constexpr (count == 4) {
        return hn::LoadU(tag, row_of(first));
    } else {
        const hn::Half<Tag> half;
        return hn::Combine(tag, load_rows(half, row_of, first + count / 2),
                           load_rows(half, row_of, first));
    }
}

// The first three floats at row_of(lane); a fourth must be readable. Plain loads and a transpose
// beat gather instructions.
template <class RowOf>
HWY_INLINE std::array<Float, 3> transposed(const RowOf& row_of) {
    const Float a = load_rows(float_tag, row_of, 0);
    const Float b = load_rows(float_tag, row_of, 1);
    const Float c = load_rows(float_tag, row_of, 2);
    const Float d = load_rows(float_tag, row_of, 3);
    const auto xy_ab = hn::BitCast(double_tag, hn::InterleaveLower(float_tag, a, b));
    const auto xy_cd = hn::BitCast(double_tag, hn::InterleaveLower(float_tag, c, d));
    const auto z_ab = hn::BitCast(double_tag, hn::InterleaveUpper(float_tag, a, b));
    const auto z_cd = hn::BitCast(double_tag, hn::InterleaveUpper(float_tag, c, d));
    return {hn::BitCast(float_tag, hn::InterleaveLower(double_tag, xy_ab, xy_cd)),
            hn::BitCast(float_tag, hn::InterleaveUpper(double_tag, xy_ab, xy_cd)),
            hn::BitCast(float_tag, hn::InterleaveLower(double_tag, z_ab, z_cd))};
}

template <class Value, class IndexOf>
HWY_INLINE std::array<Float, 3> gather(const Value* values, const IndexOf& index_of) {
    const float* const first = values->data();
    return transposed([&](int lane) HWY_ATTR {
        return first +
               std::size_t{Value::SizeAtCompileTime} * static_cast<std::uint32_t>(index_of(lane));
    });
}

// By shuffles, one for each vector's worth of the table.
HWY_INLINE Int look_up(const std::array<std::int32_t, max_lanes>& table, Int index) {
    const Int within = index & ints(lanes - 1);
    Int result = shuffled(load(table.data()), within);
    for (int first = lanes; first < static_cast<int>(max_lanes); first += lanes) {
        result = choose(index < ints(first), result, shuffled(load(&table[first]), within));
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
