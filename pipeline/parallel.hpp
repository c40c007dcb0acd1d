// Shares jobs among a fixed number of workers on OpenCV's thread pool.
#pragma once

#include <algorithm>
#include <atomic>
#include <opencv2/core/utility.hpp>

#include "pipeline/settings.hpp"

namespace rst::pipeline {

// 0 threads means as many as OpenCV would use.
inline int worker_count(int threads) {
    return threads > 0 ? threads : std::clamp(cv::getNumThreads(), 1, max_threads);
}

// Calls work(job, worker) for each job. No two calls with the same worker overlap.
template <class Work>
void run_jobs(int jobs, int workers, const Work& work) {
    std::atomic<int> next{0};
    const auto run = [&](const cv::Range& range) {
        for (int job = next++; job < jobs; job = next++) {
            work(job, range.start);
        }
    };
    const cv::Range all(0, std::min(jobs, workers));
    if (all.size() > 1) {
        cv::parallel_for_(all, run);
    } else {
        run(all);
    }
}

}  // namespace rst::pipeline
