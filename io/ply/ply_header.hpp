// A PLY file's header: the elements that follow, and the layout of each one's records.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/input.hpp"
#include "base/report.hpp"

namespace rst::io::ply {

enum class Kind { Signed, Unsigned, Real };

struct Type {
    std::string_view name;
    std::string_view sized_name;
    Kind kind;
    std::size_t bytes;
};

/// A property, with its values in the record that was read last.
struct Property {
    std::string name;
    const Type* type = nullptr;
    const Type* length_type = nullptr;  ///< Null unless the property is a list.
    double value = 0;
    std::vector<double> list;
};

using Names = std::initializer_list<std::string_view>;
using Triple = std::array<const Property*, 3>;

struct Element {
    std::string name;
    std::uint64_t count = 0;
    std::vector<Property> properties;

    const Property* scalar(Names names) const { return find(names, false); }
    const Property* list(Names names) const { return find(names, true); }

    const Property* find(Names names, bool is_list) const {
        for (const Property& property : properties) {
            if ((property.length_type != nullptr) == is_list &&
                std::find(names.begin(), names.end(), property.name) != names.end()) {
                return &property;
            }
        }
        return nullptr;
    }

    std::optional<Triple> triple(Names first, Names second, Names third) const {
        const Triple found{scalar(first), scalar(second), scalar(third)};
        const bool is_whole = std::find(found.begin(), found.end(), nullptr) == found.end();
        return is_whole ? std::optional(found) : std::nullopt;
    }

    std::optional<Triple> color() const {
        return triple({"red", "r", "diffuse_red"}, {"green", "g", "diffuse_green"},
                      {"blue", "b", "diffuse_blue"});
    }
};

struct Header {
    std::optional<ByteOrder> byte_order;  ///< Nothing for ASCII.
    std::vector<Element> elements;
    std::vector<std::string> texture_names;
};

/// The next line that is not blank; empty at the end of the file.
std::string_view next_filled_line(Input& input);

/// Leaves the input at the first record.
Header read_header(Input& input, Report& report);

/// Fails if the rest of the input is too short for the records that the header counts.
void check_counts_fit(const Header& header, const Input& input);

}  // namespace rst::io::ply
