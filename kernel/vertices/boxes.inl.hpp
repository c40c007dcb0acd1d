// The bounding boxes of projected triangles, with a triangle in each lane.

// The pixels that have a sample within the triangles' extent, cut to a size.
struct PixelBoxes {
    HWY_INLINE PixelBoxes(const std::array<Int, 3>& x, const std::array<Int, 3>& y, int margin,
                          cv::Size size) {
        const auto first = [&](const std::array<Int, 3>& v) HWY_ATTR {
            const Int low = smaller(smaller(v[0], v[1]), v[2]);
            return larger(shift_right<subpixel_bits>(low + ints(margin - 1)), ints(0));
        };
        const auto last = [&](const std::array<Int, 3>& v, int side) HWY_ATTR {
            const Int high = larger(larger(v[0], v[1]), v[2]);
            return smaller(shift_right<subpixel_bits>(high - ints(margin)), ints(side - 1));
        };
        left = first(x);
        top = first(y);
        right = last(x, size.width);
        bottom = last(y, size.height);
    }

    Int left, top, right, bottom;
};

// Most very small triangles cover no centre even of the pixels in their box. This finds those whose
// box is at most 2x2, and has each centre strictly outside some edge. Their products are small
// enough to be exact in float.
HWY_INLINE IntMask surely_miss(const std::array<Int, 3>& x, const std::array<Int, 3>& y,
                               const PixelBoxes& box) {
    std::array<Float, 3> dx, dy;
    Float reach = floats(0);
    for (int i = 0; i < 3; ++i) {
        dx[i] = to_float(x[i] - (shift_left<subpixel_bits>(box.left) + ints(pixel_center.x)));
        dy[i] = to_float(y[i] - (shift_left<subpixel_bits>(box.top) + ints(pixel_center.y)));
        reach = larger(reach, larger(magnitude(dx[i]), magnitude(dy[i])));
    }
    FloatMask misses = reach < floats(2 * subpixels);
    if (hn::AllFalse(float_tag, misses)) {
        return for_ints(misses);
    }
    std::array<std::array<Float, 3>, 4> values;  // By pixel, then edge.
    for (int i = 0; i < 3; ++i) {
        const int j = (i + 1) % 3;
        const int k = (i + 2) % 3;
        values[0][i] = dx[j] * dy[k] - dy[j] * dx[k];
        values[1][i] = multiply_add(dy[j] - dy[k], floats(subpixels), values[0][i]);
        values[2][i] = multiply_add(dx[k] - dx[j], floats(subpixels), values[0][i]);
        values[3][i] = multiply_add(dx[k] - dx[j], floats(subpixels), values[1][i]);
    }
    for (const auto& [a, b, c] : values) {
        misses =
            and_greater(misses, floats(0), smaller(smaller(a, b), c) * larger(larger(a, b), c));
    }
    return for_ints(misses);
}

HWY_NOINLINE void bound_faces(const FrameLayout& frame, int count, ProjectedFaces& faces) {
    const int margin = frame.pattern.margin;
    const cv::Size size(frame.width, frame.height);
    // The samples of a grid are the pixel centres of a larger frame.
    const int side = subpixels / 2 / margin;
    const bool is_grid = side * side == frame.pattern.count;
    const int scale = is_grid ? side : 1;
    const int scale_bits = scale / 2;
    assert(1 << scale_bits == scale);
    for (int first = 0; first < count; first += lanes) {
        const auto corners = [&](const auto& of) HWY_ATTR {
            const auto scaled = [&](int i) HWY_ATTR {
                return hn::ShiftLeftSame(load(&of[i][first]), scale_bits);
            };
            return std::array{scaled(0), scaled(1), scaled(2)};
        };
        const std::array<Int, 3> x = corners(faces.x);
        const std::array<Int, 3> y = corners(faces.y);
        PixelBoxes box(x, y, margin * scale, size * scale);
        IntMask kept = hn::AndNot(hn::Or(box.left > box.right, box.top > box.bottom),
                                  lane_numbers() < ints(count - first));
        if (is_grid) {
            kept = hn::AndNot(surely_miss(x, y, box), kept);
        }
        for (Int* end : {&box.left, &box.top, &box.right, &box.bottom}) {
            *end = hn::ShiftRightSame(*end, scale_bits);
        }
        store(choose(kept, shift_left<16>(box.left) | box.right, ints(no_columns)),
              &faces.columns[first]);
        store(shift_left<16>(box.top) | box.bottom, &faces.rows[first]);
    }
}

// Whether boxes overlap the rectangle. Their first column or row is in the upper half, and their
// last in the lower.
HWY_INLINE IntMask reach(Int columns, Int rows, const cv::Rect& rect) {
    const auto overlap = [](Int span, int start, int length) HWY_ATTR {
        return hn::AndNot((span & ints(0xFFFF)) < ints(start), span < ints((start + length) << 16));
    };
    return hn::And(overlap(columns, rect.x, rect.width), overlap(rows, rect.y, rect.height));
}
