// Without Highway, Kernel::Vector is the plain loop.
#include "tests/rasterizer/targets.hpp"

namespace rst::test {

void for_each_target(const std::function<void()>& check) {
    check();
}

}  // namespace rst::test
