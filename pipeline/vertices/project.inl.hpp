// The vertex stage of transform.cpp, with a triangle in each lane. A vertex is projected afresh for
// each triangle that is wanted, which costs less than keeping all of them in memory.
#if defined(RST_PROJECT_INL) == defined(RST_TOGGLE)
#ifdef RST_PROJECT_INL
#undef RST_PROJECT_INL
#else
#define RST_PROJECT_INL
#endif

#include <algorithm>

#include "pipeline/tiles/vector_kernel.hpp"
#include "pipeline/vertices/to_clip.inl.hpp"

RST_BEGIN_LANES

struct ProjectedCorner {
    Int x;  // In subpixels from the frame's centre.
    Int y;
    Float nearness;
};

// Transform::to_screen, for points that are inside every plane and so need no clamp to them.
HWY_INLINE ProjectedCorner to_screen(const Transform& transform, const std::array<Wide, 3>& point) {
    const Wide per_w = wides(1) / times(transform.w, point);
    return {
        nearest_int(times(transform.x, point) * per_w),
        nearest_int(times(transform.y, point) * per_w),
        narrow(transform.perspective
                   ? per_w
                   : clamp_around_zero(times(transform.nearness, point) * per_w, max_nearness))};
}

HWY_INLINE Int outcode(const Transform& transform, const std::array<Wide, 3>& point) {
    const auto outside = [](const Wide& distance, ClipPlane plane)
                             HWY_ATTR { return unless_at_least_zero(distance, 1 << plane); };
    const Wide x = times(transform.x, point);
    const Wide y = times(transform.y, point);
    const Wide w = times(transform.w, point);
    const Wide band = wides(guard_band) * w;
    const Int code = outside(band + x, Left) | outside(band - x, Right) | outside(band + y, Top) |
                     outside(band - y, Bottom) | outside(w - wides(1 / max_nearness), Eye);
    if (transform.plane_count <= Near) {
        return code;
    }
    const Wide z = times(transform.z, point);
    return code | outside(w + z, Near) | outside(w - z, Far);
}

inline void project_faces(const DrawCall& draw, const int* indices, int stride, int count,
                          ProjectedFaces& faces) {
    const Transform& transform = draw.transform;
    for (int first = 0; first < count; first += lanes) {
        Int any = ints(0);
        Int all = ints(-1);
        for (int i = 0; i < 3; ++i) {
            const std::array<Wide, 3> point =
                gather_wide(draw.geometry->positions(), [&](int lane) HWY_ATTR {
                    return indices[std::min(first + lane, count - 1) * stride + i];
                });
            const ProjectedCorner corner = to_screen(transform, point);
            store(corner.x + ints(transform.center_x), &faces.x[i][first]);
            store(corner.y + ints(transform.center_y), &faces.y[i][first]);
            const Int code = outcode(transform, point);
            any = any | code;
            all = all & code;
        }
        store(any, &faces.any_outside[first]);
        store(all, &faces.all_outside[first]);
    }
}

RST_END_LANES
#endif
