// Takes the place of vector/kernel.cpp in a build without Highway.
#include "pipeline/vector_kernel.hpp"

namespace rst::pipeline {

const VectorKernel* vector_kernel() {
    return nullptr;
}

}  // namespace rst::pipeline
