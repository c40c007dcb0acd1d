// The only calls to the operating system: Windows first, then POSIX.
#include "platform/platform.hpp"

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
#include <psapi.h>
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

struct {
    std::string_view line;
    int status = 0;
} last_words;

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

    int count = 0;
    wchar_t** const wide = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> arguments;
    for (int i = 1; i < count; ++i) {
        arguments.push_back(std::filesystem::path(wide[i]).u8string());
    }
    LocalFree(wide);
    return arguments;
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

void say_last_words() {
    std::cerr << last_words.line << std::flush;
    std::_Exit(last_words.status);
}

void with_last_words(std::string_view line, int exit_status, const std::function<void()>& work) {
    struct Handlers {
        ~Handlers() {
            std::signal(SIGABRT, on_abort);
            SetUnhandledExceptionFilter(on_crash);
        }
        void (*on_abort)(int) = std::signal(SIGABRT, [](int) { say_last_words(); });
        LPTOP_LEVEL_EXCEPTION_FILTER on_crash =
            SetUnhandledExceptionFilter([](EXCEPTION_POINTERS*) -> LONG { say_last_words(); });
    };
    ULONG spare_stack = 1 << 16;  // For the handler, if the stack overflows.
    SetThreadStackGuarantee(&spare_stack);
    last_words = {line, exit_status};
    const Handlers handlers;
    work();
}

bool finishes_in_a_copy(const std::function<void()>& /*work*/) {
    return true;
}

double peak_megabytes() {
    PROCESS_MEMORY_COUNTERS counters{};
    K32GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
    return static_cast<double>(counters.PeakPagefileUsage) / 1e6;
}

}  // namespace rst::platform

#else

#include <fcntl.h>
#include <iconv.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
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
struct {
    std::string_view line;
    int status = 0;
} last_words;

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

void say_last_words() {
    [[maybe_unused]] const auto written =
        write(own_stderr, last_words.line.data(), last_words.line.size());
    std::_Exit(last_words.status);
}

void with_last_words(std::string_view line, int exit_status, const std::function<void()>& work) {
    const SilentStderr silence;
    last_words = {line, exit_status};
    const SpareStack stack;
    std::list<Handler> handlers;
    for (const int signal : {SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP}) {
        handlers.emplace_back(signal, [](int /*signal*/) { say_last_words(); });
    }
    work();
}

// The child answers through shared memory, as its status is lost if the program ignores SIGCHLD or
// reaps its children itself. If it cannot be made, nothing is known against the work.
bool finishes_in_a_copy(const std::function<void()>& work) {
    void* const shared = mmap(nullptr, 1, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0);
    if (shared == MAP_FAILED) {
        return true;
    }
    volatile bool& has_finished = *static_cast<volatile bool*>(shared);
    const pid_t child = fork();
    if (child == 0) {
        std::signal(SIGINT, SIG_IGN);
        try {
            work();
            has_finished = true;
        } catch (...) {
            has_finished = true;  // The caller's own run will throw it again.
        }
        std::_Exit(0);
    }
    while (child > 0 && waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
    }
    const bool result = child < 0 || has_finished;
    munmap(shared, 1);
    return result;
}

double peak_megabytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    return static_cast<double>(usage.ru_maxrss) / 1e6;
#else
    return static_cast<double>(usage.ru_maxrss) / 1e3;
#endif
}

}  // namespace rst::platform

#endif
