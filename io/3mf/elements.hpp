// The elements of a 3MF part, and their numbers. Each of these throws ReadError for a bad value.
#pragma once

#include <cmath>
#include <string>
#include <string_view>
#include <vector>

#include "io/3mf/package.hpp"
#include "io/xml.hpp"
#include "mesh/raw_mesh.hpp"

namespace rst::io::three_mf {

using Element = pugi::xml_node;

/// A part of the package, parsed.
class XmlPart {
public:
    XmlPart(Package& package, std::string_view name) : text_(package.unpack(name)) {
        parse_xml(text_, "its part " + in_quotes(name), document_);
    }

    Element root() const { return document_.document_element(); }

private:
    std::string text_;
    pugi::xml_document document_;
};

/// Elements are known by their names alone, as each file chooses its namespaces' prefixes.
inline bool is_named(Element element, std::string_view name) {
    return local_name(element.name()) == name;
}

inline std::vector<Element> children_named(Element parent, std::string_view name) {
    std::vector<Element> found;
    for (const Element child : parent) {
        if (is_named(child, name)) {
            found.push_back(child);
        }
    }
    return found;
}

inline Element child_named(Element parent, std::string_view name) {
    return parent.find_child([&](Element child) { return is_named(child, name); });
}

inline pugi::xml_attribute attribute_named(Element element, std::string_view name) {
    return element.find_attribute(
        [&](pugi::xml_attribute each) { return local_name(each.name()) == name; });
}

/// Empty if there is no such attribute.
inline std::string_view text_of(Element element, const char* name) {
    return trim(element.attribute(name).value());
}

[[noreturn]] inline void refuse_value(Element element, const char* name, const std::string& cause) {
    const std::string_view text = text_of(element, name);
    throw ReadError("a " + in_quotes(element.name()) +
                    (text.empty()
                         ? " lacks its " + in_quotes(name)
                         : " has " + std::string(name) + "=" + in_quotes(text) + ", " + cause));
}

inline double number_in(std::string_view word, Element element, const char* name) {
    const std::optional<double> number = parse<double>(word);
    if (!number || std::isnan(narrow(*number))) {
        refuse_value(element, name,
                     word.find(',') != std::string_view::npos
                         ? "with a decimal comma; export the model with decimal points"
                     : number ? "which is not finite"
                              : "which is not a number");
    }
    return *number;
}

inline double number_of(Element element, const char* name) {
    return number_in(text_of(element, name), element, name);
}

inline std::vector<double> numbers_of(Element element, const char* name) {
    std::vector<double> numbers;
    for (std::string_view rest = text_of(element, name); !rest.empty();) {
        numbers.push_back(number_in(take_word(rest), element, name));
    }
    return numbers;
}

/// An id or an index.
inline int index_in(std::string_view word, Element element, const char* name) {
    const std::optional<int> index = parse<int>(word);
    if (!index || *index < 0) {
        refuse_value(element, name, "which is not a whole number from 0 on");
    }
    return *index;
}

inline int index_of(Element element, const char* name) {
    return index_in(text_of(element, name), element, name);
}

inline int index_or(int otherwise, Element element, const char* name) {
    const std::string_view text = text_of(element, name);
    return text.empty() ? otherwise : index_in(text, element, name);
}

inline std::vector<int> indices_of(Element element, const char* name) {
    std::vector<int> indices;
    for (std::string_view rest = text_of(element, name); !rest.empty();) {
        indices.push_back(index_in(take_word(rest), element, name));
    }
    return indices;
}

}  // namespace rst::io::three_mf
