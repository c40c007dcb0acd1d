// Words and numbers in a line of text, the same in every locale.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

#include "base/decimal.hpp"

namespace rst {

inline bool is_space(char c) {
    return static_cast<unsigned char>(c) <= ' ';
}

inline char lower_case(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

inline std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        c = lower_case(c);
    }
    return lower;
}

/// Whether `word` is `keyword`, which is given in lower case, in either letter case.
inline bool is_keyword(std::string_view word, std::string_view keyword) {
    return std::equal(word.begin(), word.end(), keyword.begin(), keyword.end(),
                      [](char a, char b) { return lower_case(a) == b; });
}

inline bool starts_with(std::string_view text, std::string_view prefix) {
    return text.substr(0, prefix.size()) == prefix;
}

inline void skip_spaces(std::string_view& text) {
    while (!text.empty() && is_space(text.front())) {
        text.remove_prefix(1);
    }
}

inline std::string_view trim(std::string_view text) {
    skip_spaces(text);
    while (!text.empty() && is_space(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

/// Removes the first word from `text` and returns it; it is empty when no word is left.
inline std::string_view take_word(std::string_view& text) {
    skip_spaces(text);
    std::size_t end = 0;
    while (end < text.size() && !is_space(text[end])) {
        ++end;
    }
    const std::string_view word = text.substr(0, end);
    text.remove_prefix(end);
    return word;
}

inline std::string_view before_comment(std::string_view text) {
    return text.substr(0, text.find('#'));
}

/// The whole of `word` as a `Number`, or nothing.
template <typename Number>
std::optional<Number> parse(std::string_view word) {
    if (word.size() > 1 && word[0] == '+' && word[1] != '-') {
        word.remove_prefix(1);
    }
    Number value{};
    const char* const begin = word.data();
    const char* const end = begin + word.size();
    const std::from_chars_result result = std::from_chars(begin, end, value);
    if (result.ec != std::errc() || result.ptr != end) {
        return std::nullopt;
    }
    return value;
}

/// Also what printf writes for values that are not finite, such as "inf" and "-nan(ind)".
template <>
inline std::optional<double> parse<double>(std::string_view word) {
    std::string_view rest = word;
    if (double value = 0; take_decimal(rest, value)) {
        return rest.empty() ? std::optional(value) : std::nullopt;
    }
    const double sign = take_minus(word) ? -1 : 1;
    if (is_keyword(word, "inf") || is_keyword(word, "infinity")) {
        return sign * std::numeric_limits<double>::infinity();
    }
    if (is_keyword(word.substr(0, word.find('(')), "nan")) {
        return std::numeric_limits<double>::quiet_NaN();
    }
    return std::nullopt;
}

/// A name from a file as UTF-8. Bytes that are neither that nor GBK become question marks.
std::string as_text(std::string_view bytes);

/// With a space for %20, and so on, and an ampersand for XML's &amp;.
std::string without_url_escapes(std::string_view url);

/// With a space for each control character, which could start a line or steer the terminal.
inline std::string printable(std::string_view text) {
    std::string plain;
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        if (byte >= 0x80 && byte < 0xA0 && !plain.empty() && plain.back() == '\xC2') {
            plain.back() = ' ';  // U+0080 to U+009F.
        } else {
            plain += byte < ' ' || byte == 127 ? ' ' : c;
        }
    }
    return plain;
}

/// Text from a file as a message shows it: in quotes, and cut short if it is long.
std::string in_quotes(std::string_view bytes);

/// "1 point", "4 points".
inline std::string counted(std::uint64_t count, const std::string& noun) {
    return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

}  // namespace rst
