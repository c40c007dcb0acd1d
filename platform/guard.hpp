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

// For a library that must not end its process: tries `work` under that guard in a copy of the
// process, and returns whether it came through. On Windows, which cannot copy one, it returns true.
bool survives_trial(std::uintmax_t file_bytes, const std::function<void()>& work);

}  // namespace rst::platform
