// Measures the peak memory of the whole process, on Linux.
#pragma once

#include <sys/resource.h>

namespace rst::bench {

inline double peak_megabytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;  // Linux counts in KiB.
}

}  // namespace rst::bench
