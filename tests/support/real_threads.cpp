// Replaces OpenCV's thread pool with plain threads. The pool never runs more threads than there
// are cores, and ThreadSanitizer cannot see how it synchronises.
#include <opencv2/core.hpp>
#include <opencv2/core/parallel/parallel_backend.hpp>

#include <memory>
#include <thread>
#include <vector>

namespace rst::test {
namespace {

class ThreadPerTask : public cv::parallel::ParallelForAPI {
public:
    void parallel_for(int tasks, FN_parallel_for_body_cb_t body, void* data) override {
        std::vector<std::thread> threads(tasks);
        for (int task = 0; task < tasks; ++task) {
            threads[task] = std::thread(body, task, task + 1, data);
        }
        for (std::thread& thread : threads) {
            thread.join();
        }
    }
    int getThreadNum() const override { return 0; }
    int getNumThreads() const override { return 4; }
    int setNumThreads(int /*threads*/) override { return 4; }
    const char* getName() const override { return "a thread for each task"; }
};

[[maybe_unused]] const bool is_installed = [] {
    cv::parallel::setParallelForBackend(std::make_shared<ThreadPerTask>(), false);
    return true;
}();

}  // namespace
}  // namespace rst::test
