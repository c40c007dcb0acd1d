// The shader's lane operations on plain numbers. vector/lanes.inl.hpp has the same on vectors.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>

#define RST_LANE_FUNCTION inline

namespace rst::pipeline::scalar {

using Float = float;
using Int = std::int32_t;
using Word = std::uint32_t;

// clang-format off
inline Float floats(float value) { return value; }
inline Int ints(std::int32_t value) { return value; }
inline Word words(std::uint32_t value) { return value; }

template <class Lane> Lane smaller(Lane a, Lane b) { return a < b ? a : b; }
template <class Lane> Lane larger(Lane a, Lane b) { return a > b ? a : b; }
template <int bits, class Lane> Lane shift_left(Lane a) { return a << bits; }
template <int bits, class Lane> Lane shift_right(Lane a) { return a >> bits; }
inline Int look_up(const std::array<Int, 16>& table, Int index) { return table[index]; }
inline std::array<Word, 2> gather_pairs(const Word* table, Int index) { return {table[index], table[index + 1]}; }

inline Float square_root(Float a) { return std::sqrt(a); }
inline Float round_down(Float a) { return std::floor(a); }
inline Float to_float(Int a) { return static_cast<Float>(a); }
inline Int to_int(Word a) { return static_cast<Int>(a); }
inline Word to_word(Int a) { return static_cast<Word>(a); }
inline bool all_zero(Int a) { return a == 0; }
// clang-format on

inline Int bits_of(Float a) {
    Int bits = 0;
    std::memcpy(&bits, &a, sizeof bits);
    return bits;
}

}  // namespace rst::pipeline::scalar
