// Runs another library's parser, which may crash, hang or take all memory on a damaged file.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace rst::platform {

// Runs `work` in a child process, and returns the bytes that it made. Returns nothing if the child
// crashes, or takes far more processor time or memory than a file of `file_bytes` warrants. The
// child has none of this process's other threads, so `work` must wait for none and take no lock.
//
// Windows cannot copy a process, so there `work` runs in this one. If it then fails, our program
// prints `failure` and exits; any other program is not guarded.
std::optional<std::string> run_guarded(std::uintmax_t file_bytes, const std::string& failure,
                                       const std::function<std::string()>& work);

}  // namespace rst::platform
