// Reads Geomview's OFF. Assimp would mend its bad indices, and drop its large polygons, in silence.
#include "base/text.hpp"
#include "io/readers.hpp"

namespace rst::io {
namespace {

class OffReader {
public:
    OffReader(const std::filesystem::path& path, Report& report)
        : input_(path, &report), report_(report) {}

    RawMesh read() {
        // The letters before OFF say what a vertex has. ModelNet runs the counts on after it.
        std::string_view line = next_line();
        const std::size_t mark = line.find("OFF");
        const std::string kind(line.substr(0, mark == std::string_view::npos ? 0 : mark));
        if (kind.find_first_not_of("STCN") != std::string::npos ||
            line.find("BINARY") != std::string_view::npos) {
            input_.fail("only OFF in text and in three dimensions is read");
        }
        line.remove_prefix(mark == std::string_view::npos ? 0 : mark + 3);
        read_numbers(trim(line).empty() ? next_line() : line, 2);
        const std::size_t points = whole(numbers_[0], max_points + 1);
        const std::size_t faces = whole(numbers_[1], max_triangles + 1);

        raw_.place = "line";
        raw_.normals.per_point = kind.find('N') != std::string::npos;
        read_vertices(points, kind);
        for (std::size_t i = 0; i < faces; ++i) {
            read_face();
        }
        for (std::string_view rest; input_.next_line(rest);) {
            if (!trim(before_comment(rest)).empty()) {
                input_.fail("the file has more records than its header counts");
            }
        }
        scale_colors();
        raw_.up = Eigen::Vector3d::UnitZ();  // The format names none, and ModelNet has z.
        return std::move(raw_);
    }

private:
    std::string_view next_line() {
        for (std::string_view line; input_.next_line(line);) {
            if (line = trim(before_comment(line)); !line.empty()) {
                return line;
            }
        }
        input_.fail("the file ends too soon; it is cut short or its header is wrong");
    }

    void read_numbers(std::string_view line, std::size_t least) {
        numbers_.clear();
        while (numbers_.size() < least || !trim(line).empty()) {
            numbers_.push_back(input_.number(take_word(line)));
        }
    }

    std::size_t whole(double value, std::size_t end) const {
        if (!(value >= 0 && value < static_cast<double>(end) && value == std::floor(value))) {
            input_.fail("a count or an index is out of range: it must be a whole number below " +
                        std::to_string(end));
        }
        return static_cast<std::size_t>(value);
    }

    Eigen::Vector3f three_from(std::size_t first) const {
        return {narrow(numbers_[first]), narrow(numbers_[first + 1]), narrow(numbers_[first + 2])};
    }

    /// Adds the colour in the line's last three or four numbers.
    int add_color(std::size_t count) {
        if (count == 4) {
            raw_.opacities.resize(raw_.colors.values.size(), no_alpha);
            raw_.opacities.push_back(narrow(numbers_.back()));
        }
        return raw_.colors.add(three_from(numbers_.size() - count));
    }

    /// A face has more numbers than a vertex, or fewer, so a wrong count cannot pass one for the
    /// other.
    void read_vertices(std::size_t count, const std::string& kind) {
        const std::size_t color_at = raw_.normals.per_point ? 6 : 3;
        const std::size_t tex_coords = kind.find("ST") != std::string::npos ? 2 : 0;
        const bool may_have_colors = kind.find('C') != std::string::npos;
        std::size_t length = 0;
        for (std::size_t i = 0; i < count; ++i) {
            read_numbers(next_line(), color_at + tex_coords);
            if (i == 0) {
                length = numbers_.size();
                // CGAL writes COFF when only the faces have colours.
                raw_.colors.per_point = may_have_colors && length >= color_at + tex_coords + 3;
            }
            const std::size_t channels = numbers_.size() - color_at - tex_coords;
            if (raw_.colors.per_point ? channels != 3 && channels != 4
                                      : numbers_.size() != length) {
                input_.fail("the line has " + counted(numbers_.size(), "number") +
                            " where a vertex has " + std::to_string(length) +
                            "; the header may count too many vertices");
            }
            raw_.add_point(Eigen::Vector3d(numbers_.data()), input_.line_number());
            if (raw_.normals.per_point) {
                raw_.normals.add(three_from(3));
            }
            if (raw_.colors.per_point) {
                numbers_.resize(color_at + channels);
                add_color(channels);
            }
        }
    }

    /// Its count, its corners, and perhaps its colour.
    void read_face() {
        read_numbers(next_line(), 1);
        ring_.resize(whole(numbers_[0], numbers_.size()));
        const std::size_t channels = numbers_.size() - 1 - ring_.size();
        if (ring_.size() < 2 || channels == 2 || channels > 4) {
            input_.fail(
                "the line is no face; its count of corners or the header's counts are wrong");
        }
        if (channels == 1) {
            report_.warn(
                "some faces have one number more than they count, which is taken for an index into "
                "a colour map and ignored");
        }
        const int color = channels > 1 && !raw_.colors.per_point ? add_color(channels) : none;
        for (std::size_t i = 0; i < ring_.size(); ++i) {
            ring_[i] = {static_cast<int>(whole(numbers_[i + 1], raw_.points.size())), none, none,
                        color};
        }
        raw_.add_face(ring_, none);
    }

    /// Colours run to 1 or to 255, and so do alphas, not always in step with them.
    void scale_colors() {
        const float scale = color_scale(raw_.colors.values);
        for (Eigen::Vector3f& color : raw_.colors.values) {
            color *= scale;
        }
        const bool are_bytes = std::any_of(raw_.opacities.begin(), raw_.opacities.end(),
                                           [](float alpha) { return alpha >= 2; });
        for (float& alpha : raw_.opacities) {
            alpha = alpha >= 0 ? std::min(alpha / (are_bytes ? 255.0F : 1), 1.0F) : 1;
        }
    }

    static constexpr float no_alpha = -1;

    Input input_;
    Report& report_;
    RawMesh raw_;
    std::vector<double> numbers_;
    std::vector<Corner> ring_;
};

}  // namespace

RawMesh read_off(const std::filesystem::path& path, Report& report) {
    return OffReader(path, report).read();
}

}  // namespace rst::io
