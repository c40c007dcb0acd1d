// Shares jobs among a fixed number of workers on OpenCV's thread pool.
#pragma once

#include <algorithm>
#include <atomic>
#include <exception>
#include <functional>
#include <opencv2/core/utility.hpp>

namespace rst::platform {

struct ThreadPool {
    // With 0 threads, as many as OpenCV would use.
    static ThreadPool of(int threads) {
        return {threads > 0 ? threads : std::max(cv::getNumThreads(), 1)};
    }

    int workers = 1;

    // Jobs start in order, and no two calls with the same worker overlap. The first exception stops
    // the rest, and reaches the caller as it is, which not every pool of OpenCV's would see to.
    void run(int jobs, const std::function<void(int job, int worker)>& work) const {
        std::atomic<int> next{0};
        std::atomic<bool> failed{false};
        std::exception_ptr failure;
        const auto run = [&](const cv::Range& range) {
            try {
                for (int job = next++; job < jobs && !failed; job = next++) {
                    work(job, range.start);
                }
            } catch (...) {
                if (!failed.exchange(true)) {
                    failure = std::current_exception();
                }
            }
        };
        if (const cv::Range all(0, std::min(jobs, workers)); all.size() > 1) {
            cv::parallel_for_(all, run);
        } else {
            run(all);
        }
        if (failure) {
            std::rethrow_exception(failure);
        }
    }

    // For code that need not tell the workers apart.
    void operator()(int jobs, const std::function<void(int job)>& work) const {
        run(jobs, [&](int job, int /*worker*/) { work(job); });
    }

    // Calls work(row) for each row of a picture.
    template <class Work>
    void run_rows(int rows, const Work& work) const {
        constexpr int job_rows = 16;
        run((rows + job_rows - 1) / job_rows, [&](int job, int /*worker*/) {
            for (int y = job * job_rows; y < std::min((job + 1) * job_rows, rows); ++y) {
                work(y);
            }
        });
    }
};

}  // namespace rst::platform
