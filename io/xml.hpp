// Parses XML with pugixml, for Collada and 3MF.
#pragma once

#include <pugixml.hpp>

#include <new>
#include <string>
#include <string_view>

#include "base/report.hpp"

namespace rst::io {

/// The document points into `text`, which it changes. Throws ReadError, which names `subject`.
inline pugi::xml_node parse_xml(std::string& text, const std::string& subject,
                                pugi::xml_document& document) {
    const pugi::xml_parse_result result = document.load_buffer_inplace(text.data(), text.size());
    if (result.status == pugi::status_out_of_memory) {
        throw std::bad_alloc();
    }
    if (!result) {
        throw ReadError(subject + " is damaged or cut short at offset " +
                        std::to_string(result.offset) + ": " + lower_case(result.description()));
    }
    return document.document_element();
}

/// The name of an element or an attribute, without its namespace's prefix.
inline std::string_view local_name(std::string_view name) {
    return name.substr(name.find(':') + 1);
}

}  // namespace rst::io
