// Reads numbers, vectors, sizes, colours and names.
#include "app/flag_value.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>
#include <sstream>
#include <stdexcept>

#include "pipeline/settings.hpp"

namespace rst::app {
namespace {

// Well inside a float, so that the matrices made from a flag stay finite.
constexpr double max_magnitude = 1e30;

std::vector<double> split_numbers(const std::string& text, char separator) {
    std::istringstream stream(text + separator);
    std::vector<double> values;
    double value = 0;
    char next = 0;
    while (!(stream >> std::ws).eof()) {
        if (!(stream >> value >> next) || next != separator || std::abs(value) > max_magnitude) {
            return {};
        }
        values.push_back(value);
    }
    return values;
}

bool are_integers(const std::vector<double>& values, int low, int high) {
    return std::all_of(values.begin(), values.end(), [&](double value) {
        return value >= low && value <= high && value == std::floor(value);
    });
}

}  // namespace

std::string lower_case(std::string text) {
    std::transform(text.begin(), text.end(), text.begin(),
                   [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
    return text;
}

std::string alternatives(const std::vector<std::string_view>& names) {
    std::string text;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (i > 0) {
            text += i + 1 < names.size() ? ", " : " or ";
        }
        text += names[i];
    }
    return text;
}

void FlagValue::reject(const std::string& expected) const {
    throw std::invalid_argument(flag + " cannot be '" + text + "': give " + expected);
}

std::vector<double> FlagValue::numbers(std::size_t count, const std::string& expected) const {
    std::vector<double> values = split_numbers(text, ',');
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
    const std::vector<double> sides = split_numbers(lower_case(text), 'x');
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
    const std::vector<int> rgb =
        integers(3, 0, 255,
                 "R,G,B in whole numbers from 0 to 255, '#RRGGBB', black, white, grey, red, "
                 "green, blue or transparent");
    return Eigen::Vector3i(rgb.data()).cast<float>();
}

std::filesystem::path FlagValue::file() const {
    // getopt_long takes the next flag for a value that was left out.
    if (text.empty() || text.rfind("--", 0) == 0) {
        reject("a file name");
    }
    return text;
}

int FlagValue::choice(const std::vector<std::string_view>& names) const {
    const auto found = std::find(names.begin(), names.end(), lower_case(text));
    if (found == names.end()) {
        reject(alternatives(names));
    }
    return static_cast<int>(found - names.begin());
}

}  // namespace rst::app
