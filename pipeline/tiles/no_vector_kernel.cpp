// Takes the place of kernel.cpp in a build without Highway.
#include "pipeline/tiles/vector_kernel.hpp"

namespace rst::pipeline {

const VectorKernel* vector_kernel() {
    return nullptr;
}

}  // namespace rst::pipeline
