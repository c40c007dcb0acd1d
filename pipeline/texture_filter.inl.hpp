// Trilinear filtering, written over lane operations: see shader.inl.hpp.

// For magnitudes up to 2^22. Floats near 1.5 x 2^23 are whole numbers, so the sum does the
// rounding, halves to even, and its lowest bits hold the result.
RST_LANE_FUNCTION Int nearest_int(Float value) {
    return bits_of(value + floats(0x1.8p23F)) - ints(0x4B400000);
}

// Mixes two texels, with `share` in 0..255 of 256 going to the second. Two channels at a time fit
// in one word.
RST_LANE_FUNCTION Word mix_pairs(Word a, Word b, Word share) {
    return shift_right<8>(shift_left<8>(a) + (b - a) * share + words(0x00800080)) &
           words(0x00FF00FF);
}

// A texel with 16 bits for each channel.
struct WideTexel {
    Word blue_red;
    Word green_alpha;
};

RST_LANE_FUNCTION WideTexel mix(const WideTexel& a, const WideTexel& b, Word share) {
    return {mix_pairs(a.blue_red, b.blue_red, share),
            mix_pairs(a.green_alpha, b.green_alpha, share)};
}

RST_LANE_FUNCTION WideTexel widen(Word texel) {
    return {texel & words(0x00FF00FF), shift_right<8>(texel) & words(0x00FF00FF)};
}

// Between a texel and the one to its right.
RST_LANE_FUNCTION WideTexel linear(const Texture& texture, Int index, Word rightwards) {
    const std::array<Word, 2> pair = gather_pairs(texture.texels.data(), index);
    return mix(widen(pair[0]), widen(pair[1]), rightwards);
}

RST_LANE_FUNCTION Float wrap(Float coordinate, Wrap mode) {
    return mode == Wrap::Repeat ? coordinate - round_down(coordinate)
                                : smaller(larger(coordinate, floats(0)), floats(1));
}

// u and v are in 0..1.
RST_LANE_FUNCTION WideTexel bilinear(const Texture& texture, Int level, Float u, Float v) {
    const Int width = larger(ints(texture.width) >> level, ints(1));
    const Int height = larger(ints(texture.height) >> level, ints(1));
    // In 1/256 texels from the centre of the border's first texel.
    const Int x = nearest_int(u * to_float(shift_left<8>(width))) + ints(128);
    const Int y = nearest_int(v * to_float(shift_left<8>(height))) + ints(128);
    const Int stride = width + ints(2);
    const Int lower =
        gather(texture.level_starts.data(), level) + shift_right<8>(y) * stride + shift_right<8>(x);
    const Word rightwards = to_word(x & ints(255));
    return mix(linear(texture, lower, rightwards), linear(texture, lower + stride, rightwards),
               to_word(y & ints(255)));
}

// The arguments are the squared distances in texels from a pixel to the next across and the next
// down. The result is log2 of the longer distance, in 1/256 levels. A float's bits, read as an
// integer, are its logarithm: exact at powers of two, and a straight line between them.
RST_LANE_FUNCTION Int level_of_detail(const Texture& texture, Float across, Float down) {
    const Int bits = larger(bits_of(across) & ints(INT32_MAX), bits_of(down) & ints(INT32_MAX));
    const Int level = shift_right<16>(bits) - ints(127 << 7);
    const auto last = static_cast<std::int32_t>(texture.level_starts.size()) - 1;
    return smaller(larger(level, ints(0)), ints(last << 8));
}

RST_LANE_FUNCTION WideTexel trilinear(const Texture& texture, Float u, Float v, Int detail) {
    u = wrap(u, texture.wrap_u);
    v = wrap(v, texture.wrap_v);
    const Int towards_coarser = detail & ints(255);
    const WideTexel finer = bilinear(texture, shift_right<8>(detail), u, v);
    if (all_zero(towards_coarser)) {
        return finer;
    }
    const WideTexel coarser = bilinear(texture, shift_right<8>(detail + ints(255)), u, v);
    return mix(finer, coarser, to_word(towards_coarser));
}
