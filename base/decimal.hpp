// Reads a decimal number. std::strtod depends on the locale, and the standard library of all but
// the newest Macs has no std::from_chars for doubles.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <string_view>

namespace rst {

inline bool take_char(std::string_view& text, char wanted) {
    const bool is_there = !text.empty() && text.front() == wanted;
    text.remove_prefix(is_there ? 1 : 0);
    return is_there;
}

inline bool starts_with_digit(std::string_view text) {
    return !text.empty() && text.front() >= '0' && text.front() <= '9';
}

/// Takes any sign, and returns whether it was a minus.
inline bool take_minus(std::string_view& text) {
    return !take_char(text, '+') && take_char(text, '-');
}

inline double times_power_of_ten(double value, std::int64_t power) {
    static constexpr std::array exact{1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                      1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                      1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    const auto size = static_cast<std::size_t>(std::abs(power));
    const double factor = size < exact.size() ? exact[size] : std::pow(10.0, size);
    return value == 0 ? 0 : power < 0 ? value / factor : value * factor;
}

/// Takes a number such as 12, -.5 or 3.E+2 from the front of `text`; if there is none, returns
/// false and leaves the text. Correctly rounded for up to 15 digits times 1e-22 to 1e22, and
/// otherwise to within a few units in the last place.
inline bool take_decimal(std::string_view& text, double& value) {
    std::string_view rest = text;
    const bool is_negative = take_minus(rest);
    std::int64_t digits = 0;
    std::int64_t power = 0;
    bool has_digits = false;
    for (int power_per_digit = 0; power_per_digit >= -1; --power_per_digit) {
        const std::size_t before = rest.size();
        for (; starts_with_digit(rest) && digits < INT64_MAX / 10; rest.remove_prefix(1)) {
            digits = 10 * digits + (rest.front() - '0');
        }
        for (; starts_with_digit(rest); rest.remove_prefix(1)) {
            ++power;  // There is no room for it.
        }
        power += power_per_digit * static_cast<std::int64_t>(before - rest.size());
        has_digits |= rest.size() < before;
        if (power_per_digit == 0 && !take_char(rest, '.')) {
            break;
        }
    }
    if (!has_digits) {
        return false;
    }
    if (take_char(rest, 'e') || take_char(rest, 'E')) {
        const int sign = take_minus(rest) ? -1 : 1;
        if (!starts_with_digit(rest)) {
            return false;
        }
        std::int64_t exponent = 0;
        for (; starts_with_digit(rest); rest.remove_prefix(1)) {
            exponent = std::min<std::int64_t>(10 * exponent + (rest.front() - '0'), INT32_MAX);
        }
        power += sign * exponent;
    }
    const double magnitude = times_power_of_ten(static_cast<double>(digits), power);
    value = is_negative ? -magnitude : magnitude;
    text = rest;
    return true;
}

}  // namespace rst
