// Runs a library's code that may crash, hang or take all memory on a damaged file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace rst::platform {

// If `work` crashes, or takes far more processor time or memory than a file of this size warrants,
// the process prints `line` and exits. One thread at a time.
void guarded(std::uintmax_t file_bytes, std::string_view line, int exit_status,
             const std::function<void()>& work);

// What to say when it does.
std::string failure_of(const std::filesystem::path& file, const std::string& library);

// For a library that must not end its process: tries `work` under that guard in a copy of the
// process, and throws std::runtime_error unless it comes through. Windows cannot copy one, and does
// nothing.
void try_in_a_copy(const std::filesystem::path& file, const std::string& library,
                   const std::function<void()>& work);

}  // namespace rst::platform
