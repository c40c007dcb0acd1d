// The memory that a batch's threads share.
#include "app/output/memory_budget.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <thread>
#include <vector>

namespace rst::test {
namespace {

TEST(MemoryBudget, ThreadsHoldAtMostTheBudgetAndOneModel) {
    app::MemoryBudget budget(100);
    std::atomic<int> held{0};
    std::vector<std::thread> threads(16);
    for (std::thread& thread : threads) {
        thread = std::thread([&] {
            for (int model = 0; model < 50; ++model) {
                app::MemoryBudget::Share share(budget);
                for (int texture = 0; texture < 3; ++texture) {
                    share.take(40);
                    EXPECT_LE(held += 40, 100 + 120);
                    std::this_thread::yield();
                }
                held -= 120;
            }
        });
    }
    for (std::thread& thread : threads) {
        thread.join();
    }
}

}  // namespace
}  // namespace rst::test
