// Finds a pose among a table's columns. A column's name is a stem and a place, as in rvec_x, t2 or
// R[1][2], and the columns of one stem belong together.
#include "io/cameras/pose_columns.hpp"

#include <map>

#include "base/text.hpp"

namespace rst::io {
namespace {

using Columns = std::vector<std::size_t>;

// By stem, and then in the order of their places.
std::map<std::string, Columns> columns_by_stem(const std::vector<std::string>& names) {
    std::multimap<std::pair<std::string, int>, std::size_t> sorted;
    for (std::size_t column = 0; column < names.size(); ++column) {
        std::string stem;
        for (const char c : lower_case(names[column])) {
            stem.append((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') ? 1 : 0, c);
        }
        if (stem.empty() || stem[0] < 'a') {
            continue;  // A number is no name.
        }
        const std::size_t digits = stem.find_last_not_of("0123456789") + 1;
        if (const std::optional<int> place = parse<int>(stem.substr(digits))) {
            sorted.emplace(std::pair(stem.substr(0, digits), *place), column);
        } else if (stem.back() >= 'x') {
            sorted.emplace(std::pair(stem.substr(0, stem.size() - 1), stem.back() - 'x'), column);
        }
    }
    std::map<std::string, Columns> groups;
    for (const auto& [name, column] : sorted) {
        groups[name.first].push_back(column);
    }
    return groups;
}

}  // namespace

Columns pose_columns(const std::vector<std::string>& names) {
    std::vector<Columns> rotations, translations, matrices;
    for (const auto& [stem, columns] : columns_by_stem(names)) {
        const auto is_in = [word = " " + stem + " "](std::string_view words) {
            return words.find(word) != std::string_view::npos;
        };
        // Three that are called rot or rotation are more often Euler's angles than an rvec.
        if (columns.size() == 9 || (columns.size() == 3 && is_in(" r rv rvec rotvec "))) {
            rotations.push_back(columns);
        } else if (columns.size() == 3 && is_in("  t tv tvec trans translation p pos position ")) {
            translations.push_back(columns);
        } else if (columns.size() == 12 || columns.size() == 16) {
            matrices.push_back(columns);
        }
    }
    if (matrices.size() == 1 && rotations.empty()) {
        return matrices[0];
    }
    if (!matrices.empty() || rotations.size() != 1 || translations.size() != 1) {
        return {};
    }
    const Columns& r = rotations[0];
    const Columns& t = translations[0];
    return r.size() == 3
               ? Columns{r[0], r[1], r[2], t[0], t[1], t[2]}
               : Columns{r[0], r[1], r[2], t[0], r[3], r[4], r[5], t[1], r[6], r[7], r[8], t[2]};
}

}  // namespace rst::io
