// Calls the operating system for the terminal, signals and files: Windows first, then POSIX.
#include "base/platform.hpp"

#include <cstdlib>

namespace {

// The first of POSIX's variables that is set, which shells on Windows may set too.
std::string_view locale_name() {
    for (const char* variable : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
        if (const char* value = std::getenv(variable); value != nullptr && *value != '\0') {
            return value;
        }
    }
    return "";
}

}  // namespace

#ifdef _WIN32

// clang-format off
#include <windows.h>
#include <shellapi.h>
// clang-format on

#include <csignal>
#include <filesystem>
#include <iostream>
#include <mutex>
#include <sstream>

namespace rst::platform {
namespace {

bool is_console(DWORD stream) {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(stream), &mode) != 0;
}

std::wstring widen(std::string_view bytes, UINT code_page, DWORD flags) {
    std::wstring wide(bytes.size(), L'\0');
    const int size = static_cast<int>(bytes.size());
    wide.resize(MultiByteToWideChar(code_page, flags, bytes.data(), size, wide.data(), size));
    return wide;
}

// A console takes UTF-16 whatever its code page, which is the shell's and not ours to change.
class Console : public std::stringbuf {
public:
    explicit Console(DWORD stream) : handle_(GetStdHandle(stream)) {}

private:
    int sync() override {
        const std::wstring wide = widen(str(), CP_UTF8, 0);
        str("");
        DWORD written = 0;
        WriteConsoleW(handle_, wide.data(), static_cast<DWORD>(wide.size()), &written, nullptr);
        return 0;
    }

    HANDLE handle_;
};

std::string_view crash_message;

bool has_started = false;
std::mutex uninterrupted;

// Runs on a thread of its own. The process ends once it returns, so the lock is never given back.
BOOL WINAPI wait_for_work(DWORD /*event*/) {
    uninterrupted.lock();
    return FALSE;
}

}  // namespace

std::vector<std::string> start_program(int /*argc*/, char** /*argv*/) {
    // The streams outlive every static object, so their buffers are never freed.
    if (is_console(STD_OUTPUT_HANDLE)) {
        std::cout.rdbuf(new Console(STD_OUTPUT_HANDLE));
    }
    if (is_console(STD_ERROR_HANDLE)) {
        std::cerr.rdbuf(new Console(STD_ERROR_HANDLE));
    }
    SetConsoleCtrlHandler(wait_for_work, TRUE);
    has_started = true;

    int count = 0;
    wchar_t** const wide = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> arguments;
    for (int i = 1; i < count; ++i) {
        arguments.push_back(std::filesystem::path(wide[i]).u8string());
    }
    LocalFree(wide);
    return arguments;
}

bool is_our_program() {
    return has_started;
}

void print_to_stderr(const std::string& text) {
    std::cerr << text;
}

bool stderr_is_terminal() {
    return is_console(STD_ERROR_HANDLE);
}

bool prefers_chinese() {
    return locale_name().empty() ? PRIMARYLANGID(GetUserDefaultUILanguage()) == LANG_CHINESE
                                 : locale_name().substr(0, 2) == "zh";
}

std::optional<std::string> decode(std::string_view bytes, Encoding encoding) {
    const std::wstring wide =
        widen(bytes, encoding == Encoding::Gbk ? 936 : CP_UTF8, MB_ERR_INVALID_CHARS);
    if (wide.empty() && !bytes.empty()) {
        return std::nullopt;
    }
    return std::filesystem::path(wide).u8string();
}

void without_interruption(const std::function<void()>& work) {
    const std::scoped_lock lock(uninterrupted);
    work();
}

void exit_with_crash_message() {
    std::cerr << crash_message << std::flush;
    std::_Exit(error_status);
}

void with_crash_message(std::string_view line, const std::function<void()>& work) {
    struct Handlers {
        ~Handlers() {
            std::signal(SIGABRT, on_abort);
            SetUnhandledExceptionFilter(on_crash);
        }
        void (*on_abort)(int) = std::signal(SIGABRT, [](int) { exit_with_crash_message(); });
        LPTOP_LEVEL_EXCEPTION_FILTER on_crash = SetUnhandledExceptionFilter(
            [](EXCEPTION_POINTERS*) -> LONG { exit_with_crash_message(); });
    };
    ULONG spare_stack = 1 << 16;  // For the handler, if the stack overflows.
    SetThreadStackGuarantee(&spare_stack);
    crash_message = line;
    const Handlers handlers;
    work();
}

}  // namespace rst::platform

#else

#include <fcntl.h>
#include <iconv.h>
#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <list>
#include <mutex>

namespace rst::platform {
namespace {

// A signal handler can reach nothing but globals.
std::atomic<int> held_signal{0};
int own_stderr = STDERR_FILENO;
std::string_view crash_message;

// Handles a signal while it lives. One that was held is then raised again.
class Handler {
public:
    Handler(int signal, void (*handler)(int)) : signal_(signal) {
        struct sigaction action {};
        action.sa_handler = handler;
        action.sa_flags = SA_ONSTACK | SA_RESTART;
        sigaction(signal, &action, &previous_);
    }
    Handler(const Handler&) = delete;
    Handler& operator=(const Handler&) = delete;
    ~Handler() {
        sigaction(signal_, &previous_, nullptr);
        if (int own = signal_; held_signal.compare_exchange_strong(own, 0)) {
            std::raise(signal_);
        }
    }

private:
    int signal_;
    struct sigaction previous_ {};
};

// For a handler, if the thread's own stack overflows.
struct SpareStack {
    SpareStack() {
        stack_t spare{};
        spare.ss_sp = memory.data();
        spare.ss_size = memory.size();
        sigaltstack(&spare, &previous);
    }
    ~SpareStack() { sigaltstack(&previous, nullptr); }

    std::vector<char> memory = std::vector<char>(1 << 17);
    stack_t previous{};
};

struct SilentStderr {
    SilentStderr() {
        if (const int nowhere = open("/dev/null", O_WRONLY); nowhere >= 0) {
            dup2(nowhere, STDERR_FILENO);
            close(nowhere);
        }
    }
    ~SilentStderr() {
        dup2(real, STDERR_FILENO);
        close(real);
    }

    int real = dup(STDERR_FILENO);
};

// iconv has a lock of its own, which the child of a fork must not find taken.
std::mutex decoding;
[[maybe_unused]] const int forks_wait =
    pthread_atfork([] { decoding.lock(); }, [] { decoding.unlock(); }, [] { decoding.unlock(); });

}  // namespace

std::vector<std::string> start_program(int argc, char** argv) {
    std::signal(SIGXFSZ, SIG_IGN);
    own_stderr = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    return {argv + (argc > 0 ? 1 : 0), argv + argc};
}

void print_to_stderr(const std::string& text) {
    dprintf(own_stderr, "%s", text.c_str());
}

bool stderr_is_terminal() {
    return isatty(own_stderr) != 0;
}

bool prefers_chinese() {
    return locale_name().substr(0, 2) == "zh";
}

std::optional<std::string> decode(std::string_view bytes, Encoding encoding) {
    if (std::all_of(bytes.begin(), bytes.end(), [](unsigned char c) { return c < 128; })) {
        return std::string(bytes);
    }
    const std::scoped_lock lock(decoding);
    iconv_t converter = iconv_open("UTF-8", encoding == Encoding::Gbk ? "GBK" : "UTF-8");
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
        return std::nullopt;
    }
    std::string text(3 * bytes.size(), '\0');
    char* from = const_cast<char*>(bytes.data());
    char* to = text.data();
    std::size_t unread = bytes.size();
    std::size_t room = text.size();
    iconv(converter, &from, &unread, &to, &room);
    iconv_close(converter);
    text.resize(text.size() - room);
    return unread == 0 ? std::optional(text) : std::nullopt;
}

void without_interruption(const std::function<void()>& work) {
    static std::mutex turns;
    const std::scoped_lock lock(turns);
    const auto hold = [](int signal) { held_signal = signal; };
    const Handler interrupt(SIGINT, hold);
    const Handler terminate(SIGTERM, hold);
    const Handler hang_up(SIGHUP, hold);
    work();
}

void exit_with_crash_message() {
    [[maybe_unused]] const auto written =
        write(own_stderr, crash_message.data(), crash_message.size());
    std::_Exit(error_status);
}

void with_crash_message(std::string_view line, const std::function<void()>& work) {
    const SilentStderr silence;
    crash_message = line;
    const SpareStack stack;
    std::list<Handler> handlers;
    for (const int signal : {SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP}) {
        handlers.emplace_back(signal, [](int /*signal*/) { exit_with_crash_message(); });
    }
    work();
}

}  // namespace rst::platform

#endif
