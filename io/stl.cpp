// Reads STL, binary or ASCII. Facet normals are passed over: they are often zero or stale, and
// at best they repeat what the corners say.
#include <cstdint>
#include <optional>
#include <utility>

#include "base/text.hpp"
#include "io/readers.hpp"
#include "mesh/welder.hpp"

namespace rst::io {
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

/// Whose way a file keeps a facet's colour in its 16 spare bits, five to a channel.
enum class Coloring {
    VisCam,   ///< Blue lowest, with the top bit set. The title has no colour.
    Magics,   ///< Red lowest, with the top bit clear.
    MeshLab,  ///< Magics' title, and red lowest, but with the top bit set.
};

/// 0 is black to Magics, but also the value of a plain STL file, so alone it proves nothing.
Coloring coloring_of(std::string_view title, const std::vector<std::uint16_t>& words) {
    if (!title_color(title)) {
        return Coloring::VisCam;
    }
    const auto any = [&](int above, int below) {
        return std::any_of(words.begin(), words.end(),
                           [=](int word) { return word > above && word < below; });
    };
    const bool is_from_meshlab =
        title.find("COLOR=\x7f\x7f\x7f MATERIAL=") != std::string_view::npos;
    return any(0, 0x8000) || (!is_from_meshlab && any(0x7FFF, 0x10000)) ? Coloring::Magics
                                                                        : Coloring::MeshLab;
}

void add_colors(std::string_view title, const std::vector<std::uint16_t>& words, RawMesh& raw) {
    const Coloring coloring = coloring_of(title, words);
    const std::optional<Eigen::Vector3f> part_color = title_color(title);
    // Some programs set the top bit on every facet and nothing else, which is no black model.
    const bool is_plain =
        std::all_of(words.begin(), words.end(), [](int word) { return word == 0x8000; });
    for (std::size_t facet = 0; facet < words.size(); ++facet) {
        const auto channel = [&](unsigned shift) {
            return static_cast<float>(words[facet] >> shift & 31U) * 255 / 31;
        };
        const unsigned red = coloring == Coloring::VisCam ? 10 : 0;
        const bool has_own =
            !is_plain && (words[facet] >= 0x8000) != (coloring == Coloring::Magics);
        if (has_own || part_color) {
            const int color = raw.colors.add(
                has_own ? Eigen::Vector3f(channel(red), channel(5), channel(10 - red))
                        : *part_color);
            for (std::size_t corner = 3 * facet; corner < 3 * facet + 3; ++corner) {
                raw.colors.set_index(corner, color);
            }
        }
    }
}

std::uint64_t read_facet_count(Input& input, Report& report) {
    std::uint64_t count = unsigned_from(input.take(4), ByteOrder::Little);
    const std::uint64_t room = input.remaining() / facet_bytes;
    // A program that streams its output never goes back to fill the count in.
    count = count == 0 && input.remaining() % facet_bytes == 0 ? room : count;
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
    const std::string title(input.take(title_bytes));
    const std::uint64_t count = read_facet_count(input, report);
    RawMesh raw;
    raw.point_of_corner.reserve(3 * count);
    raw.parts.resize(count > 0 ? 1 : 0, {0, count, none});
    Welder welder(raw.points, count / 2 + count / 16);  // A closed surface has half as many.
    std::vector<Eigen::Vector3d> corners;
    std::vector<std::uint16_t> words(count);
    for (std::uint64_t i = 0; i < count; ++i) {
        const std::string_view facet = input.take(facet_bytes);
        const auto number = [&](std::size_t index) {
            return input.finite(real_from({&facet[4 * index], 4}, ByteOrder::Little));
        };
        words[i] = static_cast<std::uint16_t>(unsigned_from(facet.substr(48), ByteOrder::Little));
        for (std::size_t x = 3; x < 12; x += 3) {
            corners.emplace_back(number(x), number(x + 1), number(x + 2));
        }
        if (corners.size() > 1000 || i + 1 == count) {
            welder.append_indices(corners, raw.point_of_corner);
            corners.clear();
        }
    }
    add_colors(title, words, raw);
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
    RawMesh raw = is_binary(input) ? read_binary(input, report) : AsciiReader(input).read();
    raw.up = Eigen::Vector3d::UnitZ();  // As slicers have it.
    return raw;
}

}  // namespace rst::io
