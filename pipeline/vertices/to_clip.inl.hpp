// Fetches positions and takes them to clip space, over lanes.
#if defined(RST_TO_CLIP_INL) == defined(RST_TOGGLE)
#ifdef RST_TO_CLIP_INL
#undef RST_TO_CLIP_INL
#else
#define RST_TO_CLIP_INL
#endif

#include <array>

#include "pipeline/lanes/lanes.inl.hpp"
#include "pipeline/vertices/transform.hpp"

RST_BEGIN_LANES

// As Transform::to_clip has it.
RST_INLINE Wide times(const Transform::Row& row, const std::array<Wide, 3>& point) {
    return wides(row[0]) * point[0] + wides(row[1]) * point[1] + wides(row[2]) * point[2] +
           wides(row[3]);
}

template <class IndexOf>
RST_INLINE std::array<Wide, 3> gather_wide(const Eigen::Vector3f* positions,
                                           const IndexOf& index_of) {
    const std::array<Float, 3> point = gather(positions, index_of);
    return {widen(point[0]), widen(point[1]), widen(point[2])};
}

RST_END_LANES
#endif
