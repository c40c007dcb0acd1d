// The guard round other libraries' parsers.
#include "base/guard.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <future>
#include <vector>

namespace rst::test {
namespace {

TEST(Guard, PassesBackWhatTheWorkMadeOnAnyThread) {
    std::vector<std::future<bool>> threads;
    for (const std::size_t size : {0, 7, 1 << 16, 5'000'000}) {
        threads.push_back(std::async(std::launch::async, [size] {
            const auto make = [size] { return std::string(size, static_cast<char>(size)); };
            return platform::run_guarded(0, "", make) == make();
        }));
    }
    for (std::future<bool>& thread : threads) {
        EXPECT_TRUE(thread.get());
    }
}

#ifndef _WIN32
TEST(Guard, SurvivesACrashInADestructorAndWorkThatTakesAllMemory) {
    struct Crash {
        ~Crash() { std::abort(); }
    };
    EXPECT_FALSE(platform::run_guarded(0, "", [] {
        const Crash at_the_end;
        return std::string("whole");
    }));
    EXPECT_FALSE(platform::run_guarded(0, "", [] {
        std::vector<std::string> held;
        while (held.size() < 4000) {
            held.emplace_back(1 << 20, 'x');
        }
        return held.back();
    }));
}
#endif

}  // namespace
}  // namespace rst::test
