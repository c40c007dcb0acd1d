// Lists names, and finds the one that was meant.
#include "base/spelling.hpp"

#include <algorithm>
#include <numeric>

namespace rst {
namespace {

// The fewest letters to add, drop, change or swap with a neighbour.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    std::vector<std::size_t> above = row;
    for (std::size_t i = 1; i <= a.size(); ++i) {
        const std::vector<std::size_t> two_above = std::move(above);
        above = row;
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min(
                {above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return row.back();
}

}  // namespace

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

std::string suggestion(std::string_view typed, const std::vector<std::string_view>& names,
                       const std::string& prefix) {
    const std::string word = lower_case(typed);
    std::size_t least = word.size() / 3 + 2;
    std::string text;
    for (const std::string_view name : names) {
        // A name that was cut short or run on is as near as one with two slips.
        const bool shares_start =
            word.size() > 2 && (starts_with(name, word) || starts_with(word, name));
        const std::size_t distance = std::min(edit_distance(word, name), shares_start ? 2 : least);
        if (distance < least && distance < word.size()) {
            least = distance;
            text = "did you mean " + prefix + std::string(name) + "? ";
        }
    }
    return text;
}

}  // namespace rst
