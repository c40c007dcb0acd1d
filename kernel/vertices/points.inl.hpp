// Projects the points of a cloud with one in each lane, and splats each with a pixel in each lane.

HWY_NOINLINE void project_points(const Transform& transform, const Eigen::Vector3f* points,
                                 float* x, float* y, double* depths) {
    for (int first = 0; first < PointCode::run; first += lanes) {
        const std::array<Wide, 3> point =
            widen(gather(points, [=](int lane) HWY_ATTR { return first + lane; }));
        const Wide w = dot(transform.mvp.w, point);
        const Wide per_w = wides(0.5) / w;
        store(narrow((dot(transform.mvp.x, point) * per_w + wides(0.5)) * wides(transform.width)),
              x + first);
        store(narrow((wides(0.5) - dot(transform.mvp.y, point) * per_w) * wides(transform.height)),
              y + first);
        store(transform.perspective ? w : wides(0) - dot(transform.eye_z, point), depths + first);
    }
}

HWY_NOINLINE void splat_points(const Splat* points, std::size_t count, float radius, float reach,
                               KeyRows rows) {
    constexpr hn::CappedTag<std::uint64_t, 4> key_tag;
    constexpr hn::Rebind<float, decltype(key_tag)> column_tag;
    constexpr hn::Rebind<std::uint32_t, decltype(key_tag)> bits_tag;
    constexpr int step = static_cast<int>(hn::MaxLanes(key_tag));
    const auto first_from = [](float edge)
                                HWY_ATTR { return static_cast<int>(std::ceil(edge - 0.5F)); };
    for (const Splat* point = points; point != points + count; ++point) {
        const int top = std::max(first_from(point->y - radius), rows.top);
        const int bottom = std::min(first_from(point->y + radius), rows.bottom);
        const int right = std::min(first_from(point->x + radius), rows.width);
        for (int x = std::max(first_from(point->x - radius), 0); x < right; x += step) {
            const auto centers =
                hn::Iota(column_tag, 0.5F) + hn::Set(column_tag, static_cast<float>(x));
            const auto across = centers - hn::Set(column_tag, point->x);
            const auto is_past = centers > hn::Set(column_tag, static_cast<float>(right));
            for (int y = top; y < bottom; ++y) {
                const float down = center_of(y) - point->y;
                const auto is_outside =
                    hn::Or(is_past, across * across + hn::Set(column_tag, down * down) >
                                        hn::Set(column_tag, reach));
                // No depth has all these bits, so such a key never wins.
                const auto spoil = hn::PromoteTo(
                    key_tag, hn::BitCast(bits_tag, hn::VecFromMask(column_tag, is_outside)));
                const auto key = hn::Set(key_tag, point->key) | spoil | hn::ShiftLeft<32>(spoil);
                hn::StoreU(hn::Min(hn::LoadU(key_tag, rows.row(y) + x), key), key_tag,
                           rows.row(y) + x);
            }
        }
    }
}
