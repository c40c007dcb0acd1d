// A second thread keeps watch on the time and the memory.
#include "platform/guard.hpp"

#include <chrono>
#include <ctime>
#include <future>
#include <stdexcept>

#include "platform/platform.hpp"

namespace rst::platform {

void guarded(std::uintmax_t file_bytes, std::string_view line, int exit_status,
             const std::function<void()>& work) {
    const double megabytes = static_cast<double>(file_bytes) / 1e6;
    const double most_memory = peak_megabytes() + 500 + 200 * megabytes;
    const double last_tick =
        static_cast<double>(std::clock()) + (5 + 3 * megabytes) * CLOCKS_PER_SEC;
    with_last_words(line, exit_status, [&] {
        std::future<void> watch;  // It waits for the watcher, so it must outlive the promise.
        std::promise<void> ends;
        watch = std::async(std::launch::async, [&, ended = ends.get_future()] {
            while (ended.wait_for(std::chrono::milliseconds(20)) == std::future_status::timeout) {
                if (peak_megabytes() > most_memory ||
                    static_cast<double>(std::clock()) > last_tick) {
                    say_last_words();
                }
            }
        });
        work();
    });
}

std::string failure_of(const std::filesystem::path& file, const std::string& library) {
    return file.u8string() + ": it is damaged or nested too deeply, and " + library +
           " failed on it; save it again";
}

void try_in_a_copy(const std::filesystem::path& file, const std::string& library,
                   const std::function<void()>& work) {
    std::error_code ignored;
    const std::uintmax_t bytes = std::filesystem::file_size(file, ignored);
    if (!finishes_in_a_copy([&] { guarded(bytes, "", 1, work); })) {
        throw std::runtime_error(failure_of(file, library));
    }
}

}  // namespace rst::platform
