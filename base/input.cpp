// Reads a file as lines or as bytes through a small buffer, and knows its place for messages.
#include "base/input.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "base/platform.hpp"
#include "base/text.hpp"

namespace rst {
namespace {

constexpr std::size_t chunk_bytes = std::size_t{1} << 18U;
constexpr std::size_t max_line_bytes = std::size_t{1} << 26U;
constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

/// Microsoft's C library writes NaN and infinity as 1.#QNAN, -1.#IND00 or 1.#INF.
bool is_microsoft_non_finite(std::string_view word) {
    return starts_with(word, "1.#") || starts_with(word, "-1.#");
}

bool has_decimal_comma(std::string_view word) {
    std::string with_point(word);
    std::replace(with_point.begin(), with_point.end(), ',', '.');
    return word.back() != ',' && parse<double>(with_point).has_value();
}

/// The first LF, CR or zero byte, or `last`.
const char* find_line_stop(const char* first, const char* last) {
    constexpr std::uint64_t each_byte = 0x0101010101010101;
    for (std::uint64_t bytes = 0; last - first >= 8; first += 8) {
        std::memcpy(&bytes, first, sizeof bytes);
        // Subtracting 14 turns on a top bit that was off only if some byte is CR (13) or less.
        if (((bytes - 14 * each_byte) & ~bytes & (0x80 * each_byte)) != 0) {
            break;
        }
    }
    return std::find_if(first, last, [](char c) { return c == '\n' || c == '\r' || c == '\0'; });
}

}  // namespace

std::uint64_t readable_size(const std::filesystem::path& path) {
    std::error_code error;
    const std::filesystem::file_status status = std::filesystem::status(path, error);
    if (!error && !std::filesystem::is_regular_file(status)) {
        throw ReadError("cannot be read: it is a folder, a pipe or a device, not a file");
    }
    const std::uint64_t size = std::filesystem::file_size(path, error);
    if (error) {
        throw ReadError("cannot be read: " + platform::cause_of(error));
    }
    if (!std::ifstream(path)) {
        throw ReadError("cannot be opened; check its permissions");
    }
    return size;
}

std::string read_whole(const std::filesystem::path& path) {
    std::string bytes(readable_size(path), '\0');
    if (!std::ifstream(path, std::ios::binary)
             .read(bytes.data(), static_cast<std::streamsize>(bytes.size()))) {
        throw ReadError("reading failed; the file may have changed meanwhile");
    }
    return bytes;
}

const char* why_not_finite(double value) {
    return std::isnan(value) ? "a value is NaN (not a number)"
                             : "a value is infinite or beyond the limit of 3.4e38";
}

bool has_utf16_mark(std::string_view start) {
    return starts_with(start, "\xFF\xFE") || starts_with(start, "\xFE\xFF");
}

Input::Input(const std::filesystem::path& path, const Report* progress)
    : size_(readable_size(path)),
      unread_(size_),
      file_(path, std::ios::binary),
      progress_(progress) {}

Input Input::of_text(std::string_view text) {
    Input input;
    input.buffer_.assign(text.begin(), text.end());
    input.size_ = input.end_ = text.size();
    return input;
}

/// Adds a chunk to the bytes not yet consumed; returns false at the end of the file.
bool Input::refill() {
    if (unread_ == 0) {
        return false;
    }
    if (begin_ > 0) {
        std::memmove(buffer_.data(), buffer_.data() + begin_, end_ - begin_);
        end_ -= begin_;
        begin_ = 0;
    }
    const auto count = static_cast<std::size_t>(std::min<std::uint64_t>(unread_, chunk_bytes));
    buffer_.resize(end_ + count);
    if (!file_.read(buffer_.data() + end_, static_cast<std::streamsize>(count))) {
        fail("reading failed; the file may have changed meanwhile");
    }
    end_ += count;
    unread_ -= count;
    if (progress_ != nullptr) {
        const double done = static_cast<double>(size_ - unread_) / static_cast<double>(size_);
        progress_->progress(reading_share * done);
    }
    return true;
}

/// Buffers the next line and counts its bytes, without the line end.
std::size_t Input::line_length() {
    std::size_t length = 0;
    do {
        const char* first = buffer_.data() + begin_;
        const char* last = buffer_.data() + end_;
        const char* stop = find_line_stop(first + length, last);
        length = stop - first;
        if (length > max_line_bytes) {
            fail("the line is longer than the limit of 64 MiB");
        }
        if (stop != last) {
            break;
        }
    } while (refill());
    return length;
}

bool Input::next_line(std::string_view& line) {
    if (remaining() == 0) {
        return false;
    }
    ++line_number_;
    const std::size_t length = line_length();
    const std::size_t ending =
        (end_ - begin_ < length + 2 ? peek(length + 2).size() : length + 2) - length;
    const char* const text = buffer_.data() + begin_;
    line_was_cut_ = ending == 0;
    if ((ending > 0 && text[length] == '\0') ||
        (line_number_ == 1 && has_utf16_mark({text, length}))) {
        fail(not_text);
    }
    const bool is_crlf = ending == 2 && text[length] == '\r' && text[length + 1] == '\n';
    begin_ += length + (is_crlf ? 2 : std::min<std::size_t>(ending, 1));
    // Files that were joined end to end have byte-order marks on later lines too.
    const std::size_t mark =
        length > 0 && *text == utf8_mark[0] && starts_with({text, length}, utf8_mark)
            ? utf8_mark.size()
            : 0;
    line = {text + mark, length - mark};
    return true;
}

std::string_view Input::peek(std::size_t count) {
    while (end_ - begin_ < count && refill()) {
    }
    return {buffer_.data() + begin_, std::min(count, end_ - begin_)};
}

void Input::require(std::size_t count) {
    if (peek(count).size() < count) {
        fail("the file ends too soon; it was cut short or its header is wrong");
    }
}

void Input::fail(const std::string& cause) const {
    throw ReadError(place() + ": " + cause);
}

double Input::number(std::string_view word) const {
    if (const std::optional<double> value = parse<double>(word)) {
        return *value;
    }
    if (word.empty()) {
        fail("a number is missing");
    }
    if (is_microsoft_non_finite(word)) {
        return std::numeric_limits<double>::quiet_NaN();
    }
    if (has_decimal_comma(word)) {
        fail(in_quotes(word) + " has a decimal comma; export the model with decimal points");
    }
    fail(in_quotes(word) + " is not a number");
}

double Input::finite(double value) const {
    if (!(std::abs(value) <= std::numeric_limits<float>::max())) {
        fail(why_not_finite(value));
    }
    return value;
}

}  // namespace rst
