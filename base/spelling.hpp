// Names as users type them, and as messages list them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"

namespace rst {

// "a, b or c"
std::string alternatives(const std::vector<std::string_view>& names);

// "did you mean PREFIXname? " for the name nearest to what was typed; empty if none is near.
std::string suggestion(std::string_view typed, const std::vector<std::string_view>& names,
                       const std::string& prefix = "");

}  // namespace rst
