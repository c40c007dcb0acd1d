// Compiles the vector kernel for each of Highway's targets, and picks one at run time.
//
// Highway includes this file again for each target.
#include "pipeline/tiles/vector_kernel.hpp"

#ifdef __aarch64__
// Every such processor has NEON. Choosing it at run time would have GCC refuse structs of vectors.
#define HWY_COMPILE_ONLY_STATIC
#define HWY_DISABLE_ATTR
#define TOOLCHAIN_MISS_SYS_AUXV_H  // How Highway 1.0 is told the same.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#elif (defined(__x86_64__) || defined(_M_X64)) && !defined(__AVX512F__) && \
    !defined(HWY_DISABLED_TARGETS)
// Later kinds of AVX-512 add nothing that the kernel uses, and each would add to the build's time.
#define HWY_DISABLED_TARGETS (HWY_AVX3 - 1)
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pipeline/tiles/kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// Emulated vectors gain nothing, and vectors of unknown size cannot be members of a struct.
#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128 || HWY_HAVE_SCALABLE || !HWY_HAVE_FLOAT64

namespace rst::pipeline::HWY_NAMESPACE {
const VectorKernel* kernel_for_target() {
    return nullptr;
}
}  // namespace rst::pipeline::HWY_NAMESPACE

#else

#include "pipeline/bins/cluster_view.inl.hpp"
#include "pipeline/tiles/worker.inl.hpp"
#include "pipeline/vertices/project.inl.hpp"

// See lanes/lanes.inl.hpp.
#ifdef RST_TOGGLE
#undef RST_TOGGLE
#else
#define RST_TOGGLE
#endif

namespace rst::pipeline::HWY_NAMESPACE {
const VectorKernel* kernel_for_target() {
    static const VectorKernel kernel{hwy::TargetName(HWY_TARGET), view_clusters, project_faces,
                                     make_worker};
    return &kernel;
}
}  // namespace rst::pipeline::HWY_NAMESPACE

#endif

#if HWY_ONCE
namespace rst::pipeline {

HWY_EXPORT(kernel_for_target);

const VectorKernel* vector_kernel() {
    return HWY_DYNAMIC_DISPATCH(kernel_for_target)();
}

}  // namespace rst::pipeline
#endif
