// Reads numbers, vectors, sizes, colours and names.
#include "app/options/flag_value.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <stdexcept>

#include "base/spelling.hpp"
#include "pipeline/settings.hpp"

namespace rst::app {
namespace {

// Well inside a float, so that the matrices made from a flag stay finite.
constexpr double max_magnitude = 1e30;

// Empty unless each piece is a number. `wide_separator` is what a Chinese keyboard types instead.
std::vector<double> split_numbers(std::string text, char separator,
                                  std::string_view wide_separator) {
    for (std::size_t at = 0; (at = text.find(wide_separator, at)) != std::string::npos;) {
        text.replace(at, wide_separator.size(), 1, separator);
    }
    std::vector<double> values;
    for (std::size_t start = 0, end = 0; start <= text.size(); start = end + 1) {
        end = std::min(text.find(separator, start), text.size());
        const std::optional<double> value =
            parse<double>(trim(std::string_view(text).substr(start, end - start)));
        if (!value || !(std::abs(*value) <= max_magnitude)) {
            return {};
        }
        values.push_back(*value);
    }
    return values;
}

std::vector<double> split_at_commas(const std::string& text) {
    return split_numbers(text, ',', "，");
}

bool are_integers(const std::vector<double>& values, int low, int high) {
    return std::all_of(values.begin(), values.end(), [&](double value) {
        return value >= low && value <= high && value == std::floor(value);
    });
}

}  // namespace

void FlagValue::reject(const std::string& expected,
                       const std::vector<std::string_view>& names) const {
    const std::string guess = suggestion(text, names);
    throw std::invalid_argument(flag + " cannot be '" + text + "': " + guess +
                                (guess.empty() ? "give " : "Give ") + expected);
}

std::vector<double> FlagValue::numbers(std::size_t count, const std::string& expected) const {
    std::vector<double> values = split_at_commas(text);
    if (values.size() != count) {
        reject(expected);
    }
    return values;
}

std::vector<int> FlagValue::integers(std::size_t count, int low, int high,
                                     const std::string& expected) const {
    const std::vector<double> values = numbers(count, expected);
    if (!are_integers(values, low, high)) {
        reject(expected);
    }
    return {values.begin(), values.end()};
}

double FlagValue::number_between(double low, double high, const std::string& expected) const {
    const double value = numbers(1, expected)[0];
    if (value <= low || value >= high) {
        reject(expected);
    }
    return value;
}

int FlagValue::integer(int low, int high) const {
    return integers(
        1, low, high,
        "a whole number from " + std::to_string(low) + " to " + std::to_string(high))[0];
}

Eigen::Vector3d FlagValue::point() const {
    return Eigen::Vector3d(numbers(3, "three numbers as X,Y,Z, such as 0,1.5,-2").data());
}

Eigen::Vector3d FlagValue::direction() const {
    Eigen::Vector3d vector = point();
    if (vector.isZero(0)) {
        reject("a direction that is not zero, such as 0,1,0");
    }
    return vector;
}

cv::Size FlagValue::size() const {
    const std::vector<double> sides = split_numbers(lower_case(text), 'x', "×");
    if (sides.size() != 2 || !are_integers(sides, 1, max_side)) {
        reject("WIDTHxHEIGHT, such as 1920x1080, each from 1 to " + std::to_string(max_side));
    }
    return {static_cast<int>(sides[0]), static_cast<int>(sides[1])};
}

Eigen::Vector3f FlagValue::color() const {
    const std::map<std::string, std::string> names{
        {"black", "000000"}, {"white", "ffffff"}, {"grey", "808080"}, {"gray", "808080"},
        {"red", "ff0000"},   {"green", "00ff00"}, {"blue", "0000ff"}};
    std::string hex = lower_case(text);
    if (names.count(hex) != 0) {
        hex = names.at(hex);
    } else if (hex.size() == 4 && hex[0] == '#') {
        hex = {hex[1], hex[1], hex[2], hex[2], hex[3], hex[3]};
    } else if (hex.size() == 7 && hex[0] == '#') {
        hex.erase(0, 1);
    }
    if (hex.size() == 6 && hex.find_first_not_of("0123456789abcdef") == std::string::npos) {
        const int rgb = std::stoi(hex, nullptr, 16);
        return Eigen::Vector3i(rgb >> 16, rgb >> 8 & 255, rgb & 255).cast<float>();
    }

    const std::vector<double> rgb = split_at_commas(text);
    if (rgb.size() == 3 && *std::min_element(rgb.begin(), rgb.end()) >= 0) {
        question_fractions(Eigen::Vector3d(rgb.data()));
    }
    if (rgb.size() != 3 || !are_integers(rgb, 0, 255)) {
        reject(
            "R,G,B in whole numbers from 0 to 255, '#RRGGBB', black, white, grey, red, green, "
            "blue or transparent",
            {"black", "white", "grey", "gray", "red", "green", "blue", "transparent"});
    }
    return Eigen::Vector3d(rgb.data()).cast<float>();
}

// Elsewhere colours often run from 0 to 1.
void FlagValue::question_fractions(const Eigen::Vector3d& rgb) const {
    if (rgb.maxCoeff() == 0 || rgb.maxCoeff() > 1) {
        return;
    }
    const auto byte = [&](int i) { return std::to_string(std::lround(255 * rgb[i])); };
    const auto hex = [&](int i) { return "0" + std::to_string(std::lround(rgb[i])); };
    throw std::invalid_argument(
        flag + " " + text + " is ambiguous, as channels run from 0 to 255 here: give " + byte(0) +
        "," + byte(1) + "," + byte(2) + " for fractions of 1, or " + "'#" + hex(0) + hex(1) +
        hex(2) + "' for nearly black");
}

std::filesystem::path FlagValue::file() const {
    // Where the value was left out, this is the next flag.
    if (text.empty() || text.rfind("--", 0) == 0) {
        reject("a file name");
    }
    return std::filesystem::u8path(text);
}

int FlagValue::choice(const std::vector<std::string_view>& names) const {
    const auto found = std::find(names.begin(), names.end(), lower_case(text));
    if (found == names.end()) {
        reject(alternatives(names), names);
    }
    return static_cast<int>(found - names.begin());
}

}  // namespace rst::app
