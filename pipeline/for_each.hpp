// How a caller that has threads lends them to plain code.
#pragma once

#include <functional>

namespace rst::pipeline {

// Calls work(i) for each i below `count`, in any order or all at once.
using ForEach = std::function<void(int count, const std::function<void(int)>& work)>;

inline void plain_loop(int count, const std::function<void(int)>& work) {
    for (int i = 0; i < count; ++i) {
        work(i);
    }
}

}  // namespace rst::pipeline
