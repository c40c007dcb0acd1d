// IrregularZBuffer::add, with a few positions of a row at a time and no branch on any of them.

inline void add_to_z_buffer(const ClippedTriangle& clipped, cv::Range rows,
                            IrregularZBuffer& buffer) {
    constexpr hn::CappedTag<double, SamplePositions::spares> wide{};
    constexpr hn::Rebind<float, decltype(wide)> real{};
    constexpr hn::Rebind<std::int32_t, decltype(wide)> whole{};
    const SamplePositions& positions = *buffer.positions;
    const PixelBox box = clipped.box(positions.pixels_in(rows));
    if (box.left > box.right || box.top > box.bottom) {
        return;
    }
    const auto all = [&](auto value) HWY_ATTR { return hn::Set(wide, static_cast<double>(value)); };
    const std::int64_t area = clipped.signed_area();
    const double turn = area > 0 ? 1 : -1;
    struct Corner {
        hn::Vec<decltype(wide)> a, b, c, least, inverse_depth;
    };
    const auto corner = [&](int k) HWY_ATTR {
        const ScreenVertex& from = clipped.corners[(k + 1) % 3];
        const ScreenVertex& to = clipped.corners[(k + 2) % 3];
        const double a = turn * (from.y - to.y);
        const double b = turn * (to.x - from.x);
        // EdgeFunction::is_top_left with no branch, as b is below 2^24. Other edges ask for 1.
        return Corner{all(a), all(b), all(-a * from.x - b * from.y), all(a + b * 0x1p-24 <= 0),
                      all(clipped.corners[k].inverse_depth)};
    };
    const std::array<Corner, 3> corners{corner(0), corner(1), corner(2)};
    const auto per_area = all(1 / static_cast<double>(std::abs(area)));
    const auto id = hn::Set(whole, static_cast<std::int32_t>(clipped.id()));
    for (int y = box.top; y <= box.bottom; ++y) {
        const int end = positions.starts(y, box.right + 1);
        for (int i = positions.starts(y, box.left); i < end; i += int{hn::MaxLanes(wide)}) {
            const auto at_x = hn::PromoteTo(wide, hn::LoadU(whole, positions.x[0] + i));
            const auto at_y = hn::PromoteTo(wide, hn::LoadU(whole, positions.y[0] + i));
            auto is_inside = hn::FirstN(wide, end - i);
            // Doubles hold an edge function's 47 bits exactly.
            const auto term = [&](const Corner& k) HWY_ATTR {
                const auto value = hn::MulAdd(k.a, at_x, hn::MulAdd(k.b, at_y, k.c));
                is_inside = hn::And(is_inside, value >= k.least);
                return value * per_area * k.inverse_depth;
            };
            const auto sum = term(corners[0]) + term(corners[1]) + term(corners[2]);
            const auto own = hn::DemoteTo(real, hn::IfThenElse(is_inside, sum, all(NAN)));
            auto* const ids = reinterpret_cast<std::int32_t*>(&buffer.ids[i]);
            const auto their_ids = hn::LoadU(whole, ids);
            const auto theirs = hn::LoadU(real, &buffer.inverse_depths[i]);
            const auto wins =
                hn::Or(own > theirs, hn::And(own == theirs, hn::RebindMask(real, id < their_ids)));
            hn::StoreU(hn::IfThenElse(wins, own, theirs), real, &buffer.inverse_depths[i]);
            hn::StoreU(hn::IfThenElse(hn::RebindMask(whole, wins), id, their_ids), whole, ids);
        }
    }
}
