// Compiles the .inl.hpp files for each of Highway's targets, and picks one at run time.
//
// Highway includes this file again for each target.
#include "kernel/tiles/targets.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <new>
#include <numeric>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "pipeline/blending.hpp"

#ifdef __aarch64__
// Every such processor has NEON. Choosing it at run time would have GCC refuse structs of vectors.
#define HWY_COMPILE_ONLY_STATIC
#define HWY_DISABLE_ATTR
#define TOOLCHAIN_MISS_SYS_AUXV_H  // How Highway 1.0 is told the same.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#elif defined(RST_ONLY_TARGET)
// Highway falls back on an emulation, for which the plain loop draws.
#define HWY_DISABLED_TARGETS (~(RST_ONLY_TARGET | HWY_EMU128 | HWY_SCALAR))
#elif (defined(__x86_64__) || defined(_M_X64)) && !defined(__AVX512F__) && \
    !defined(HWY_DISABLED_TARGETS)
// Later kinds of AVX-512 add nothing that the kernel uses, and each would add to the build's time.
#define HWY_DISABLED_TARGETS (HWY_AVX3 - 1)
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/tiles/targets.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// Emulated vectors gain nothing, and vectors of unknown size cannot be members of a struct.
#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128 || HWY_HAVE_SCALABLE || !HWY_HAVE_FLOAT64

namespace rst::kernel::HWY_NAMESPACE {
const VectorCode* code_for_target() {
    return nullptr;
}
}  // namespace rst::kernel::HWY_NAMESPACE

#else

// In a macro of ours, GCC 15.3 would drop all that follows this one's pragmas.
HWY_BEFORE_NAMESPACE();
namespace rst::kernel::HWY_NAMESPACE {
namespace {

// In the order of the stages. Each file uses only those above it.
// clang-format off
#include "kernel/lanes/vector.inl.hpp"
#include "pipeline/over_lanes.inl.hpp"

#include "kernel/vertices/cluster_view.inl.hpp"
#include "kernel/vertices/project.inl.hpp"
#include "kernel/vertices/boxes.inl.hpp"
#include "kernel/vertices/points.inl.hpp"

#include "kernel/bins/tile_entries.inl.hpp"

#include "kernel/visibility/cluster_cache.inl.hpp"
#include "kernel/visibility/triangle_table.inl.hpp"
#include "kernel/visibility/stamps.inl.hpp"
#include "kernel/visibility/inside.inl.hpp"
#include "kernel/visibility/raster_setup.inl.hpp"
#include "kernel/visibility/spans.inl.hpp"
#include "kernel/visibility/visibility_buffer.inl.hpp"
#include "kernel/visibility/tile_samples.inl.hpp"
#include "kernel/visibility/occlusion.inl.hpp"
#include "kernel/visibility/weights.inl.hpp"
#include "kernel/visibility/exact_depth.inl.hpp"
#include "kernel/visibility/depth_test.inl.hpp"
#include "kernel/visibility/fragments.inl.hpp"
#include "kernel/visibility/visibility.inl.hpp"
#include "kernel/visibility/irregular_z_buffer.inl.hpp"

#include "kernel/shading/tile_shader.inl.hpp"
#include "kernel/shading/tile_buffers.inl.hpp"
#include "kernel/shading/blender.inl.hpp"
#include "kernel/shading/picture.inl.hpp"
#include "kernel/shading/tile_maps.inl.hpp"

#include "kernel/tiles/worker.inl.hpp"
// clang-format on

}  // namespace
}  // namespace rst::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

namespace rst::kernel::HWY_NAMESPACE {
const VectorCode* code_for_target() {
    static const VectorCode code{hwy::TargetName(HWY_TARGET),
                                 {view_clusters, project_faces, bound_faces},
                                 add_to_z_buffer,
                                 make_worker,
                                 {project_points, splat_points}};
    return &code;
}
}  // namespace rst::kernel::HWY_NAMESPACE

#endif

#if HWY_ONCE
namespace rst::kernel {

HWY_EXPORT(code_for_target);

const VectorCode* vector_code() {
    return HWY_DYNAMIC_DISPATCH(code_for_target)();
}

}  // namespace rst::kernel
#endif
