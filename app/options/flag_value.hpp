// The text after a flag, read as the kind of value that the flag takes.
#pragma once

#include <Eigen/Core>
#include <filesystem>
#include <opencv2/core/types.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace rst::app {

// Every reader throws std::invalid_argument, naming the flag, the text and what was expected.
struct FlagValue {
    std::string flag;
    std::string text;

    // Suggests one of `names` if the text is near it.
    [[noreturn]] void reject(const std::string& expected,
                             const std::vector<std::string_view>& names = {}) const;

    // `count` finite numbers with commas between them.
    std::vector<double> numbers(std::size_t count, const std::string& expected) const;
    std::vector<int> integers(std::size_t count, int low, int high,
                              const std::string& expected) const;
    // Both bounds are excluded.
    double number_between(double low, double high, const std::string& expected) const;
    int integer(int low, int high) const;
    Eigen::Vector3d point() const;
    Eigen::Vector3d direction() const;
    cv::Size size() const;
    Eigen::Vector3f color() const;
    std::filesystem::path file() const;
    // The index of the name, in either letter case.
    int choice(const std::vector<std::string_view>& names) const;

private:
    void question_fractions(const Eigen::Vector3d& rgb) const;
};

}  // namespace rst::app
