// Parses OBJ's statements.
#include "io/obj/obj_lines.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace rst::io {
namespace {

template <std::size_t Count>
bool is_among(std::string_view word, const std::array<std::string_view, Count>& keywords) {
    return std::any_of(keywords.begin(), keywords.end(),
                       [&](std::string_view keyword) { return is_keyword(word, keyword); });
}

constexpr std::array<std::string_view, 3> line_keywords{"l", "curv", "curv2"};
constexpr std::array<std::string_view, 25> ignored_keywords{
    "g",     "o",     "p",        "vp",       "mg",     "cstype",     "deg",      "bmat", "step",
    "parm",  "trim",  "hole",     "scrv",     "sp",     "end",        "con",      "lod",  "ctech",
    "stech", "bevel", "c_interp", "d_interp", "usemap", "shadow_obj", "trace_obj"};

/// Moves on to the next word; returns false at a comment or the end of the line.
bool has_more(std::string_view& text) {
    skip_spaces(text);
    return !text.empty() && text.front() != '#';
}

/// Keeping a copy of the whole view instead would stall the processor on every word.
void go_back(std::string_view& text, const char* start) {
    text = {start, static_cast<std::size_t>(text.data() - start) + text.size()};
}

/// Takes a signed integer, or gives 0 if there is none. Digits past any valid index are left, so
/// it cannot overflow.
inline std::int64_t take_index(std::string_view& source) {
    std::string_view text = source;  // A copy stays in registers.
    const bool is_negative = take_minus(text);
    std::int64_t value = 0;
    while (starts_with_digit(text) && value <= static_cast<std::int64_t>(max_points)) {
        value = 10 * value + (text.front() - '0');
        text.remove_prefix(1);
    }
    source = text;
    return is_negative ? -value : value;
}

/// A backslash in a comment is the end of a Windows path, not a continuation.
bool is_continued(std::string_view line) {
    line = trim(line);
    return !line.empty() && line.back() == '\\' && line.find('#') == std::string_view::npos;
}

template <class Value>
void append_to(std::vector<Value>& values, const std::vector<Value>& more) {
    values.insert(values.end(), more.begin(), more.end());
}

template <class Value>
void append_to(Attribute<Value>& attribute, const Attribute<Value>& more, std::size_t corners) {
    append_to(attribute.values, more.values);
    if (!more.of_corner.empty()) {
        attribute.of_corner.resize(corners, none);
        append_to(attribute.of_corner, more.of_corner);
    }
}

}  // namespace

inline std::string_view ObjLines::join_continued(std::string_view line) {
    joined_.clear();
    while (is_continued(line)) {
        joined_ += line.substr(0, line.rfind('\\'));
        joined_ += ' ';
        if (!input_.next_line(line)) {
            input_.fail("the file ends in the middle of a continued line");
        }
    }
    joined_ += line;
    return joined_;
}

inline void ObjLines::read_statement(std::string_view text) {
    const std::string_view keyword = take_word(text);
    if (is_keyword(keyword, "v")) {
        read_point(text);
    } else if (is_keyword(keyword, "f") || is_keyword(keyword, "fo")) {
        read_face(text);
    } else if (is_keyword(keyword, "vt")) {
        raw.tex_coords.add(read_attribute(text, 1, "texture coordinates").head<2>());
    } else if (is_keyword(keyword, "vn")) {
        raw.normals.add(read_attribute(text, 3, "normals"));
    } else if (is_keyword(keyword, "s")) {
        settings.push_back({Setting::SmoothingGroup, std::string(trim(before_comment(text))),
                            raw.triangle_count()});
    } else if (is_keyword(keyword, "usemtl")) {
        settings.push_back({Setting::Material, std::string(trim(text)), raw.triangle_count()});
    } else if (is_keyword(keyword, "mtllib")) {
        settings.push_back({Setting::Library, std::string(trim(text)), raw.triangle_count()});
    } else if (is_among(keyword, line_keywords)) {
        ++raw.line_count;
    } else if (is_keyword(keyword, "surf")) {
        report_.warn("free-form surfaces are not drawn; export them as polygons");
    } else if (!before_comment(keyword).empty() && !is_among(keyword, ignored_keywords)) {
        skip_unknown(keyword);
    }
}

/// What is not even a word may be a damaged vertex, whose loss would shift every later index.
inline void ObjLines::skip_unknown(std::string_view keyword) {
    const std::string lower = lower_case(keyword);
    if (lower.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") != std::string::npos) {
        input_.fail(in_quotes(keyword) + " is not an OBJ statement");
    }
    if (warned_of_.insert(lower).second) {
        report_.warn(input_.place() + ": skipped the unknown statement " + in_quotes(keyword));
    }
}

/// Fills `numbers_` and returns how many there were.
inline std::size_t ObjLines::read_numbers(std::string_view text) {
    std::size_t count = 0;
    while (has_more(text)) {
        if (count == numbers_.size()) {
            input_.fail("the line has too many numbers");
        }
        numbers_[count++] = take_number(text);
    }
    return count;
}

inline double ObjLines::take_number(std::string_view& text) const {
    const char* const start = text.data();
    double value = 0;
    if (take_decimal(text, value) && (text.empty() || is_space(text.front()))) {
        return value;
    }
    go_back(text, start);
    // A '#' begins a comment, except in Microsoft's spellings of NaN, such as -1.#IND.
    if (text.substr(0, 4).find("1.#") == std::string_view::npos) {
        text = before_comment(text);
    }
    return input_.number(take_word(text));
}

inline Eigen::Vector3f ObjLines::three_numbers(std::size_t first) const {
    return {narrow(numbers_[first]), narrow(numbers_[first + 1]), narrow(numbers_[first + 2])};
}

/// x y z, and then either a weight, which only curves use, or r g b with an optional alpha.
inline void ObjLines::read_point(std::string_view text) {
    const std::size_t count = read_numbers(text);
    if (count < 3 || count == 5) {
        input_.fail("a vertex has " + counted(count, "number") +
                    "; it needs x y z, optionally with r g b");
    }
    RawMesh::check_point_count(raw.points.size() + 1);
    if (count >= 6) {
        raw.colors.values.resize(raw.points.size(), Eigen::Vector3f::Constant(no_color));
        raw.colors.add(three_numbers(3));
    }
    raw.add_point({numbers_[0], numbers_[1], numbers_[2]}, input_.line_number());
}

/// The geometry is sound without it, so one that is damaged is zero.
inline Eigen::Vector3f ObjLines::read_attribute(std::string_view text, std::size_t least,
                                                const char* noun) {
    numbers_[1] = numbers_[2] = 0;
    try {
        if (read_numbers(text) < least) {
            input_.fail("a number is missing");
        }
        return three_numbers(0);
    } catch (const ReadError& error) {
        if (warned_of_.insert(noun).second) {
            report_.warn(std::string(error.what()) + "; such " + noun + " are ignored");
        }
        return Eigen::Vector3f::Zero();
    }
}

inline void ObjLines::read_face(std::string_view text) {
    ring_.clear();
    while (has_more(text)) {
        take_corner(text, ring_.emplace_back());
    }
    // Some exporters write a loose edge as a face of two corners.
    if (ring_.size() < 2 || (ring_.size() == 2 && input_.line_was_cut())) {
        input_.fail("a face has fewer than three corners");
    }
    raw.add_face(ring_, none);
}

/// v, v/vt, v//vn or v/vt/vn.
inline void ObjLines::take_corner(std::string_view& text, Corner& corner) {
    const char* const start = text.data();
    const std::int64_t point = take_index(text);
    const std::int64_t tex_coord = take_char(text, '/') ? take_index(text) : 0;
    const std::int64_t normal = take_char(text, '/') ? take_index(text) : 0;
    if (point == 0 || (!text.empty() && !is_space(text.front()) && text.front() != '#')) {
        go_back(text, start);
        input_.fail(in_quotes(take_word(text)) +
                    " is not a face corner; indices are whole numbers from 1 to 300 million");
    }
    corner.point = resolve(point, raw.points.size(), highest_point);
    corner.tex_coord = resolve(tex_coord, raw.tex_coords.values.size(), highest_tex_coord);
    corner.normal = resolve(normal, raw.normals.values.size(), highest_normal);
}

/// Negative indices count back from the latest of `count` entries, and 0 gives `none`.
inline int ObjLines::resolve(std::int64_t index, std::size_t count, HighestIndex& highest) const {
    if (index < 0 && is_piece_) {
        input_.fail("an index counts back");
    }
    const std::int64_t place = index < 0 ? static_cast<std::int64_t>(count) + index : index - 1;
    const bool is_before_first = index < 0 && place < 0;
    if ((index > highest.index || is_before_first) && highest.index >= 0) {
        highest = {index, input_.line_number()};
    }
    return is_before_first || place >= INT32_MAX ? none : static_cast<int>(place);
}

void ObjLines::read(std::uint64_t bytes_left) {
    for (std::string_view line; input_.remaining() > bytes_left && input_.next_line(line);) {
        read_statement(is_continued(line) ? join_continued(line) : line);
    }
}

void ObjLines::append(const ObjLines& piece) {
    const std::uint64_t lines = input_.line_number();
    const std::size_t points = raw.points.size();
    const std::size_t triangles = raw.triangle_count();
    RawMesh::check_point_count(points + piece.raw.points.size());
    RawMesh::check_triangle_count(triangles + piece.raw.triangle_count());
    if (!piece.raw.colors.values.empty()) {
        raw.colors.values.resize(points, Eigen::Vector3f::Constant(no_color));
        append_to(raw.colors.values, piece.raw.colors.values);
    }
    append_to(raw.points, piece.raw.points);
    append_to(raw.point_of_corner, piece.raw.point_of_corner);
    append_to(raw.tex_coords, piece.raw.tex_coords, 3 * triangles);
    append_to(raw.normals, piece.raw.normals, 3 * triangles);
    raw.line_count += piece.raw.line_count;
    for (const auto& [point, line] : piece.raw.bad_points) {
        raw.bad_points.emplace_back(static_cast<int>(points) + point, lines + line);
    }
    for (const auto& [first, corners] : piece.raw.polygons) {
        raw.polygons.push_back({static_cast<int>(triangles) + first, corners});
    }
    for (const Setting& setting : piece.settings) {
        settings.emplace_back(setting).triangle += triangles;
    }
    for (const auto which :
         {&ObjLines::highest_point, &ObjLines::highest_tex_coord, &ObjLines::highest_normal}) {
        if (HighestIndex& own = this->*which; own.index >= 0 && (piece.*which).index > own.index) {
            own = {(piece.*which).index, lines + (piece.*which).line};
        }
    }
    input_.pass_over(piece.input_);
}

}  // namespace rst::io
