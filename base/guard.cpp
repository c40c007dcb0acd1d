// The guard round a parser: a watching thread on Windows, and a child process on POSIX.
#include "base/guard.hpp"

#include <ctime>

#include "base/platform.hpp"

namespace rst::platform {
namespace {

constexpr int check_milliseconds = 20;

// What the process may have used by the time that a sound file has been read.
struct Allowance {
    double megabytes = 0;
    double seconds = 0;
};

Allowance allowance_for(std::uintmax_t file_bytes, const Allowance& used) {
    const double file_megabytes = static_cast<double>(file_bytes) / 1e6;
    return {used.megabytes + 500 + 200 * file_megabytes, used.seconds + 5 + 3 * file_megabytes};
}

bool exceeds(const Allowance& used, const Allowance& most) {
    return used.megabytes > most.megabytes || used.seconds > most.seconds;
}

}  // namespace
}  // namespace rst::platform

#ifdef _WIN32

// clang-format off
#include <windows.h>
#include <psapi.h>
// clang-format on

#include <chrono>
#include <future>
#include <mutex>

namespace rst::platform {
namespace {

Allowance used_so_far() {
    PROCESS_MEMORY_COUNTERS counters{};
    K32GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
    return {static_cast<double>(counters.PeakPagefileUsage) / 1e6,
            static_cast<double>(std::clock()) / CLOCKS_PER_SEC};
}

}  // namespace

std::optional<std::string> run_guarded(std::uintmax_t file_bytes, const std::string& failure,
                                       const std::function<std::string()>& work) {
    if (!is_our_program()) {
        return work();
    }
    static std::mutex turn;  // There is one crash message for the whole process.
    const std::scoped_lock lock(turn);
    const Allowance most = allowance_for(file_bytes, used_so_far());
    std::string result;
    with_crash_message("Rasterizer: " + failure + "\n", [&] {
        std::future<void> watch;  // It waits for the watcher, so it must outlive the promise.
        std::promise<void> ends;
        watch = std::async(std::launch::async, [&, ended = ends.get_future()] {
            while (ended.wait_for(std::chrono::milliseconds(check_milliseconds)) ==
                   std::future_status::timeout) {
                if (exceeds(used_so_far(), most)) {
                    exit_with_crash_message();
                }
            }
        });
        result = work();
    });
    return result;
}

}  // namespace rst::platform

#else

#include <poll.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>

namespace rst::platform {
namespace {

Allowance used_so_far() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    constexpr double per_megabyte = 1e6;
#else
    constexpr double per_megabyte = 1e3;
#endif
    return {static_cast<double>(usage.ru_maxrss) / per_megabyte,
            static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec)};
}

// The child's own. A signal handler can reach nothing but globals.
struct {
    Allowance most;
    pid_t parent = 0;
    double seconds_waited = 0;
} watch;

// A child that is blocked uses no processor time, and one whose parent has gone is not wanted.
void check_child(int /*signal*/) {
    watch.seconds_waited += check_milliseconds / 1e3;
    if (exceeds(used_so_far(), watch.most) || watch.seconds_waited > 20 * watch.most.seconds ||
        getppid() != watch.parent) {
        std::_Exit(1);
    }
}

void watch_child(std::uintmax_t file_bytes, pid_t parent) {
    watch = {allowance_for(file_bytes, used_so_far()), parent, 0};
    std::signal(SIGINT, SIG_IGN);  // Ctrl-C is for the parent to answer.
    std::signal(SIGALRM, check_child);
    sigset_t no_signals;
    sigemptyset(&no_signals);
    sigprocmask(SIG_SETMASK, &no_signals, nullptr);
    const timeval step{0, 1000L * check_milliseconds};
    const itimerval timer{step, step};
    setitimer(ITIMER_REAL, &timer, nullptr);
}

// The bytes are followed by their count, which tells the parent that they are whole. The exit
// status cannot, as it is lost if the program ignores SIGCHLD or reaps its children itself.
void send(int pipe_end, std::string bytes) {
    const std::size_t count = bytes.size();
    bytes.append(reinterpret_cast<const char*>(&count), sizeof count);
    for (std::string_view rest = bytes; !rest.empty();) {
        const ssize_t written =
            write(pipe_end, rest.data(), std::min<std::size_t>(rest.size(), 1 << 30));
        if (written < 0 && errno != EINTR) {
            return;
        }
        rest.remove_prefix(std::max<ssize_t>(written, 0));
    }
}

// Closes the pipe, which ends a child that is still writing, and leaves no zombie.
struct Child {
    ~Child() {
        close(pipe_end);
        while (!has_ended && waitpid(id, nullptr, 0) < 0 && errno == EINTR) {
        }
    }

    pid_t id;
    int pipe_end;
    bool has_ended = false;
};

// Another thread's child may hold the pipe open, so its end need never come.
std::optional<std::string> receive(Child& child) {
    std::string bytes;
    std::vector<char> chunk(1 << 16);
    for (pollfd source{child.pipe_end, POLLIN, 0};;) {
        const int ready = poll(&source, 1, child.has_ended ? 0 : check_milliseconds);
        const ssize_t count = ready > 0 ? read(source.fd, chunk.data(), chunk.size()) : -1;
        if (count > 0) {
            bytes.append(chunk.data(), count);
        } else if (count == 0 || (ready == 0 && child.has_ended)) {
            break;
        } else if (!child.has_ended) {
            child.has_ended = waitpid(child.id, nullptr, WNOHANG) != 0;
        }
    }
    std::size_t count = 0;
    if (bytes.size() < sizeof count) {
        return std::nullopt;
    }
    std::memcpy(&count, &bytes[bytes.size() - sizeof count], sizeof count);
    bytes.resize(bytes.size() - sizeof count);
    return count == bytes.size() ? std::optional(std::move(bytes)) : std::nullopt;
}

}  // namespace

std::optional<std::string> run_guarded(std::uintmax_t file_bytes, const std::string& /*failure*/,
                                       const std::function<std::string()>& work) {
    std::array<int, 2> ends{-1, -1};
    const pid_t parent = getpid();
    const pid_t id = pipe(ends.data()) == 0 ? fork() : -1;
    if (id == 0) {
        try {
            close(ends[0]);
            watch_child(file_bytes, parent);
            with_crash_message("", [&] { send(ends[1], work()); });
        } catch (...) {  // NOLINT(bugprone-empty-catch): the child must not return to the caller.
        }
        std::_Exit(0);
    }
    close(ends[1]);
    Child child{id, ends[0], id < 0};
    // Where the system allows no further process, a sound file must still load.
    return id < 0 ? work() : receive(child);
}

}  // namespace rst::platform

#endif
