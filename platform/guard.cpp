// A second thread keeps watch on the time and the memory.
#include "platform/guard.hpp"

#include <chrono>
#include <ctime>
#include <future>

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

bool survives_trial(std::uintmax_t file_bytes, const std::function<void()>& work) {
    return finishes_in_a_copy([&] { guarded(file_bytes, "", 1, work); });
}

}  // namespace rst::platform
