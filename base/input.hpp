// Reads a file as lines or as bytes through a small buffer, and knows its place for messages.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <vector>

#include "base/report.hpp"

namespace rst {

/// The size of an ordinary file that can be opened; for anything else, throws the reason.
std::uint64_t readable_size(const std::filesystem::path& path);

inline constexpr const char* not_text =
    "the file is not UTF-8 or ASCII text, but binary or UTF-16; save it as UTF-8";

/// Whether `start`, the first bytes of a file, is the byte-order mark of UTF-16.
bool has_utf16_mark(std::string_view start);

/// Why no float can hold the value.
const char* why_not_finite(double value);

/// All of an ordinary file.
std::string read_whole(const std::filesystem::path& path);

enum class ByteOrder { Little, Big };

/// The unsigned integer that up to eight bytes spell, on a machine of either byte order.
inline std::uint64_t unsigned_from(std::string_view bytes, ByteOrder order) {
    if (bytes.size() == 4 && order == ByteOrder::Little) {  // Compilers make this one load.
        const auto byte = [&](int i) {
            return std::uint32_t{static_cast<unsigned char>(bytes[i])} << 8 * i;
        };
        return byte(0) | byte(1) | byte(2) | byte(3);
    }
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        const char byte = bytes[order == ByteOrder::Big ? i : bytes.size() - 1 - i];
        value = value << 8U | static_cast<unsigned char>(byte);
    }
    return value;
}

/// The IEEE number that four or eight bytes spell.
inline double real_from(std::string_view bytes, ByteOrder order) {
    const std::uint64_t bits = unsigned_from(bytes, order);
    if (bytes.size() == sizeof(float)) {
        const auto narrow_bits = static_cast<std::uint32_t>(bits);
        float value = 0;
        std::memcpy(&value, &narrow_bits, sizeof value);
        return value;
    }
    double value = 0;
    std::memcpy(&value, &bits, sizeof value);
    return value;
}

/// A view that a method returns lasts until the next read.
class Input {
public:
    /// Tells `progress`, if there is one, how far the reading has come.
    explicit Input(const std::filesystem::path& path, const Report* progress = nullptr);
    /// Reads a copy of the text.
    static Input of_text(std::string_view text);

    /// Reads a line that ends in LF, CR LF or CR; returns false at the end of the file.
    bool next_line(std::string_view& line);
    /// The next `count` bytes, or all that are left if those are fewer, without moving on.
    std::string_view peek(std::size_t count);
    /// The next `count` bytes; fails if the file ends first.
    std::string_view take(std::size_t count) {
        reads_bytes_ = true;
        taken_offset_ = size_ - remaining();
        if (end_ - begin_ < count) {
            require(count);
        }
        begin_ += count;
        return {buffer_.data() + begin_ - count, count};
    }
    /// Moves on by all that `piece` has read, which was made of the next bytes.
    void pass_over(const Input& piece) {
        begin_ += piece.begin_;
        line_number_ += piece.line_number_;
    }

    std::uint64_t remaining() const { return unread_ + (end_ - begin_); }
    std::uint64_t line_number() const { return line_number_; }
    /// Whether the file stopped in the latest line, with no line end.
    bool line_was_cut() const { return line_was_cut_; }

    /// "line 12" after `next_line`, "offset 345" after `take`.
    std::string place() const { return place_unit() + " " + std::to_string(place_number()); }
    std::string place_unit() const { return reads_bytes_ ? "offset" : "line"; }
    std::uint64_t place_number() const { return reads_bytes_ ? taken_offset_ : line_number_; }
    [[noreturn]] void fail(const std::string& cause) const;

    /// `word` as a number, which may be NaN or infinite; fails with the cause if it is none.
    double number(std::string_view word) const;
    /// `value` if a float can hold it; fails otherwise.
    double finite(double value) const;
    double finite_number(std::string_view word) const { return finite(number(word)); }

private:
    Input() = default;
    bool refill();
    void require(std::size_t count);
    std::size_t line_length();

    std::uint64_t size_ = 0;
    std::uint64_t unread_ = 0;  ///< Bytes of the file that have not reached the buffer.
    std::ifstream file_;
    const Report* progress_ = nullptr;
    std::vector<char> buffer_;
    std::size_t begin_ = 0;
    std::size_t end_ = 0;
    std::uint64_t line_number_ = 0;
    std::uint64_t taken_offset_ = 0;
    bool reads_bytes_ = false;
    bool line_was_cut_ = false;
};

}  // namespace rst
