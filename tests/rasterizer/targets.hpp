// Runs a check on each instruction set that both the build and the processor have.
#pragma once

#include <functional>

namespace rst::test {

void for_each_target(const std::function<void()>& check);

}  // namespace rst::test
