// Takes the place of the kernel in a build without Highway.
#include "kernel/kernel.hpp"
#include "kernel/vertices/points.hpp"

namespace rst {

std::string vector_target() {
    return "none";
}

std::unique_ptr<kernel::Renderer> kernel::make_renderer() {
    return nullptr;
}

const kernel::PointCode* kernel::point_code() {
    return nullptr;
}

}  // namespace rst
