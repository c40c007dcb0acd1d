// Keeps the threads of a batch from holding many models' large textures at once.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>

namespace rst::app {

// Loads share a fixed number of bytes. One at a time may go past it, so none waits for ever, and
// the most that is held is the budget and one model, however many cores there are.
class MemoryBudget {
public:
    // What one model has taken. It is given back when the share ends.
    class Share {
    public:
        explicit Share(MemoryBudget& budget) : budget_(budget) {}
        Share(const Share&) = delete;
        Share& operator=(const Share&) = delete;
        ~Share() {
            const std::scoped_lock lock(budget_.changing_);
            budget_.free_bytes_ += bytes_;
            budget_.overdrawn_by_ = budget_.overdrawn_by_ == this ? nullptr : budget_.overdrawn_by_;
            budget_.has_changed_.notify_all();
        }

        void take(std::uint64_t bytes) {
            std::unique_lock lock(budget_.changing_);
            budget_.has_changed_.wait(lock, [&] {
                return bytes <= budget_.free_bytes_ || budget_.overdrawn_by_ == nullptr ||
                       budget_.overdrawn_by_ == this;
            });
            if (bytes <= budget_.free_bytes_) {
                budget_.free_bytes_ -= bytes;
                bytes_ += bytes;
            } else {
                budget_.overdrawn_by_ = this;
            }
        }

    private:
        MemoryBudget& budget_;
        std::uint64_t bytes_ = 0;
    };

    explicit MemoryBudget(std::uint64_t bytes) : free_bytes_(bytes) {}

private:
    std::mutex changing_;
    std::condition_variable has_changed_;
    std::uint64_t free_bytes_;
    const Share* overdrawn_by_ = nullptr;
};

}  // namespace rst::app
