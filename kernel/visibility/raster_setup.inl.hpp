// What the inside test and the depth test need of a group: the edge functions of Triangle.cpp, in
// the 32-bit form that limits.hpp derives, and a plane that is close to its depth.

template <class Value>
using PerTriangle = std::array<Value, group_size>;

constexpr PixelTable<std::int32_t> factor_pixels{coordinate_scale};

template <int Samples>
struct alignas(64) RasterSetup {
    // Sample s of the tile's pixel (x, y) is inside edge i if a[i] x + b[i] y >= limit[i][s].
    std::array<PerTriangle<std::int32_t>, 3> a, b, a_factor, b_factor;
    std::array<std::array<PerTriangle<std::int32_t>, Samples>, 3> limit;

    // The bounding box, in the tile's pixels. A triangle that can be skipped has top > bottom.
    PerTriangle<std::int32_t> left, top, right, bottom;

    // Its inverse depth there is about per_x x + per_y y + at_sample[s]: to within `error`.
    PerTriangle<float> per_x, per_y;
    std::array<PerTriangle<float>, Samples> at_sample;
    PerTriangle<float> nearest;  // Of its corners.
    float error;

    // The group is `count` rows of the table from `start` on.
    void set(TriangleTable& table, int start, int count, const Pass& pass, cv::Size size) {
        assert(count <= group_size);
        const SampleOffsets& pattern = pass.layout.pattern;
        Float errors = floats(0);
        for (int first = 0; first < count; first += lanes) {
            const std::array<Int, 3> x = table.corners(TriangleTable::X, start + first);
            const std::array<Int, 3> y = table.corners(TriangleTable::Y, start + first);
            const AtOrigin values(x, y);
            store(bits_of(values.area), table.at(TriangleTable::SignedArea, start + first));
            const Float own_error = set_edges_and_plane(
                values, x, y, table.corners(TriangleTable::InverseDepth, start + first), pattern,
                first);

            const PixelBoxes box(x, y, pattern.margin, size);
            const IntMask drawn = hn::AndNot(
                hn::Or(box.left > box.right, culled(values.area, table, start + first, pass)),
                lane_numbers() < ints(count - first));
            for (int i = 0; i < 3; ++i) {
                assert(are_within(drawn, load(&a[i][first]), -max_coefficient, max_coefficient));
                assert(are_within(drawn, load(&b[i][first]), -max_coefficient, max_coefficient));
                assert(are_within(drawn, load(&limit[i][0][first]),
                                  -edge_clamp - max_coefficient * 2,
                                  edge_clamp + max_coefficient * 2));
            }
            store(box.left, &left[first]);
            store(box.right, &right[first]);
            store(box.top, &top[first]);
            store(choose(drawn, box.bottom, ints(-1)), &bottom[first]);
            errors = choose(for_floats(drawn), larger(errors, own_error), errors);
        }
        error = largest_lane(errors);
    }

    // a x + b y at a stamp's pixels, and then whether their sample s is inside.
    HWY_INLINE std::array<Int, 3> edges_on(std::size_t place, std::size_t stamp) const {
        const auto edge = [&](int i) HWY_ATTR {
            return product(ints(a_factor[i][place]), factor_pixels.x(stamp)) +
                   product(ints(b_factor[i][place]), factor_pixels.y(stamp));
        };
        return {edge(0), edge(1), edge(2)};
    }
    HWY_INLINE Inside inside(const std::array<Int, 3>& edges, std::size_t place, int s) const {
        return {edges,
                {ints(limit[0][s][place]), ints(limit[1][s][place]), ints(limit[2][s][place])}};
    }

private:
    // The edge functions at the tile's corner. Doubles hold their 47 bits exactly.
    struct AtOrigin {
        HWY_INLINE AtOrigin(const std::array<Int, 3>& x, const std::array<Int, 3>& y) {
            const std::array<Wide, 3> wide_x{widen(x[0]), widen(x[1]), widen(x[2])};
            const std::array<Wide, 3> wide_y{widen(y[0]), widen(y[1]), widen(y[2])};
            for (int i = 0; i < 3; ++i) {
                const int j = (i + 1) % 3;
                const int k = (i + 2) % 3;
                edges[i] = wide_x[j] * wide_y[k] - wide_y[j] * wide_x[k];
            }
            area = narrow(edges[0] + edges[1] + edges[2]);
        }

        std::array<Wide, 3> edges;  // Before they are turned to be positive inside.
        Float area;
    };

    // Draws mostly agree on culling, and mostly want none.
    static HWY_INLINE IntMask culled(Float area, const TriangleTable& table, int first,
                                     const Pass& pass) {
        if (!pass.culls) {
            return for_ints(area == floats(0));
        }
        std::array<float, lanes> sign{};
        for (int lane = 0; lane < lanes && first + lane < table.size(); ++lane) {
            const DrawCall& draw = table.draw(first + lane);
            const Culling culling = draw.culls_some
                                        ? draw.culling_of(std::get<1>(table.turn(first + lane)))
                                        : draw.culling;
            sign[lane] = culling == Culling::Back ? 1.0F : culling == Culling::Front ? -1.0F : 0.0F;
        }
        return for_ints(hn::Or(area == floats(0), area * load(sign.data()) > floats(0)));
    }

    // Returns a bound on the plane's error.
    HWY_INLINE Float set_edges_and_plane(const AtOrigin& values, const std::array<Int, 3>& x,
                                         const std::array<Int, 3>& y,
                                         const std::array<Int, 3>& inverse_depth,
                                         const SampleOffsets& pattern, int first) {
        const Int turn = shift_right<31>(bits_of(values.area));  // 0, or -1 to negate.
        const Wide sign = widen(turn | ints(1));
        for (int i = 0; i < 3; ++i) {
            const int j = (i + 1) % 3;
            const int k = (i + 2) % 3;
            // Divided by 256 and rounded down.
            const Int at_origin = nearest_int(
                clamp_around_zero(multiply_add(values.edges[i] * sign, wides(1.0 / subpixels),
                                               wides(0.5 / subpixels - 0.5)),
                                  edge_clamp));
            set_edge(i, ((y[j] - y[k]) ^ turn) - turn, ((x[k] - x[j]) ^ turn) - turn, x[j], y[j],
                     at_origin, pattern, first);
        }

        // The plane is the corners' inverse depth mixed by the edge functions. In a sliver their
        // terms cancel, which double has the bits for.
        const std::array<Float, 3> z{from_bits(inverse_depth[0]), from_bits(inverse_depth[1]),
                                     from_bits(inverse_depth[2])};
        const Wide first_z = widen(z[0]);
        const Wide to_second = widen(z[1]) - first_z;
        const Wide to_third = widen(z[2]) - first_z;
        const auto mix = [&](const Wide& second, const Wide& third) HWY_ATTR {
            return narrow(multiply_add(second, to_second, third * to_third));
        };
        const Float per_area = floats(1) / values.area;
        const Float across =
            mix(widen(y[2] - y[0]), widen(y[0] - y[1])) * per_area * floats(subpixels);
        const Float down =
            mix(widen(x[0] - x[2]), widen(x[1] - x[0])) * per_area * floats(subpixels);
        const Wide area = values.edges[0] + values.edges[1] + values.edges[2];
        const Float at_origin = narrow(multiply_add(first_z, area,
                                                    multiply_add(values.edges[1], to_second,
                                                                 values.edges[2] * to_third))) *
                                per_area;
        store(across, &per_x[first]);
        store(down, &per_y[first]);
        for (int s = 0; s < Samples; ++s) {
            const auto pixels = [](int offset) HWY_ATTR {
                return floats(static_cast<float>(offset) / subpixels);
            };
            store(multiply_add(across, pixels(pattern[s].x),
                               multiply_add(down, pixels(pattern[s].y), at_origin)),
                  &at_sample[s][first]);
        }
        store(larger(larger(z[0], z[1]), z[2]), &nearest[first]);

        // A term goes through at most 14 roundings to float, with the plain loop's own. In double,
        // the terms are edge values within the tile, which a sample inside bounds by the area and
        // 2^13 times the triangle's width plus height, and differences of inverse depth.
        const Float terms = multiply_add(magnitude(across) + magnitude(down), floats(tile_width),
                                         magnitude(at_origin));
        const Float extent = to_float(hn::Abs(x[1] - x[0]) + hn::Abs(x[2] - x[0]) +
                                      hn::Abs(y[1] - y[0]) + hn::Abs(y[2] - y[0]));
        const Float largest = larger(larger(magnitude(z[0]), magnitude(z[1])), magnitude(z[2]));
        const Float in_double = largest * multiply_add(extent * magnitude(per_area),
                                                       floats(0x1p-33F), floats(0x1p-48F));
        return multiply_add(terms, floats(0x1p-20F), in_double + floats(1e-36F));
    }

    HWY_INLINE void set_edge(int i, Int edge_a, Int edge_b, Int x, Int y, Int at_origin,
                             const SampleOffsets& pattern, int first) {
        store(edge_a, &a[i][first]);
        store(edge_b, &b[i][first]);
        store(as_factor(edge_a), &a_factor[i][first]);
        store(as_factor(edge_b), &b_factor[i][first]);

        // The 8 bits that were divided away. Products that overflow still get those right.
        const Word on_line = to_word(edge_a) * to_word(x) + to_word(edge_b) * to_word(y);
        const Int remainder = to_int((words(0) - on_line) & words(subpixels - 1));
        // Taking 1 from an edge that is not top or left turns its "> 0" into ">= 0".
        const IntMask top_left = edge_a + edge_a > hn::VecFromMask(int_tag, edge_b > ints(0));
        const Int biased = remainder - hn::IfThenZeroElse(top_left, ints(1));

        // Samples lie on eighths of a pixel, in which their share of the value fits 32 bits.
        constexpr int eighth_bits = subpixel_bits - 3;
        const Int whole = hn::Neg(at_origin);
        for (int s = 0; s < Samples; ++s) {
            const Int eighths = shift_right<eighth_bits>(biased) +
                                edge_a * ints(pattern[s].x >> eighth_bits) +
                                edge_b * ints(pattern[s].y >> eighth_bits);
            store(whole - shift_right<3>(eighths), &limit[i][s][first]);
        }
    }
};
