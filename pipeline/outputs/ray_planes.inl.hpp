// Sets up a group of triangles for the maps, over lanes.
#if defined(RST_RAY_PLANES_INL) == defined(RST_TOGGLE)
#ifdef RST_RAY_PLANES_INL
#undef RST_RAY_PLANES_INL
#else
#define RST_RAY_PLANES_INL
#endif

#include <array>

#include "pipeline/fragments/group.inl.hpp"
#include "pipeline/outputs/map_writer.hpp"
#include "pipeline/vertices/to_clip.inl.hpp"

RST_BEGIN_LANES

using GroupPlanes = RayPlanes<group_size>;

// In clip space, the ray of the screen's point (x, y) runs along r = (x, y, 1). With corners P, it
// meets the triangle's plane where the shares of corners 1 and 2 are (P2 x P0).r and (P0 x P1).r,
// over the total ((P1 - P0) x (P2 - P0)).r.
inline void set_ray_planes(const TriangleGroup& group, bool with_shares, GroupPlanes& planes) {
    using Point = std::array<Wide, 3>;
    const Transform& transform = group.draw->transform;
    const auto cross = [](const Point& a, const Point& b) RST_LAMBDA {
        return Point{a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2],
                     a[0] * b[1] - a[1] * b[0]};
    };
    for (int first = 0; first < group.count; first += lanes) {
        const auto set = [&](GroupPlanes::Plane& plane, const Point& value) RST_LAMBDA {
            store(value[0], &plane.per_x[first]);
            store(value[1], &plane.per_y[first]);
            store(value[2], &plane.at_center[first]);
        };
        std::array<Point, 3> p;
        std::array<Wide, 3> distance;
        for (int i = 0; i < 3; ++i) {
            const Point point =
                gather_wide(group.draw->geometry->positions(),
                            [&](int lane) RST_LAMBDA { return group.vertices[i][first + lane]; });
            p[i] = {times(transform.x, point), times(transform.y, point),
                    times(transform.w, point)};
            distance[i] =
                transform.perspective ? p[i][2] : wides(0) - times(transform.nearness, point);
        }
        store(smaller(smaller(distance[0], distance[1]), distance[2]), &planes.nearest[first]);
        store(larger(larger(distance[0], distance[1]), distance[2]), &planes.farthest[first]);

        const Point to_second{p[1][0] - p[0][0], p[1][1] - p[0][1], p[1][2] - p[0][2]};
        const Point to_third{p[2][0] - p[0][0], p[2][1] - p[0][1], p[2][2] - p[0][2]};
        const Point total = cross(to_second, to_third);
        set(planes.total, total);
        if (transform.perspective) {
            set(planes.distance,
                {wides(0), wides(0), total[0] * p[0][0] + total[1] * p[0][1] + total[2] * p[0][2]});
        }
        if (with_shares || !transform.perspective) {
            const Point second = cross(to_third, p[0]);
            const Point third = cross(p[0], to_second);
            set(planes.second, second);
            set(planes.third, third);
            const auto mixed = [&](int i) RST_LAMBDA {
                return total[i] * distance[0] + second[i] * (distance[1] - distance[0]) +
                       third[i] * (distance[2] - distance[0]);
            };
            if (!transform.perspective) {
                set(planes.distance, {mixed(0), mixed(1), mixed(2)});
            }
        }
    }
}

RST_END_LANES
#endif
