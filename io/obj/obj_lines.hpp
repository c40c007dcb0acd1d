// Reads the lines of an OBJ file, or of a piece of one, but for what they say of materials.
#pragma once

#include <array>
#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "base/input.hpp"
#include "mesh/raw_mesh.hpp"

namespace rst::io {

/// A face may name a vertex that comes later, so only the end of the file can prove it wrong.
struct HighestIndex {
    std::int64_t index = 0;  ///< From 1, as in the file. Negative if one reaches before the first.
    std::uint64_t line = 0;
};

class ObjLines {
public:
    /// For the points that have none, in a file in which some do.
    static constexpr float no_color = std::numeric_limits<float>::lowest();

    /// A statement that holds for the triangles from `triangle` on.
    struct Setting {
        enum Kind { SmoothingGroup, Material, Library } kind;
        std::string name;
        std::size_t triangle;
    };

    RawMesh raw;  ///< Its parts mean nothing.
    std::vector<Setting> settings;
    HighestIndex highest_point, highest_tex_coord, highest_normal;

    /// A piece knows nothing of what lies before it, and refuses indices that count back.
    ObjLines(Input& input, Report& report, bool is_piece)
        : input_(input), report_(report), is_piece_(is_piece) {}

    /// Until no more than this many bytes are left.
    void read(std::uint64_t bytes_left);
    /// In place of reading the input's next lines, which are the piece's.
    void append(const ObjLines& piece);

private:
    std::string_view join_continued(std::string_view line);
    void read_statement(std::string_view text);
    void skip_unknown(std::string_view keyword);
    std::size_t read_numbers(std::string_view text);
    double take_number(std::string_view& text) const;
    Eigen::Vector3f three_numbers(std::size_t first) const;
    void read_point(std::string_view text);
    Eigen::Vector3f read_attribute(std::string_view text, std::size_t least, const char* noun);
    void read_face(std::string_view text);
    void take_corner(std::string_view& text, Corner& corner);
    int resolve(std::int64_t index, std::size_t count, HighestIndex& highest) const;

    Input& input_;
    Report& report_;
    bool is_piece_;
    std::string joined_;
    std::array<double, 7> numbers_{};
    std::vector<Corner> ring_;
    std::set<std::string> warned_of_;
};

}  // namespace rst::io
