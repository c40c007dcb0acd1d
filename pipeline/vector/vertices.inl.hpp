// The vertex stage of ../transform.cpp, on several vertices at once.

HWY_INLINE void project_lanes(const Transform& transform, const Eigen::Vector3f* positions,
                              ScreenVertex* vertices) {
    hn::Vec<decltype(half_float_tag)> px;
    hn::Vec<decltype(half_float_tag)> py;
    hn::Vec<decltype(half_float_tag)> pz;
    hn::LoadInterleaved3(half_float_tag, positions->data(), px, py, pz);
    const auto times = [&](const Transform::Row& row) HWY_ATTR {
        return doubles(row[0]) * hn::PromoteTo(double_tag, px) +
               doubles(row[1]) * hn::PromoteTo(double_tag, py) +
               doubles(row[2]) * hn::PromoteTo(double_tag, pz) + doubles(row[3]);
    };
    const auto outside = [](Double distance, ClipPlane plane) HWY_ATTR {
        return hn::IfThenZeroElse(distance >= doubles(0), doubles(1 << plane));
    };

    const Double x = times(transform.x);
    const Double y = times(transform.y);
    const Double w = times(transform.w);
    const Double band = doubles(guard_band) * w;
    Double outcode = outside(band + x, Left) + outside(band - x, Right) + outside(band + y, Top) +
                     outside(band - y, Bottom) + outside(w - doubles(1 / max_nearness), Eye);
    if (transform.plane_count > Near) {
        const Double z = times(transform.z);
        outcode = outcode + outside(w + z, Near) + outside(w - z, Far);
    }

    // A vertex that is inside the guard band needs no clamp to it.
    const Double per_w = doubles(1) / w;
    const auto snap = [&](Double coordinate, std::int32_t center) HWY_ATTR {
        return hn::DemoteTo(half_int_tag, hn::Round(coordinate * per_w) + doubles(center));
    };
    const Double nearness = clamp_around_zero(times(transform.nearness) * per_w, max_nearness);
    hn::StoreInterleaved4(snap(x, transform.center_x), snap(y, transform.center_y),
                          hn::BitCast(half_int_tag, hn::DemoteTo(half_float_tag, nearness)),
                          hn::DemoteTo(half_int_tag, outcode), half_int_tag, &vertices->x);
}

void project_vertices(const Transform& transform, const Eigen::Vector3f* positions, int count,
                      ScreenVertex* vertices) {
    if (count < double_lanes) {
        std::array<Eigen::Vector3f, double_lanes> padded;
        std::array<ScreenVertex, double_lanes> projected;
        padded.fill(Eigen::Vector3f::Zero());
        std::copy_n(positions, count, padded.begin());
        project_vertices(transform, padded.data(), double_lanes, projected.data());
        std::copy_n(projected.begin(), count, vertices);
        return;
    }
    for (int i = 0; i < count; i += double_lanes) {
        const int first = std::min(i, count - double_lanes);  // The last step overlaps.
        project_lanes(transform, positions + first, vertices + first);
    }
}
