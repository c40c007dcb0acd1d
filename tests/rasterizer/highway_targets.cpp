// Holds Highway to one target after another.
#include <hwy/targets.h>

#include "tests/rasterizer/targets.hpp"

namespace rst::test {

void for_each_target(const std::function<void()>& check) {
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        check();
    }
    hwy::SetSupportedTargetsForTest(0);
}

}  // namespace rst::test
