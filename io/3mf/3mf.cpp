// Reads 3MF with its materials and production extensions: the objects, and where each is placed.
#include <map>
#include <utility>

#include "io/3mf/properties.hpp"
#include "io/3mf/slicers.hpp"
#include "io/readers.hpp"

namespace rst::io {
namespace three_mf {
namespace {

constexpr std::size_t max_placements = 5'000'000;
constexpr int max_nesting = 1000;

/// An item of the build, or a component of an object.
struct Placement {
    std::string part;  ///< The model part that has the object.
    int object;
    Eigen::Affine3d transform;
};

struct Object {
    std::vector<Eigen::Vector3d> vertices;
    std::vector<Face> faces;
    std::vector<Placement> components;
};

struct ModelPart {
    double millimetres = 1;  ///< In its unit.
    std::map<int, Object> objects;
    std::vector<Placement> build;
};

std::string first_model_of(Package& package) {
    if (package.has("_rels/.rels")) {
        const XmlPart relationships(package, "_rels/.rels");
        for (const Element each : children_named(relationships.root(), "Relationship")) {
            if (const std::string_view type = text_of(each, "Type");
                type.substr(type.rfind('/') + 1) == "3dmodel") {
                return std::string(text_of(each, "Target"));
            }
        }
    }
    return "3D/3dmodel.model";
}

void check_required_extensions(Element model) {
    constexpr std::string_view known =
        " core/2015/02 material/2015/02 production/2015/06 trianglesets/2021/07 ";
    for (std::string_view rest = text_of(model, "requiredextensions"); !rest.empty();) {
        const std::string prefix(take_word(rest));
        const std::string_view url = text_of(model, ("xmlns:" + prefix).c_str());
        constexpr std::string_view family = "3dmanufacturing/";
        const std::size_t at = url.find(family);
        if (at == std::string_view::npos ||
            known.find(" " + std::string(url.substr(at + family.size())) + " ") ==
                std::string::npos) {
            throw ReadError("it requires the unsupported extension " +
                            in_quotes(url.empty() ? prefix : url) + "; export it as a plain mesh");
        }
    }
}

double millimetres_in_unit_of(Element model) {
    const std::map<std::string_view, double> units{
        {"micron", 0.001}, {"centimeter", 10}, {"inch", 25.4}, {"foot", 304.8}, {"meter", 1000}};
    const auto unit = units.find(text_of(model, "unit"));
    return unit != units.end() ? unit->second : 1;
}

Placement placement_of(Element element, const std::string& own_part) {
    const pugi::xml_attribute path = attribute_named(element, "path");
    Placement placement{*path.value() != '\0' ? path.value() : own_part,
                        index_of(element, "objectid"), Eigen::Affine3d::Identity()};
    // 3MF multiplies row vectors, so its rows are our columns.
    if (const std::vector<double> numbers = numbers_of(element, "transform");
        numbers.size() == 12) {
        placement.transform.affine() = Eigen::Matrix<double, 3, 4>(numbers.data());
    } else if (!numbers.empty()) {
        refuse_value(element, "transform", "which is not 12 numbers");
    }
    return placement;
}

/// A triangle that names no entry takes its object's, and one that names one has it at each corner.
std::vector<Face> faces_of(Element object, std::size_t vertex_count, Properties& properties) {
    const int own_group = index_or(none, object, "pid");
    const int own_entry = index_or(0, object, "pindex");
    std::vector<Face> faces;
    for (const Element triangle :
         children_named(child_named(child_named(object, "mesh"), "triangles"), "triangle")) {
        Face& face = faces.emplace_back();
        constexpr std::array names{"v1", "v2", "v3"};
        for (std::size_t i = 0; i < 3; ++i) {
            face.corners[i].point = index_of(triangle, names[i]);
            if (static_cast<std::size_t>(face.corners[i].point) >= vertex_count) {
                refuse_value(triangle, names[i],
                             "but its object's vertices number " + std::to_string(vertex_count));
            }
        }
        const int first = index_or(none, triangle, "p1");
        if (const int group = index_or(own_group, triangle, "pid");
            group != none && first != none) {
            properties.paint(
                face, group,
                {first, index_or(first, triangle, "p2"), index_or(first, triangle, "p3")});
        } else if (own_group != none) {
            properties.paint(face, own_group, {own_entry, own_entry, own_entry});
        }
    }
    return faces;
}

class Reader {
public:
    Reader(const std::filesystem::path& path, Report& report)
        : report_(report), package_(path, report) {}

    RawMesh read() {
        for (const auto& [object, to_file] : find_instances()) {
            add(*object, to_file);
        }
        if (raw_.triangle_count() == 0) {
            throw ReadError(
                package_.has("Metadata/slice_info.config") && !has_left_out_
                    ? "it is a sliced job, which holds no model; save the project instead"
                : has_left_out_ ? "all that it holds is marked as not printed"
                                : "the file holds no faces");
        }
        raw_.up = Eigen::Vector3d::UnitZ();
        return std::move(raw_);
    }

private:
    using Instance = std::pair<const Object*, Eigen::Affine3d>;

    /// A slicer's settings speak of the objects in the first model alone.
    Object read_object(Element element, const std::string& part, Properties& properties) {
        const int id = part_key(part) == part_key(first_model_) ? index_of(element, "id") : none;
        const Element mesh = child_named(element, "mesh");
        Object object;
        for (const Element vertex : children_named(child_named(mesh, "vertices"), "vertex")) {
            object.vertices.emplace_back(number_of(vertex, "x"), number_of(vertex, "y"),
                                         number_of(vertex, "z"));
        }
        object.faces = faces_of(element, object.vertices.size(), properties);
        leave_out_unprinted(id, object.faces);
        if (child_named(mesh, "beamlattice")) {
            report_.warn("its lattice of beams is not drawn");
        }
        if (attribute_named(element, "slicestackid")) {
            report_.warn("its slices are not drawn, and its mesh may be only a rough stand-in");
        }
        const std::vector<Element> components =
            children_named(child_named(element, "components"), "component");
        for (std::size_t i = 0; i < components.size(); ++i) {
            const Placement component = placement_of(components[i], part);
            if (unprinted_.has_component(id, i, component.object)) {
                has_left_out_ = true;
            } else {
                object.components.push_back(component);
            }
        }
        return object;
    }

    void leave_out_unprinted(int id, std::vector<Face>& faces) {
        const auto [first, last] = unprinted_.triangles.equal_range(id);
        std::vector<std::pair<int, int>> runs;
        std::for_each(first, last, [&](const auto& each) { runs.push_back(each.second); });
        std::sort(runs.begin(), runs.end());
        std::size_t kept = 0;
        auto run = runs.begin();
        for (int i = 0; i < static_cast<int>(faces.size()); ++i) {
            run = std::find_if(run, runs.end(), [&](const auto& each) { return each.second >= i; });
            if (run == runs.end() || i < run->first) {
                faces[kept++] = faces[i];
            }
        }
        has_left_out_ |= kept < faces.size();
        faces.resize(kept);
    }

    /// Each part is read at its first use, and its XML is then let go.
    const ModelPart& model_part(const std::string& name) {
        const auto [place, is_new] = parts_.try_emplace(part_key(name));
        ModelPart& part = place->second;
        if (!is_new) {
            return part;
        }
        const XmlPart xml(package_, name);
        check_required_extensions(xml.root());
        part.millimetres = millimetres_in_unit_of(xml.root());
        const Element resources = child_named(xml.root(), "resources");
        Properties properties(resources, package_, textures_, raw_, report_);
        for (const Element object : children_named(resources, "object")) {
            if (!part.objects.emplace(index_of(object, "id"), read_object(object, name, properties))
                     .second) {
                refuse_value(object, "id", "which another has too");
            }
        }
        for (const Element item : children_named(child_named(xml.root(), "build"), "item")) {
            if (text_of(item, "printable") == "0") {
                has_left_out_ = true;
            } else {
                part.build.push_back(placement_of(item, name));
            }
        }
        report_.progress(reading_share * (1 - 1 / static_cast<double>(parts_.size() + 1)));
        return part;
    }

    /// Depth first. Components multiply a small file, so all are counted before any is expanded.
    std::vector<Instance> find_instances() {
        struct Pending {
            const Placement* placement;
            const ModelPart* from;
            Eigen::Affine3d to_file;
            int depth;
        };
        std::vector<Pending> pending;
        std::size_t placements = 0, triangles = 0, points = 0;
        const auto push = [&](const std::vector<Placement>& list, Pending each) {
            if ((placements += list.size()) > max_placements) {
                throw ReadError("it places more than the limit of 5 million objects");
            }
            for (auto next = list.rbegin(); next != list.rend(); ++next) {
                each.placement = &*next;
                pending.push_back(each);
            }
        };
        const ModelPart& first = model_part(first_model_);
        push(first.build, {nullptr, &first, Eigen::Affine3d::Identity(), 0});
        std::vector<Instance> instances;
        while (!pending.empty()) {
            const auto [placement, from, outer, depth] = pending.back();
            pending.pop_back();
            const ModelPart& part = model_part(placement->part);
            const auto found = part.objects.find(placement->object);
            if (found == part.objects.end() || depth > max_nesting) {
                throw ReadError("object " + std::to_string(placement->object) + " of " +
                                in_quotes(placement->part) +
                                (depth > max_nesting
                                     ? " holds itself, or lies more than 1,000 deep"
                                     : " is placed, but the file does not have it"));
            }
            const Object& object = found->second;
            const Eigen::Affine3d to_file =
                outer * placement->transform * Eigen::Scaling(part.millimetres / from->millimetres);
            if (!object.faces.empty()) {
                RawMesh::check_triangle_count(triangles += object.faces.size());
                RawMesh::check_point_count(points += object.vertices.size());
                instances.emplace_back(&object, to_file);
            }
            push(object.components, {nullptr, &part, to_file, depth + 1});
        }
        return instances;
    }

    void add(const Object& object, const Eigen::Affine3d& to_file) {
        const auto first = static_cast<int>(raw_.points.size());
        for (const Eigen::Vector3d& vertex : object.vertices) {
            raw_.add_point(to_file * vertex, raw_.points.size());
        }
        const bool is_mirrored = to_file.linear().determinant() < 0;
        std::vector<Corner> ring(3);
        for (const Face& face : object.faces) {
            for (std::size_t i = 0; i < 3; ++i) {
                ring[i] = face.corners[is_mirrored ? 2 - i : i];
                ring[i].point += first;
            }
            // Beside coloured faces, one with no colour would be white, and not a plain model's
            // grey.
            if (face.material == none && ring[0].color == none && !raw_.colors.values.empty()) {
                plain_ = plain_ != none ? plain_ : raw_.colors.add(Eigen::Vector3f::Constant(200));
                ring[0].color = ring[1].color = ring[2].color = plain_;
            }
            raw_.add_face(ring, face.material);
        }
    }

    Report& report_;
    Package package_;
    std::string first_model_ = first_model_of(package_);
    Unprinted unprinted_ = read_unprinted(package_, report_);
    Textures textures_{report_};
    std::map<std::string, ModelPart> parts_;  ///< By part_key.
    bool has_left_out_ = false;
    int plain_ = none;
    RawMesh raw_;
};

}  // namespace
}  // namespace three_mf

RawMesh read_3mf(const std::filesystem::path& path, Report& report) {
    return three_mf::Reader(path, report).read();
}

}  // namespace rst::io
