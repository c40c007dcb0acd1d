// Compiles the vector kernel for each of Highway's targets, and picks one at run time.
//
// Highway includes this file again for each target. The .inl.hpp files are its parts, in the order
// in which a triangle meets them, and rely on the headers that are included here.
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <limits>
#include <memory>
#include <type_traits>
#include <vector>

#include "pipeline/texture.hpp"
#include "pipeline/varyings.hpp"
#include "pipeline/vector_kernel.hpp"

#ifdef __aarch64__
// Every such processor has NEON. Choosing it at run time would have GCC refuse structs of vectors.
#define HWY_COMPILE_ONLY_STATIC
#define HWY_DISABLE_ATTR
#define TOOLCHAIN_MISS_SYS_AUXV_H  // How Highway 1.0 is told the same.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#elif defined(__x86_64__) && !defined(__AVX512F__)
// Later kinds of AVX-512 add nothing that the kernel uses, and each would add to the build's time.
#define HWY_DISABLED_TARGETS (HWY_AVX3 - 1)
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pipeline/vector/kernel.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rst::pipeline::HWY_NAMESPACE {

// Emulated vectors gain nothing, and vectors of unknown size cannot be members of a struct.
#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128 || HWY_HAVE_SCALABLE || !HWY_HAVE_FLOAT64

const VectorKernel* kernel_for_target() {
    return nullptr;
}

#else

namespace {
// clang-format off
#include "pipeline/vector/lanes.inl.hpp"
#include "pipeline/shader.inl.hpp"
#include "pipeline/vector/vertices.inl.hpp"
#include "pipeline/vector/patches.inl.hpp"
#include "pipeline/vector/corners.inl.hpp"
#include "pipeline/vector/raster_setup.inl.hpp"
#include "pipeline/vector/shade_setup.inl.hpp"
#include "pipeline/vector/occlusion.inl.hpp"
#include "pipeline/vector/spans.inl.hpp"
#include "pipeline/vector/fragments.inl.hpp"
#include "pipeline/vector/visibility.inl.hpp"
#include "pipeline/vector/paint.inl.hpp"
#include "pipeline/vector/canvas.inl.hpp"
#include "pipeline/vector/output.inl.hpp"
#include "pipeline/vector/worker.inl.hpp"
// clang-format on
}  // namespace

const VectorKernel* kernel_for_target() {
    static const VectorKernel kernel{hwy::TargetName(HWY_TARGET), project_vertices, make_worker};
    return &kernel;
}

#endif

}  // namespace rst::pipeline::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rst::pipeline {

HWY_EXPORT(kernel_for_target);

const VectorKernel* vector_kernel() {
    return HWY_DYNAMIC_DISPATCH(kernel_for_target)();
}

}  // namespace rst::pipeline
#endif
