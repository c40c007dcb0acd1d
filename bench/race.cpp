// The benchmarks' method.
#include "bench/race.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <iostream>
#include <opencv2/core.hpp>
#include <stdexcept>

namespace rst::bench {

double milliseconds_of(const Frame& frame) {
    const auto start = std::chrono::steady_clock::now();
    frame();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
        .count();
}

std::vector<double> race(const std::vector<Frame>& contenders, int rounds,
                         double turn_milliseconds) {
    constexpr double very_slow_milliseconds = 500;
    std::vector<std::vector<double>> times(contenders.size());
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t i = 0; i < contenders.size(); ++i) {
            const double first = milliseconds_of(contenders[i]);
            if (first > very_slow_milliseconds) {
                times[i].push_back(first);
                continue;
            }
            for (double spent = 0; spent < turn_milliseconds;) {
                spent += times[i].emplace_back(milliseconds_of(contenders[i]));
            }
        }
    }
    std::vector<double> medians;
    for (std::vector<double>& own : times) {
        std::sort(own.begin(), own.end());
        medians.push_back(own[own.size() / 2]);
    }
    return medians;
}

Table::Table(const std::vector<std::string>& titles) {
    std::cout << cv::format("%-24s", "ms a frame");
    for (const std::string& title : titles) {
        std::cout << cv::format("%14s", title.c_str());
    }
    std::cout << std::endl;
}

void Table::add(const std::string& name, const std::vector<double>& milliseconds,
                const std::vector<double>& ratios) {
    std::cout << cv::format("%-24s", name.c_str());
    for (const double time : milliseconds) {
        std::cout << cv::format("%14.2f", time);
    }
    for (const double ratio : ratios) {
        std::cout << cv::format("%13.2fx", ratio);
    }
    std::cout << std::endl;
    time_columns_ = milliseconds.size();
    ratios_.push_back(ratios);
}

void Table::print_means() const {
    if (ratios_.empty()) {
        return;
    }
    std::cout << cv::format("%-24s", "geometric mean") << std::string(14 * time_columns_, ' ');
    for (std::size_t i = 0; i < ratios_[0].size(); ++i) {
        double sum = 0;
        for (const std::vector<double>& row : ratios_) {
            sum += std::log(row[i]);
        }
        std::cout << cv::format("%13.2fx", std::exp(sum / static_cast<double>(ratios_.size())));
    }
    std::cout << std::endl;
}

bool is_wanted(const std::string& name, const std::vector<std::string>& words) {
    return words.empty() || std::any_of(words.begin(), words.end(), [&](const std::string& word) {
               return name.find(word) != std::string::npos;
           });
}

}  // namespace rst::bench
