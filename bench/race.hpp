// Times contenders against each other, and prints tables of the results.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace rst::bench {

using Frame = std::function<void()>;

// For every contender.
constexpr int race_threads = 2;

double milliseconds_of(const Frame& frame);

// The contenders take turns, so that a slow spell of the machine hits all. Each turn starts with
// a frame that warms the caches, and counts only if it is very slow. Returns each one's median
// frame.
std::vector<double> race(const std::vector<Frame>& contenders, int rounds = 7,
                         double turn_milliseconds = 100);

class Table {
public:
    // Prints the titles: first those of the times, then those of the ratios.
    explicit Table(const std::vector<std::string>& titles);

    void add(const std::string& name, const std::vector<double>& milliseconds,
             const std::vector<double>& ratios);
    // The geometric mean of each ratio so far.
    void print_means() const;

private:
    std::size_t time_columns_ = 0;
    std::vector<std::vector<double>> ratios_;
};

// Whether the name has one of the words in it, or there are none.
bool is_wanted(const std::string& name, const std::vector<std::string>& words);

}  // namespace rst::bench
