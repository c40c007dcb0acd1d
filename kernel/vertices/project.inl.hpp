// The vertex stage of rasterizer.cpp, with a triangle in each lane. A vertex is projected afresh
// for each triangle that is wanted, which costs less than keeping all of them in memory.

HWY_INLINE Int outcode(const Transform& transform, const std::array<Wide, 3>& point) {
    const auto outside = [](const Wide& distance, ClipPlane plane)
                             HWY_ATTR { return unless_at_least_zero(distance, 1 << plane); };
    const Wide x = dot(transform.mvp.x, point);
    const Wide y = dot(transform.mvp.y, point);
    const Wide w = dot(transform.mvp.w, point);
    const Wide across = wides(transform.band_x) * w;
    const Wide down = wides(transform.band_y) * w;
    const Int code = outside(across + x, Left) | outside(across - x, Right) |
                     outside(down - y, Top) | outside(down + y, Bottom) |
                     outside(w - wides(1 / max_inverse_depth), Eye);
    if (transform.plane_count <= Near) {
        return code;
    }
    const Wide z = dot(transform.mvp.z, point);
    return code | outside(w + z, Near) | outside(w - z, Far);
}

HWY_NOINLINE void project_faces(const DrawCall& draw, const Face* faces, int count,
                                ProjectedFaces& projected, Outcodes* codes) {
    static_assert(lanes <= spare_faces);
    assert(count <= max_cluster_size);
    const Transform& transform = draw.transform;
    const Eigen::Vector3f* const positions = draw.geometry->positions();
    // All the fetches come first, so that their cache misses overlap.
    std::array<std::array<Float, 3>, 3 * max_cluster_size / lanes> points;
    for (int first = 0, n = 0; first < count; first += lanes) {
        for (int i = 0; i < 3; ++i) {
            const int* const indices = &faces[first].vertices[i];
            points[n++] = gather(positions, [=](std::size_t lane) HWY_ATTR {
                return indices[lane * (sizeof(Face) / sizeof(int))];
            });
        }
    }
    // Then all the divisions, so that they overlap too. GCC would copy stored Wides in pieces.
    alignas(64) std::array<std::array<double, lanes>, points.size()> x, y, per_w;
    for (int n = 0; n < (count + lanes - 1) / lanes * 3; ++n) {
        const std::array<Wide, 3> point = widen(points[n]);
        store(wides(1) / dot(transform.mvp.w, point), per_w[n].data());
        store(dot(transform.mvp.x, point), x[n].data());
        store(dot(transform.mvp.y, point), y[n].data());
    }
    // The viewport, for points that are inside every plane.
    const Wide center_x = wides(transform.center_x());
    const Wide center_y = wides(transform.center_y());
    for (int first = 0, n = 0; first < count; first += lanes) {
        for (int i = 0; i < 3; ++i, ++n) {
            const Wide scale = load(per_w[n].data());
            store(nearest_int((load(x[n].data()) * scale + wides(1)) * center_x),
                  &projected.x[i][first]);
            store(nearest_int((wides(1) - load(y[n].data()) * scale) * center_y),
                  &projected.y[i][first]);
            store(narrow(transform.perspective
                             ? scale
                             : clamp_around_zero(dot(transform.eye_z, widen(points[n])) * scale,
                                                 max_inverse_depth)),
                  &projected.inverse_depth[i][first]);
        }
    }
    for (int first = 0, n = 0; codes != nullptr && first < count; first += lanes, n += 3) {
        const Int a = outcode(transform, widen(points[n]));
        const Int b = outcode(transform, widen(points[n + 1]));
        const Int c = outcode(transform, widen(points[n + 2]));
        store(a | b | c, &codes->any[first]);
        store(a & b & c, &codes->all[first]);
    }
}
