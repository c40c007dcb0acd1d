// Reads a PLY file's records into a mesh: ASCII, or binary in either byte order.
#include <cstdint>
#include <optional>
#include <utility>

#include "base/text.hpp"
#include "io/pictures/textures.hpp"
#include "io/ply/ply_header.hpp"
#include "io/readers.hpp"

namespace rst::io {
namespace {

using namespace ply;

Eigen::Vector3f vector_of(const Triple& triple) {
    return {narrow(triple[0]->value), narrow(triple[1]->value), narrow(triple[2]->value)};
}

/// Brings colours to 0..255. Tools put 0..255 in every type, so the values have a say too.
void scale_colors(std::vector<Eigen::Vector3f>& colors, const Type& type) {
    float scale = 1;
    if (type.kind == Kind::Real) {
        scale = color_scale(colors);
    } else if (type.bytes > 1 && are_mostly_above(colors, 256, 255)) {
        scale = 255.0F / 65535;
    }
    for (Eigen::Vector3f& color : colors) {
        color *= scale;
    }
}

bool is_faces(const Element& element) {
    constexpr std::string_view names = " face faces polygon polygons triangle triangles ";
    return names.find(" " + element.name + " ") != std::string_view::npos;
}

/// Scanners add their camera or their grid of ranges to a cloud.
bool may_be_faces(const Element& element) {
    const bool has_list = std::any_of(element.properties.begin(), element.properties.end(),
                                      [](const Property& each) { return each.length_type; });
    return element.name != "range_grid" && element.name != "camera" &&
           (has_list || element.properties.size() >= 3);
}

class PlyReader {
public:
    PlyReader(const std::filesystem::path& path, Report& report)
        : input_(path, &report), report_(report), header_(read_header(input_, report)) {
        Textures textures(report);
        for (const std::string& name : header_.texture_names) {
            Material& material = raw_.materials.emplace_back().material;
            material.name = name;
            textures.apply(textures.from_file(path.parent_path(), name), nullptr, material);
        }
    }

    RawMesh read() {
        check_counts_fit(header_, input_);
        check_limits();
        for (Element& element : header_.elements) {
            if (element.count > 0) {
                read_element(element);
            }
        }
        check_end();
        if (raw_.triangle_count() == 0 && !may_be_faces_.empty()) {
            report_.warn("it has no 'face' element, so it is drawn as a point cloud; if " +
                         in_quotes(may_be_faces_) + " holds its faces, rename that in the header");
        }
        add_face_attributes();
        return std::move(raw_);
    }

private:
    void check_limits() {
        for (const Element& element : header_.elements) {
            RawMesh::check_triangle_count(is_faces(element) ? element.count : 0);
            if (element.name == "vertex" && vertex_count_ > 0) {
                input_.fail("the header has two 'vertex' elements");
            }
            vertex_count_ = element.name == "vertex" ? element.count : vertex_count_;
        }
        RawMesh::check_point_count(vertex_count_);
    }

    void read_element(Element& element) {
        if (element.name == "vertex") {
            read_vertices(element);
        } else if (is_faces(element) || element.name == "tristrips") {
            read_faces(element);
        } else {
            raw_.line_count += element.name == "edge" ? element.count : 0;
            may_be_faces_ = may_be_faces(element) ? element.name : may_be_faces_;
            for (std::uint64_t i = 0; i < element.count; ++i) {
                read_record(element, i);
            }
        }
    }

    double read_value(const Type& type) {
        if (!header_.byte_order) {
            if (line_.empty()) {
                input_.fail("the line has fewer values than the header calls for");
            }
            return input_.number(take_word(line_));
        }
        const std::string_view bytes = input_.take(type.bytes);
        if (type.kind == Kind::Real) {
            return real_from(bytes, *header_.byte_order);
        }
        const std::uint64_t bits = unsigned_from(bytes, *header_.byte_order);
        const std::uint64_t sign = std::uint64_t{1} << (8 * type.bytes - 1);
        if (type.kind == Kind::Signed && (bits & sign) != 0) {
            return -static_cast<double>(sign - (bits ^ sign));
        }
        return static_cast<double>(bits);
    }

    void read_list(Property& property) {
        const double length = read_value(*property.length_type);
        const std::uint64_t room =
            header_.byte_order ? input_.remaining() / property.type->bytes : line_.size() / 2;
        if (length < 0 || length != std::floor(length) || length > static_cast<double>(room)) {
            input_.fail("the list " + in_quotes(property.name) +
                        " does not hold as many values as it counts; it is cut short or damaged");
        }
        property.list.resize(static_cast<std::size_t>(length));
        for (double& value : property.list) {
            value = read_value(*property.type);
        }
    }

    /// An ASCII record is exactly one line, so a wrong count cannot pass one element for another.
    void read_record(Element& element, std::uint64_t index) {
        if (!header_.byte_order) {
            line_ = next_filled_line(input_);
            if (line_.empty()) {
                input_.fail("the file ends after " + std::to_string(index) + " of " +
                            std::to_string(element.count) + " " + in_quotes(element.name) +
                            " records; it is cut short or its header is wrong");
            }
        }
        for (Property& property : element.properties) {
            if (property.length_type != nullptr) {
                read_list(property);
            } else {
                property.value = read_value(*property.type);
            }
        }
        if (!line_.empty() && !trim(before_comment(line_)).empty()) {
            // As if the header counted too many vertices, and this were a face.
            if (element.name == "vertex" && !has_spares_ && index > 0 &&
                parse<int>(take_word(line_)).has_value() && element.properties[0].value >= 3) {
                input_.fail("the line has more values than the header gives a 'vertex'");
            }
            has_spares_ = true;
            report_.warn("some lines have more values than the header gives a " +
                         in_quotes(element.name) + "; the spare ones are ignored");
        }
    }

    void read_vertices(Element& element) {
        const std::optional<Triple> point = element.triple({"x"}, {"y"}, {"z"});
        const std::optional<Triple> normal =
            element.triple({"nx", "normal_x"}, {"ny", "normal_y"}, {"nz", "normal_z"});
        const std::optional<Triple> color = element.color();
        // A Gaussian splat's colour is the first term of its spherical harmonics.
        const std::optional<Triple> harmonic = element.triple({"f_dc_0"}, {"f_dc_1"}, {"f_dc_2"});
        const Property* u = element.scalar({"s", "u", "texture_u", "texture_s"});
        const Property* v = element.scalar({"t", "v", "texture_v", "texture_t"});
        if (!point) {
            input_.fail("the header gives a vertex no x, y and z");
        }
        raw_.points.reserve(element.count);
        for (std::uint64_t i = 0; i < element.count; ++i) {
            read_record(element, i);
            const auto& [x, y, z] = *point;
            raw_.add_point({x->value, y->value, z->value}, input_.place_number());
            if (normal) {
                raw_.normals.add(vector_of(*normal));
            }
            if (color) {
                raw_.colors.add(vector_of(*color));
            } else if (harmonic) {
                raw_.colors.add(255 * (0.5F + 0.28209479F * vector_of(*harmonic).array()));
            }
            if (u != nullptr && v != nullptr) {
                raw_.tex_coords.add({narrow(u->value), narrow(v->value)});
            }
        }
        raw_.place = input_.place_unit();
        raw_.normals.per_point = normal.has_value();
        raw_.colors.per_point = color || harmonic;
        raw_.tex_coords.per_point = !raw_.tex_coords.values.empty();
        if (color) {
            scale_colors(raw_.colors.values, *color->front()->type);
        }
    }

    int point_at(double index) const {
        if (!(index >= 0 && index < static_cast<double>(vertex_count_)) ||
            static_cast<int>(index) != index) {
            input_.fail("a face uses a vertex that is not among the file's " +
                        std::to_string(vertex_count_));
        }
        return static_cast<int>(index);
    }

    void read_faces(Element& element) {
        const Property* indices = element.list({"vertex_indices", "vertex_index"});
        const Property* tex_coords = element.list({"texcoord"});
        const Property* texture_number = element.scalar({"texnumber"});
        const std::optional<Triple> color = element.color();
        if (indices == nullptr) {
            input_.fail("the header gives a face no list 'vertex_indices'");
        }
        const bool is_strips = element.name == "tristrips";
        raw_.point_of_corner.reserve(3 * element.count);
        for (std::uint64_t i = 0; i < element.count; ++i) {
            read_record(element, i);
            const int material = material_of(texture_number != nullptr ? texture_number->value : 0);
            if (is_strips) {
                add_strips(indices->list, material);
                continue;
            }
            const int color_index = color ? face_colors_.add(vector_of(*color)) : none;
            ring_.resize(indices->list.size());
            for (std::size_t corner = 0; corner < ring_.size(); ++corner) {
                ring_[corner] = {point_at(indices->list[corner]), none, none, color_index};
            }
            if (tex_coords != nullptr) {
                set_ring_tex_coords(tex_coords->list);
            }
            raw_.add_face(ring_, material);
        }
        if (color) {
            face_color_type_ = color->front()->type;
        }
    }

    int material_of(double texture_number) const {
        const bool exists =
            texture_number >= 0 && texture_number < static_cast<double>(raw_.materials.size());
        return exists ? static_cast<int>(texture_number) : none;
    }

    void set_ring_tex_coords(const std::vector<double>& uvs) {
        if (!uvs.empty() && uvs.size() != 2 * ring_.size()) {
            report_.warn("some faces lack two 'texcoord' values a corner, and so have none");
            return;
        }
        for (std::size_t i = 0; 2 * i < uvs.size(); ++i) {
            ring_[i].tex_coord = face_tex_coords_.add({narrow(uvs[2 * i]), narrow(uvs[2 * i + 1])});
        }
    }

    /// -1 ends a strip. Every second triangle is turned over, so that all face the same way.
    void add_strips(const std::vector<double>& indices, int material) {
        std::size_t length = 0;
        for (std::size_t i = 0; i < indices.size(); ++i) {
            length = indices[i] == -1 ? 0 : length + 1;
            if (length >= 3) {
                ring_ = {
                    {point_at(indices[i - 2])}, {point_at(indices[i - 1])}, {point_at(indices[i])}};
                if (length % 2 == 0) {
                    std::swap(ring_[0], ring_[1]);
                }
                raw_.add_face(ring_, material);
            }
        }
    }

    void check_end() {
        if (!header_.byte_order && !next_filled_line(input_).empty()) {
            input_.fail("the file has more records than its header counts");
        }
        // A final line end is harmless.
        if (input_.remaining() > 2) {
            report_.warn("ignored " + counted(input_.remaining(), "byte") +
                         " after the records that the header counts");
        }
    }

    /// Where both are given, a face's UVs win, as only they can show seams, and a vertex's colour
    /// wins, as it is the finer, unless all are one filler.
    void add_face_attributes() {
        if (!face_tex_coords_.values.empty()) {
            raw_.tex_coords.values = std::move(face_tex_coords_.values);
            raw_.tex_coords.per_point = false;
        }
        const auto& colors = raw_.colors.values;
        if (raw_.colors.per_point && (face_color_type_ == nullptr ||
                                      std::adjacent_find(colors.begin(), colors.end(),
                                                         std::not_equal_to<>()) != colors.end())) {
            raw_.colors.of_corner.clear();
        } else if (face_color_type_ != nullptr) {
            raw_.colors.per_point = false;
            raw_.colors.values = std::move(face_colors_.values);
            scale_colors(raw_.colors.values, *face_color_type_);
        }
    }

    Input input_;
    Report& report_;
    Header header_;
    RawMesh raw_;
    std::uint64_t vertex_count_ = 0;
    std::string_view line_;
    std::string may_be_faces_;  ///< The name of an element that was passed over.
    bool has_spares_ = false;
    std::vector<Corner> ring_;
    Attribute<Eigen::Vector2f> face_tex_coords_;
    Attribute<Eigen::Vector3f> face_colors_;
    const Type* face_color_type_ = nullptr;
};

}  // namespace

RawMesh read_ply(const std::filesystem::path& path, Report& report) {
    return PlyReader(path, report).read();
}

}  // namespace rst::io
