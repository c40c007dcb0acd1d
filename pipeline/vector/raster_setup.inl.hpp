// What the inside test and the depth test need of a group: the edge functions of Triangle.cpp, in
// the 32-bit form that ../limits.hpp derives, and the depth plane of ../interpolator.cpp.

template <int Samples>
struct alignas(64) RasterSetup {
    // Sample s of the tile's pixel (x, y) is inside edge i if a[i] x + b[i] y > limit[i][s].
    std::array<PerTriangle<std::int32_t>, 3> a, b;
    std::array<std::array<PerTriangle<std::int32_t>, Samples>, 3> limit;

    // The bounding box, in the tile's pixels. A triangle that can be skipped has top > bottom.
    PerTriangle<std::int32_t> left, top, right, bottom;

    Planes nearness;
    std::array<PerTriangle<float>, Samples> nearness_offset;  // From the centre to the sample.

    void set(const Corners& corners, int count, const Tile& tile) {
        for (int first = 0; first < count; first += double_lanes) {
            set_wide_values(corners, first);
        }
        for (int first = 0; first < count; first += lanes) {
            for (int i = 0; i < 3; ++i) {
                set_edge(corners, first, i, tile.layout.pattern);
            }
            set_box(corners, first, count, tile);
            for (int s = 0; s < Samples; ++s) {
                const SampleOffset sample = tile.layout.pattern[s];
                store(load(&nearness.per_x[first]) * floats(from_center(sample.x)) +
                          load(&nearness.per_y[first]) * floats(from_center(sample.y)),
                      &nearness_offset[s][first]);
            }
        }
    }

private:
    HWY_INLINE void set_wide_values(const Corners& corners, int first) {
        const WideTriangles t(corners, first);
        const Double area = t.edge_at_origin(0) + t.edge_at_origin(1) + t.edge_at_origin(2);
        narrow(area, &signed_area_[first]);
        const Double scale = hn::CopySignToAbs(doubles(1.0 / subpixels), area);
        for (int i = 0; i < 3; ++i) {
            narrow(hn::Floor(clamp_around_zero(t.edge_at_origin(i) * scale, edge_clamp)),
                   &at_origin_[i][first]);
        }

        const Double z = widen(&corners.nearness[0][first]);
        const Double pz = widen(&corners.nearness[1][first]) - z;
        const Double qz = widen(&corners.nearness[2][first]) - z;
        const Double per_normal_z = doubles(1) / area;
        const Double per_x = (pz * (t.y[2] - t.y[0]) - qz * (t.y[1] - t.y[0])) * per_normal_z;
        const Double per_y = (qz * (t.x[1] - t.x[0]) - pz * (t.x[2] - t.x[0])) * per_normal_z;
        narrow(z + per_x * (t.anchor_x - t.x[0]) + per_y * (t.anchor_y - t.y[0]),
               &nearness.at_anchor[first]);
        narrow(per_x * doubles(subpixels), &nearness.per_x[first]);
        narrow(per_y * doubles(subpixels), &nearness.per_y[first]);
    }

    HWY_INLINE void set_edge(const Corners& corners, int first, int i,
                             const SampleOffsets& pattern) {
        const Int turn =
            shift_right<31>(bits_of(load(&signed_area_[first])));  // 0, or -1 to negate.
        const Int edge_a = (corners.edge_a(i, first) ^ turn) - turn;
        const Int edge_b = (corners.edge_b(i, first) ^ turn) - turn;
        store(edge_a, &a[i][first]);
        store(edge_b, &b[i][first]);

        // The 8 bits that were divided away. Products that overflow still get those right.
        const Word on_line = to_word(edge_a) * to_word(load(&corners.x[(i + 1) % 3][first])) +
                             to_word(edge_b) * to_word(load(&corners.y[(i + 1) % 3][first]));
        const Int remainder = to_int((words(0) - on_line) & words(subpixels - 1));
        // Taking 1 from an edge that is not top or left turns its "> 0" into ">= 0".
        const IntMask top_left = edge_a + edge_a > hn::VecFromMask(int_tag, edge_b > ints(0));
        const Int biased = remainder - hn::IfThenZeroElse(top_left, ints(1));

        // Samples lie on eighths of a pixel, in which their share of the value fits 32 bits.
        constexpr int eighth_bits = subpixel_bits - 3;
        const Int whole = ints(-1) - load(&at_origin_[i][first]);
        for (int s = 0; s < Samples; ++s) {
            const Int eighths = shift_right<eighth_bits>(biased) +
                                edge_a * ints(pattern[s].x >> eighth_bits) +
                                edge_b * ints(pattern[s].y >> eighth_bits);
            store(whole - shift_right<3>(eighths), &limit[i][s][first]);
        }
    }

    // Only the pixels that have a sample within the triangle's extent.
    HWY_INLINE void set_box(const Corners& corners, int first, int count, const Tile& tile) {
        const Int margin = ints(tile.layout.pattern.margin);
        const auto first_pixel = [&](Int low) HWY_ATTR {
            return larger(shift_right<subpixel_bits>(low + margin - ints(1)), ints(0));
        };
        const auto last_pixel = [&](Int high, int size) HWY_ATTR {
            return smaller(shift_right<subpixel_bits>(high - margin), ints(size - 1));
        };
        const Int x0 = first_pixel(Corners::least(corners.x, first));
        const Int x1 = last_pixel(Corners::most(corners.x, first), tile.rect.width);
        const Int y1 = last_pixel(Corners::most(corners.y, first), tile.rect.height);
        const IntMask skipped =
            hn::Or(hn::Or(for_ints(load(&signed_area_[first]) == floats(0)), x0 > x1),
                   hn::Iota(int_tag, first + 1) > ints(count));
        store(x0, &left[first]);
        store(x1, &right[first]);
        store(first_pixel(Corners::least(corners.y, first)), &top[first]);
        store(hn::IfThenElse(skipped, ints(-1), y1), &bottom[first]);
    }

    PerTriangle<float> signed_area_;
    std::array<PerTriangle<std::int32_t>, 3> at_origin_;  // Divided by 256, rounding down.
};
