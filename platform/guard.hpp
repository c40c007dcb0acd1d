// Runs a library's code that may crash, hang or take all memory on a damaged file.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace rst::platform {

// If `work` crashes, or takes far more processor time or memory than a file of this size warrants,
// the process prints `line` and exits. One thread at a time.
void guarded(std::uintmax_t file_bytes, std::string_view line, int exit_status,
             const std::function<void()>& work);

}  // namespace rst::platform
