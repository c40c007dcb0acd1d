// The attributes of a group of triangles, fetched from the buffers and readied for interpolation.

// A direction, a point, or red, green and blue.
using Vector = std::array<Float, 3>;

using Corners = std::array<Vector, 3>;

// The perspective-correct weights of a triangle's second and third corner.
struct Weights {
    Float second;
    Float third;
};

// One number over each triangle. This is the twin of mix() in Triangle.cpp.
//
// A `pick` takes a column, and gives each lane the value of its fragment's triangle.
struct Varying {
    Column<float> first{}, to_second{}, to_third{};
    Column<float> least{}, most{};

    template <class Pick>
    RST_INLINE Float change(const Pick& pick, const Weights& weights) const {
        return pick(to_second) * weights.second + pick(to_third) * weights.third;
    }
    template <class Pick>
    RST_INLINE Float at(const Pick& pick, const Weights& weights) const {
        return pick(first) + change(pick, weights);
    }
    // A pixel's centre can lie outside a thin triangle, where colours and normals would sparkle.
    // Clamping the weights instead would slide the point along an edge, and draw a
    // seam.
    template <class Pick>
    RST_INLINE Float clamped_at(const Pick& pick, const Weights& weights) const {
        return smaller(larger(at(pick, weights), pick(least)), pick(most));
    }
};

RST_INLINE Float dot(const float* row, const Vector& v) {
    return floats(row[0]) * v[0] + floats(row[1]) * v[1] + floats(row[2]) * v[2];
}

// Only what the draw uses is set.
class alignas(lane_alignment) Varyings {
public:
    std::array<Varying, 3> color;     // RGB, 0 to 255, with the surface's colour multiplied in.
    std::array<Varying, 3> normal;    // Of the visible side, in eye space.
    std::array<Varying, 3> position;  // In eye space.
    std::array<Varying, 2> tex_coord;
    std::array<Varying, 1> opacity;
    std::array<Varying, 2> barycentrics;  // Of the second and third corner, as the user gave them.

    void set(const TriangleGroup& group) {
        const DrawCall& draw = *group.draw;
        for (int first = 0; first < group.count; first += lanes) {
            if (draw.surface.colors != nullptr) {
                set_each(color, corner_colors(group, first), group, first, 255);
            }
            if (draw.surface.shading != Shading::Unlit || draw.surface.shader) {
                set_each(normal, corner_normals(group, first), group, first);
            }
            if (draw.surface.tex_coords != nullptr &&
                (draw.surface.texture != nullptr || draw.surface.shader || draw.surface.emits)) {
                set_tex_coords(group, first);
            }
            if (draw.surface.shader || (draw.surface.light && draw.surface.light->is_position)) {
                set_positions_and_barycentrics(group, first);
            }
            if (draw.surface.shows_edges) {
                set_edges(group, first);
            }
        }
    }

    // What is needed to find the holes.
    void set_for_alpha(const TriangleGroup& group) {
        for (int first = 0; first < group.count; first += lanes) {
            if (group.draw->surface.texture != nullptr) {
                set_tex_coords(group, first);
            }
            if (group.draw->surface.opacities != nullptr) {
                set_each(opacity, fetch(group, group.draw->surface.opacities->data(), first), group,
                         first);
            }
        }
    }

    void set_tex_coords(const TriangleGroup& group, int first) {
        set_each(tex_coord, fetch(group, group.draw->surface.tex_coords->data(), first), group,
                 first);

        // How barycentric i over w changes with a step across, and with a step down.
        const Float per_area = floats(subpixels * subpixels) / load(&group.signed_area[first]);
        std::array<std::array<Float, 3>, 2> slopes;
        std::array<Float, 3> w;
        for (int i = 0; i < 3; ++i) {
            const Float per_w = load(&group.per_w[i][first]);
            const int j = (i + 1) % 3;
            const int k = (i + 2) % 3;
            slopes[0][i] = (load(&group.y[j][first]) - load(&group.y[k][first])) * per_area * per_w;
            slopes[1][i] = (load(&group.x[k][first]) - load(&group.x[j][first])) * per_area * per_w;
            w[i] = floats(1) / per_w;
        }
        set_corners(w_, w, first);
        for (int step = 0; step < 2; ++step) {
            const std::array<Float, 3>& slope = slopes[step];
            store(slope[0] + slope[1] + slope[2], &per_w_slope_[step][first]);
            for (int axis = 0; axis < 2; ++axis) {
                store(load(&tex_coord[axis].to_second[first]) * slope[1] +
                          load(&tex_coord[axis].to_third[first]) * slope[2],
                      &tex_coord_slope_[2 * step + axis][first]);
            }
        }
    }

    // du/dx, dv/dx, du/dy and dv/dy, by the quotient rule.
    template <class Pick>
    RST_INLINE std::array<Float, 4> footprint(const Pick& pick, const Weights& weights) const {
        const Float w = w_.at(pick, weights);
        const auto slope = [&](int step, int axis) RST_LAMBDA {
            return (pick(tex_coord_slope_[2 * step + axis]) -
                    tex_coord[axis].change(pick, weights) * pick(per_w_slope_[step])) *
                   w;
        };
        return {slope(0, 0), slope(0, 1), slope(1, 0), slope(1, 1)};
    }

    // In pixels. The weights are in space, and times w they are on the screen.
    template <class Pick>
    RST_INLINE Float distance_to_edge(const Pick& pick, const Weights& weights) const {
        const Float least = smaller(smaller(edge_[0].at(pick, weights), edge_[1].at(pick, weights)),
                                    edge_[2].at(pick, weights));
        return magnitude(least) / larger(magnitude(w_.at(pick, weights)), floats(1e-30F));
    }

    // The plain loop fills in its Triangle with the next four too. Colours run from 0 to 1.
    static RST_INLINE Corners corner_colors(const TriangleGroup& group, int first) {
        const BoundSurface& surface = group.draw->surface;
        Corners corners = fetch(group, surface.colors->data(), first);
        for (Vector& corner : corners) {
            for (int i = 0; i < 3; ++i) {
                corner[i] = corner[i] * floats(surface.color[i] / 255);
            }
        }
        return corners;
    }

    static RST_INLINE Corners corner_normals(const TriangleGroup& group, int first) {
        const DrawCall& draw = *group.draw;
        Corners corners = draw.surface.normals != nullptr && draw.surface.shading != Shading::Flat
                              ? fetch(group, draw.surface.normals->data(), first)
                              : face_normals(group, first);
        const float if_clockwise = draw.transform.mirrors ? 1 : -1;
        const Float side = choose(load(&group.signed_area[first]) > floats(0), floats(if_clockwise),
                                  floats(-if_clockwise));
        const auto& matrix = draw.transform.normal_matrix;
        for (Vector& n : corners) {
            n = {dot(matrix[0].data(), n) * side, dot(matrix[1].data(), n) * side,
                 dot(matrix[2].data(), n) * side};
        }
        return corners;
    }

    template <class Value>
    static RST_INLINE Corners fetch(const TriangleGroup& group, const Value* values, int first) {
        return {group.at_corner(values, 0, first), group.at_corner(values, 1, first),
                group.at_corner(values, 2, first)};
    }

    // The values at a triangle's corners, from those at the corners that it had before clipping.
    static RST_INLINE std::array<Float, 3> after_clipping(const Corners& corners, std::size_t axis,
                                                          const TriangleGroup& group, int first) {
        const Float a = corners[0][axis];
        const Float b = corners[1][axis];
        const Float c = corners[2][axis];
        if (!group.has_clipped) {
            return {a, b, c};
        }
        const auto mix = [&](const std::array<Column<float>, 3>& shares) RST_LAMBDA {
            return a * load(&shares[0][first]) + b * load(&shares[1][first]) +
                   c * load(&shares[2][first]);
        };
        return {mix(group.barycentrics[0]), mix(group.barycentrics[1]), mix(group.barycentrics[2])};
    }

private:
    static RST_INLINE void set_corners(Varying& varying, const std::array<Float, 3>& at,
                                       int first) {
        store(at[0], &varying.first[first]);
        store(at[1] - at[0], &varying.to_second[first]);
        store(at[2] - at[0], &varying.to_third[first]);
    }

    template <std::size_t Count>
    static RST_INLINE void set_each(std::array<Varying, Count>& varyings, const Corners& corners,
                                    const TriangleGroup& group, int first, float scale = 1) {
        for (std::size_t axis = 0; axis < Count; ++axis) {
            const Float a = corners[0][axis];
            const Float b = corners[1][axis];
            const Float c = corners[2][axis];
            const Float k = floats(scale);
            store(smaller(smaller(a, b), c) * k, &varyings[axis].least[first]);
            store(larger(larger(a, b), c) * k, &varyings[axis].most[first]);
            const std::array<Float, 3> at = after_clipping(corners, axis, group, first);
            set_corners(varyings[axis], {at[0] * k, at[1] * k, at[2] * k}, first);
        }
    }

    // Scaled so that its largest part is 1, whatever the size of the triangle.
    static Corners face_normals(const TriangleGroup& group, int first) {
        const Corners p = fetch(group, group.draw->geometry->positions(), first);
        const auto shrunk = [](const Vector& v) RST_LAMBDA {
            const Float most = larger(larger(magnitude(v[0]), magnitude(v[1])),
                                      larger(magnitude(v[2]), floats(1e-37F)));
            return Vector{v[0] / most, v[1] / most, v[2] / most};
        };
        const Vector u = shrunk({p[1][0] - p[0][0], p[1][1] - p[0][1], p[1][2] - p[0][2]});
        const Vector v = shrunk({p[2][0] - p[0][0], p[2][1] - p[0][1], p[2][2] - p[0][2]});
        const Vector n = shrunk(
            {u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]});
        return {n, n, n};
    }

    void set_positions_and_barycentrics(const TriangleGroup& group, int first) {
        const DrawCall& draw = *group.draw;
        Corners corners = fetch(group, draw.geometry->positions(), first);
        for (Vector& p : corners) {
            const auto row = [&](int i) RST_LAMBDA {
                return dot(draw.transform.to_eye[i].data(), p) +
                       floats(draw.transform.to_eye[i][3]);
            };
            p = {row(0), row(1), row(2)};
        }
        set_each(position, corners, group, first);

        std::array<float, lanes> reversed{};
        for (int lane = 0; lane < lanes && first + lane < group.count; ++lane) {
            reversed[lane] =
                draw.geometry->indices().is_reversed(group.triangle[first + lane]) ? 1 : 0;
        }
        const Float swapped = load(reversed.data());
        const Float kept = floats(1) - swapped;
        const Float zero = floats(0);
        set_each(barycentrics, {{{zero, zero, zero}, {kept, swapped, zero}, {swapped, kept, zero}}},
                 group, first);
    }

    // Corner i lies its triangle's height from edge i. An edge that clipping made is never near.
    void set_edges(const TriangleGroup& group, int first) {
        const auto at = [&](const auto& columns, int i)
                            RST_LAMBDA { return load(&columns[i % 3][first]); };
        const std::array<Float, 3> w{floats(1) / at(group.per_w, 0), floats(1) / at(group.per_w, 1),
                                     floats(1) / at(group.per_w, 2)};
        set_corners(w_, w, first);
        for (int i = 0; i < 3; ++i) {
            const Float across = at(group.x, i + 1) - at(group.x, i + 2);
            const Float down = at(group.y, i + 1) - at(group.y, i + 2);
            const Float height =
                magnitude(load(&group.signed_area[first])) /
                larger(floats(subpixels * subpixels) * square_root(across * across + down * down),
                       floats(1));
            Float off_edge = floats(group.has_clipped ? 1 : 0);
            for (int j = 0; j < 3 && group.has_clipped; ++j) {
                off_edge = smaller(off_edge, at(group.barycentrics[(i + 1) % 3], j) +
                                                 at(group.barycentrics[(i + 2) % 3], j));
            }
            const Float away = choose(off_edge > floats(0), floats(100), floats(0));
            std::array<Float, 3> values{away * w[0], away * w[1], away * w[2]};
            values[i] = values[i] + height * w[i];
            set_corners(edge_[i], values, first);
        }
    }

    Varying w_;
    std::array<Varying, 3> edge_;  // The distance from each, times w.
    std::array<Column<float>, 2> per_w_slope_{};
    std::array<Column<float>, 4> tex_coord_slope_{};  // Of (u - first) / w, and likewise v.
};
