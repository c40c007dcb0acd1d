// All that Windows and POSIX do differently. Text is UTF-8 on both.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace rst::platform {

constexpr int error_status = 2;

// The arguments after the program's name. Also readies the standard streams for UTF-8, and makes a
// write past the file size limit fail as a full disk does.
std::vector<std::string> start_program(int argc, char** argv);
#ifdef _WIN32
// Whether that has been called. A library must not end the process of someone else's program.
bool is_our_program();
#endif

// To the standard error that the program started with, even during `with_crash_message`.
void print_to_stderr(const std::string& text);
bool stderr_is_terminal();

// By the locale in the environment, or else by the language of the system.
bool prefers_chinese();

// GBK is what programs on a Chinese Windows write into files.
enum class Encoding { Utf8, Gbk };

// The bytes as UTF-8, or nothing if they are not text in that encoding.
std::optional<std::string> decode(std::string_view bytes, Encoding encoding);

// Ctrl-C, a request to end and a closed terminal take effect only after `work`. Threads take turns.
// Not reentrant.
void without_interruption(const std::function<void()>& work);

// Drops what libraries print to standard error during `work`. If it aborts or crashes, the process
// prints `line` and exits with `error_status`.
void with_crash_message(std::string_view line, const std::function<void()>& work);
// Does that now, from any thread, during such work.
[[noreturn]] void exit_with_crash_message();

// Windows words its own codes in the local code page, and the portable ones in English.
inline std::string cause_of(const std::error_code& error) {
    return error.default_error_condition().message();
}

}  // namespace rst::platform
