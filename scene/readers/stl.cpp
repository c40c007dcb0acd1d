// Reads STL, binary or ASCII. Facet normals are passed over: they are often zero or stale, and
// at best they repeat what the corners say.
#include <cstdint>
#include <optional>
#include <utility>

#include "scene/readers/readers.hpp"
#include "scene/readers/text.hpp"
#include "scene/readers/welder.hpp"

namespace rst::readers {
namespace {

constexpr std::size_t title_bytes = 80;
constexpr std::size_t header_bytes = title_bytes + 4;
constexpr std::size_t facet_bytes = 50;

/// Binary titles may begin with "solid" too, so that word proves nothing. A binary file has the
/// size that its count implies, or at least a zero byte in the count.
bool is_binary(Input& input) {
    const std::string_view header = input.peek(header_bytes);
    if (header.size() == header_bytes) {
        const std::uint64_t count = unsigned_from(header.substr(title_bytes), ByteOrder::Little);
        if (input.remaining() == header_bytes + count * facet_bytes) {
            return true;
        }
    }
    return !has_utf16_mark(header) && header.find('\0') != std::string_view::npos;
}

/// The colour of the whole part, which Materialise Magics puts in the title.
std::optional<Eigen::Vector3f> title_color(std::string_view title) {
    constexpr std::string_view tag = "COLOR=";
    const std::size_t at = title.find(tag);
    if (at == std::string_view::npos || at + tag.size() + 3 > title.size()) {
        return std::nullopt;
    }
    const auto channel = [&](std::size_t i) {
        return static_cast<float>(static_cast<unsigned char>(title[at + tag.size() + i]));
    };
    return Eigen::Vector3f(channel(0), channel(1), channel(2));
}

/// Five bits a channel. Magics puts red lowest and clears the top bit for a facet's own colour;
/// VisCAM and SolidView put blue lowest and set it.
std::optional<Eigen::Vector3f> facet_color(std::uint64_t bits,
                                           const std::optional<Eigen::Vector3f>& part_color) {
    const auto channel = [&](unsigned shift) {
        return static_cast<float>(bits >> shift & 31U) * 255 / 31;
    };
    const bool top_bit = bits >> 15U != 0;
    if (part_color) {
        return top_bit ? *part_color : Eigen::Vector3f(channel(0), channel(5), channel(10));
    }
    if (top_bit) {
        return Eigen::Vector3f(channel(10), channel(5), channel(0));
    }
    return std::nullopt;
}

std::uint64_t read_facet_count(Input& input, Report& report) {
    const std::uint64_t count = unsigned_from(input.take(4), ByteOrder::Little);
    const std::uint64_t room = input.remaining() / facet_bytes;
    const std::string mismatch = "the header counts " + counted(count, "triangle") +
                                 ", but the file's size fits " + std::to_string(room);
    if (count > room || (count == 0 && room > 0)) {
        input.fail(mismatch + "; it is cut short or damaged");
    }
    if (count < room) {
        report.warn(mismatch + "; the rest is ignored");
    }
    RawMesh::check_triangle_count(count);
    return count;
}

RawMesh read_binary(Input& input, Report& report) {
    const std::optional<Eigen::Vector3f> part_color = title_color(input.take(title_bytes));
    const std::uint64_t count = read_facet_count(input, report);
    RawMesh raw;
    raw.point_of_corner.reserve(3 * count);
    Welder welder(raw.points);
    std::vector<Corner> ring(3);
    for (std::uint64_t i = 0; i < count; ++i) {
        const std::string_view facet = input.take(facet_bytes);
        const auto number = [&](std::size_t index) {
            return input.finite(real_from(facet.substr(4 * index, 4), ByteOrder::Little));
        };
        const std::optional<Eigen::Vector3f> color =
            facet_color(unsigned_from(facet.substr(48), ByteOrder::Little), part_color);
        const int color_index = color ? raw.colors.add(*color) : none;
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const std::size_t x = 3 + 3 * corner;
            ring[corner].point = welder.index_of({number(x), number(x + 1), number(x + 2)});
            ring[corner].color = color_index;
        }
        raw.add_face(ring, none);
    }
    return raw;
}

class AsciiReader {
public:
    explicit AsciiReader(Input& input) : input_(input), welder_(raw_.points) {}

    RawMesh read() {
        expect(next_word(), "solid");
        read_solid();
        for (std::string_view word = next_word(); !word.empty(); word = next_word()) {
            expect(word, "solid");
            read_solid();
        }
        return std::move(raw_);
    }

private:
    /// Empty at the end of the file.
    std::string_view next_word() {
        std::string_view word = take_word(line_);
        while (word.empty() && input_.next_line(line_)) {
            word = take_word(line_);
        }
        return word;
    }

    void expect(std::string_view word, std::string_view keyword) const {
        if (word.empty()) {
            input_.fail("the file ends before " + in_quotes(keyword) + "; it was cut short");
        }
        if (!is_keyword(word, keyword)) {
            input_.fail("expected " + in_quotes(keyword) + " but found " + in_quotes(word));
        }
    }

    /// Some exporters write "end loop", "end facet" and "end solid" as two words.
    void expect_end(std::string_view word, const std::string& block) {
        if (is_keyword(word, "end")) {
            expect(next_word(), block);
        } else {
            expect(word, "end" + block);
        }
    }

    void read_solid() {
        line_ = {};  // The name.
        std::string_view word = next_word();
        for (; is_keyword(word, "facet"); word = next_word()) {
            read_facet();
        }
        expect_end(starts_with(lower_case(word), "endsolid") ? "endsolid" : word, "solid");
        line_ = {};
    }

    void read_facet() {
        std::string_view word = next_word();
        // Passes over "normal" and its three numbers.
        for (int i = 0; i < 4 && !is_keyword(word, "outer"); ++i) {
            word = next_word();
        }
        expect(word, "outer");
        expect(next_word(), "loop");
        ring_.clear();
        for (word = next_word(); is_keyword(word, "vertex"); word = next_word()) {
            Eigen::Vector3d point;
            for (int axis = 0; axis < 3; ++axis) {
                point[axis] = input_.finite_number(next_word());
            }
            ring_.push_back({welder_.index_of(point)});
        }
        expect_end(word, "loop");
        if (ring_.size() < 3) {
            input_.fail("a facet has fewer than three vertices");
        }
        expect_end(next_word(), "facet");
        raw_.add_face(ring_, none);
    }

    Input& input_;
    std::string_view line_;
    RawMesh raw_;
    Welder welder_;
    std::vector<Corner> ring_;
};

}  // namespace

RawMesh read_stl(const std::filesystem::path& path, Report& report) {
    Input input(path, &report);
    return is_binary(input) ? read_binary(input, report) : AsciiReader(input).read();
}

}  // namespace rst::readers
