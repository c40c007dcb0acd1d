// Whether a call throws std::invalid_argument and names the cause.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <stdexcept>
#include <string>

namespace rst::test {

inline testing::AssertionResult refuses(const std::function<void()>& call,
                                        const std::string& cause) {
    try {
        call();
    } catch (const std::invalid_argument& error) {
        return testing::AssertionResult(std::string(error.what()).find(cause) != std::string::npos)
               << "it said: " << error.what();
    }
    return testing::AssertionFailure() << "it did not throw";
}

}  // namespace rst::test
