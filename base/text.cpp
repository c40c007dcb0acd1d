// Makes names that come from a file fit to print in a message.
#include "base/text.hpp"

#include "base/platform.hpp"

namespace rst {

std::string as_text(std::string_view bytes) {
    for (const auto encoding : {platform::Encoding::Utf8, platform::Encoding::Gbk}) {
        if (std::optional<std::string> text = platform::decode(bytes, encoding)) {
            return *text;
        }
    }
    std::string text(bytes);
    std::replace_if(
        text.begin(), text.end(), [](unsigned char c) { return c > 127; }, '?');
    return text;
}

std::string without_url_escapes(std::string_view url) {
    std::string text;
    while (!url.empty()) {
        unsigned char byte = 0;
        const bool is_escape =
            url.size() >= 3 && url[0] == '%' &&
            std::from_chars(url.data() + 1, url.data() + 3, byte, 16).ptr == url.data() + 3;
        text += is_escape ? static_cast<char>(byte) : url[0];
        url.remove_prefix(is_escape ? 3 : starts_with(url, "&amp;") ? 5 : 1);
    }
    return text;
}

std::string in_quotes(std::string_view bytes) {
    const std::string text = as_text(bytes);
    std::size_t length = std::min<std::size_t>(text.size(), 120);
    while ((text[length] & 0xC0) == 0x80) {  // Not in the middle of a character.
        --length;
    }
    return "'" + text.substr(0, length) + (length < text.size() ? "...'" : "'");
}

}  // namespace rst
