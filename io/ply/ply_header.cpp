// Parses a PLY header, and checks it against the file's size.
#include "io/ply/ply_header.hpp"

#include "base/text.hpp"

namespace rst::io::ply {
namespace {

constexpr std::array<Type, 10> types{{
    {"char", "int8", Kind::Signed, 1},
    {"uchar", "uint8", Kind::Unsigned, 1},
    {"short", "int16", Kind::Signed, 2},
    {"ushort", "uint16", Kind::Unsigned, 2},
    {"int", "int32", Kind::Signed, 4},
    {"uint", "uint32", Kind::Unsigned, 4},
    {"int64", "int64", Kind::Signed, 8},
    {"uint64", "uint64", Kind::Unsigned, 8},
    {"float", "float32", Kind::Real, 4},
    {"double", "float64", Kind::Real, 8},
}};

const Type* parse_type(std::string_view word, const Input& input) {
    for (const Type& type : types) {
        if (is_keyword(word, type.name) || is_keyword(word, type.sized_name)) {
            return &type;
        }
    }
    input.fail(in_quotes(word) + " is not a PLY type");
}

std::optional<ByteOrder> parse_format(std::string_view word, const Input& input) {
    if (is_keyword(word, "binary_little_endian")) {
        return ByteOrder::Little;
    }
    if (is_keyword(word, "binary_big_endian")) {
        return ByteOrder::Big;
    }
    if (!is_keyword(word, "ascii")) {
        input.fail(in_quotes(word) + " is not a PLY format");
    }
    return std::nullopt;
}

Element parse_element(std::string_view text, const Input& input) {
    const std::string name = lower_case(take_word(text));
    const std::optional<std::uint64_t> count = parse<std::uint64_t>(take_word(text));
    if (!count) {
        input.fail("an element needs a name and a count");
    }
    return {name, *count, {}};
}

Property parse_property(std::string_view text, const Input& input) {
    Property property;
    std::string_view word = take_word(text);
    if (is_keyword(word, "list")) {
        property.length_type = parse_type(take_word(text), input);
        word = take_word(text);
    }
    property.type = parse_type(word, input);
    property.name = lower_case(take_word(text));
    return property;
}

}  // namespace

std::string_view next_filled_line(Input& input) {
    for (std::string_view line; input.next_line(line);) {
        if (!trim(line).empty()) {
            return trim(line);
        }
    }
    return {};
}

Header read_header(Input& input, Report& report) {
    if (!is_keyword(next_filled_line(input), "ply")) {
        input.fail("this is not a PLY file: it does not begin with 'ply'");
    }
    Header header;
    while (true) {
        std::string_view line = next_filled_line(input);
        const std::string keyword = lower_case(take_word(line));
        if (keyword == "end_header") {
            return header;
        }
        if (input.remaining() == 0) {
            input.fail("the file ends before 'end_header'; it was cut short");
        }
        if (keyword == "format") {
            header.byte_order = parse_format(take_word(line), input);
        } else if (keyword == "element") {
            header.elements.push_back(parse_element(line, input));
        } else if (keyword == "property" && !header.elements.empty()) {
            header.elements.back().properties.push_back(parse_property(line, input));
        } else if (keyword == "comment" || keyword == "obj_info") {
            if (is_keyword(take_word(line), "texturefile")) {
                header.texture_names.emplace_back(trim(line));
            }
        } else if (header.elements.empty()) {
            // Some exporters sign the file without the word "comment".
            report.warn(input.place() + ": skipped the unknown header line " + in_quotes(keyword));
        } else {
            input.fail(in_quotes(keyword) + " does not belong in a PLY header");
        }
    }
}

/// A value takes at least its type's size, or in ASCII a digit and a separator.
void check_counts_fit(const Header& header, const Input& input) {
    std::uint64_t room = input.remaining() + (header.byte_order ? 0 : 1);
    for (const Element& element : header.elements) {
        std::uint64_t record_bytes = 0;
        for (const Property& property : element.properties) {
            const Type* first = property.length_type ? property.length_type : property.type;
            record_bytes += header.byte_order ? first->bytes : 2;
        }
        if (element.count > (record_bytes == 0 ? 0 : room / record_bytes)) {
            input.fail("the header counts " + std::to_string(element.count) + " of " +
                       in_quotes(element.name) +
                       ", more than the file has room for; it is cut short or damaged");
        }
        room -= element.count * record_bytes;
    }
}

}  // namespace rst::io::ply
