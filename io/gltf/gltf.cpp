// Reads glTF 2 by its specification: the default scene, in its default pose.
#include <map>
#include <set>
#include <utility>

#include "base/srgb.hpp"
#include "base/text.hpp"
#include "io/gltf/materials.hpp"
#include "io/gltf/nodes.hpp"
#include "io/gltf/primitive.hpp"
#include "io/readers.hpp"

namespace rst::io {
namespace gltf {
namespace {

/// One that could change the shape is an error, and one that only colours it a warning.
void check_required_extension(std::string_view name, Report& report) {
    // Those that are read, and those that change nothing that is drawn.
    std::string_view known =
        "KHR_draco_ EXT_meshopt_ KHR_meshopt_ KHR_mesh_quantization EXT_mesh_gpu_instancing "
        "EXT_texture_webp KHR_texture_transform KHR_node_ KHR_lights_ EXT_lights_ KHR_animation_ "
        "KHR_xmp KHR_interactivity KHR_audio KHR_physics_ KHR_materials_pbrSpecularGlossiness "
        "KHR_materials_unlit KHR_materials_emissive_strength KHR_materials_transmission "
        "KHR_materials_anisotropy KHR_materials_clearcoat KHR_materials_dispersion "
        "KHR_materials_ior KHR_materials_iridescence KHR_materials_sheen KHR_materials_specular "
        "KHR_materials_variants KHR_materials_volume";
    while (!known.empty()) {
        if (starts_with(name, take_word(known))) {
            return;
        }
    }
    const std::string message = "it requires the unsupported extension " + in_quotes(name);
    const auto has = [&](const char* part) { return name.find(part) != std::string_view::npos; };
    if (!has("_texture") && !has("_material") && !has("_technique")) {
        throw ReadError(message + "; export it without that");
    }
    report.warn(message + ", so its colours may be wrong");
}

bool is_cloud(const Json& primitive) {
    return primitive["mode"].whole(Triangles) == Points && primitive["attributes"]["POSITION"];
}

bool is_surface(const Json& primitive) {
    const std::size_t mode = primitive["mode"].whole(Triangles);
    return mode >= Triangles && mode <= Fan && primitive["attributes"]["POSITION"];
}

/// Puts each vertex in its place: by its joints if it has any, and otherwise by its node.
class Placer {
public:
    Placer(const Eigen::Affine3d& to_file, const std::vector<Eigen::Affine3d>& joints,
           Primitive& primitive)
        : to_file_(to_file), joints_(joints) {
        for (int set = 0; !joints.empty(); ++set) {
            Values indices = primitive.attribute("JOINTS_" + std::to_string(set), 4);
            Values weights = primitive.attribute("WEIGHTS_" + std::to_string(set), 4);
            if (indices.size() == 0 || weights.size() == 0) {
                break;
            }
            sets_.emplace_back(std::move(indices), std::move(weights));
        }
    }

    bool is_skinned() const { return !sets_.empty(); }

    Eigen::Affine3d at(Eigen::Index vertex) const {
        Eigen::Matrix4d sum = Eigen::Matrix4d::Zero();
        for (const auto& [indices, weights] : sets_) {
            for (int i = 0; i < 4; ++i) {
                const double joint = indices(i, vertex);
                if (weights(i, vertex) > 0 &&
                    !(joint >= 0 && joint < static_cast<double>(joints_.size()))) {
                    throw ReadError("a vertex uses a joint that its skin does not have");
                }
                if (weights(i, vertex) > 0) {
                    sum += weights(i, vertex) * joints_[static_cast<std::size_t>(joint)].matrix();
                }
            }
        }
        return sum(3, 3) > 0 ? Eigen::Affine3d(sum / sum(3, 3)) : to_file_;
    }

private:
    const Eigen::Affine3d& to_file_;
    const std::vector<Eigen::Affine3d>& joints_;
    std::vector<std::pair<Values, Values>> sets_;
};

class Reader {
public:
    Reader(File& file, Report& report)
        : file_(file), report_(report), nodes_(file), materials_(file, report) {
        for (RawMesh* raw : {&raw_, &cloud_}) {
            raw->is_gltf = raw->normals.per_point = raw->colors.per_point =
                raw->tex_coords.per_point = true;
        }
    }

    RawMesh read() {
        const std::vector<Instance> instances = nodes_.instances();
        check_size(instances);
        placed_.clear();
        for (const Instance& instance : instances) {
            add(instance);
            report_.progress(reading_share * static_cast<double>(&instance - instances.data()) /
                             static_cast<double>(instances.size()));
        }
        raw_.set_smoothing_group(0, flat_group);
        if (raw_.triangle_count() == 0 && !cloud_.points.empty()) {
            if (raw_.line_count > 0) {
                report_.warn("its lines are skipped; only its points are drawn");
            }
            return std::move(cloud_);
        }
        if (!cloud_.points.empty()) {
            raw_.clouds.push_back(std::move(cloud_));
        }
        return std::move(raw_);
    }

private:
    struct Vertices {
        int first;
        Eigen::Index count;
        bool is_mirrored = false;
        bool has_tex_coords = false;
        bool has_alphas = false;
    };

    std::size_t count_of(const Json& accessor) const {
        return file_["accessors"].at(accessor)["count"].whole();
    }

    /// Whether the primitive uses a small part of positions that were placed before. Many meshes
    /// can share one list, and must not each bring all of it.
    bool takes_a_part(const Json& source) {
        const Json positions = file_["accessors"].at(source["attributes"]["POSITION"]);
        const bool is_new =
            placed_.emplace(positions["bufferView"].number(-1), positions["byteOffset"].number(0))
                .second;
        return !is_new && source["indices"] &&
               4 * count_of(source["indices"]) < positions["count"].whole();
    }

    /// Instances multiply a small file, so they are counted before any is expanded.
    void check_size(const std::vector<Instance>& instances) {
        std::size_t triangles = 0;
        std::size_t points = 0;
        std::size_t cloud = 0;
        for (const Instance& instance : instances) {
            std::set<std::size_t> counted_lists;
            for (const Json& source : instance.mesh["primitives"].items()) {
                RawMesh::check_triangle_count(++triangles);
                if (!is_surface(source)) {
                    RawMesh::check_point_count(
                        cloud += is_cloud(source) ? count_of(source["attributes"]["POSITION"]) : 0);
                    continue;
                }
                const Json positions = source["attributes"]["POSITION"];
                const std::size_t corners =
                    count_of(source["indices"] ? source["indices"] : positions);
                triangles +=
                    std::max<std::size_t>(
                        source["mode"].whole(Triangles) == Triangles ? corners / 3 : corners, 1) -
                    1;
                points += takes_a_part(source)                             ? corners
                          : counted_lists.insert(positions.whole()).second ? count_of(positions)
                                                                           : 0;
                RawMesh::check_triangle_count(triangles);
                RawMesh::check_point_count(points);
            }
        }
    }

    /// Primitives of a mesh often share their vertices, and differ in their indices and material.
    std::string vertices_key(const Json& source, const std::string& tex_coords) const {
        std::string key = materials_.counts_alpha(source["material"]) ? "alpha" : "";
        for (const std::string& name :
             {tex_coords, {"POSITION"}, {"NORMAL"}, {"COLOR_0"}, {"JOINTS_0"}, {"WEIGHTS_0"}}) {
            key += " " + std::to_string(source["attributes"][name].number(-1));
        }
        for (const Json& target : source["targets"].items()) {
            key += " " + std::to_string(target["POSITION"].number(-1));
        }
        return key + " " +
               std::to_string(
                   source.extension("KHR_draco_mesh_compression")["bufferView"].number(-1));
    }

    const std::vector<Eigen::Affine3d>& joints_of(const Json& skin) {
        const auto [place, is_new] = skins_.try_emplace(skin.whole(SIZE_MAX));
        if (is_new && skin) {
            place->second = nodes_.joints_of(file_["skins"].at(skin));
        }
        return place->second;
    }

    void add(const Instance& instance) {
        std::map<std::string, Vertices> added;
        for (const Json& source : instance.mesh["primitives"].items()) {
            if (!is_surface(source) && !is_cloud(source)) {
                raw_.line_count += source["mode"].whole(Points) != Points ? 1 : 0;
                continue;
            }
            Primitive primitive(
                file_, source,
                instance.node["weights"] ? instance.node["weights"] : instance.mesh["weights"]);
            const std::string tex_coords = materials_.tex_coords_of(source["material"]);
            if (is_cloud(source)) {
                add_cloud(instance, source, primitive);
                continue;
            }
            const std::string key = vertices_key(source, tex_coords);
            std::vector<int> corners = primitive.corners();
            const bool is_part = takes_a_part(source) && added.count(key) == 0;
            if (is_part && corners.empty()) {
                continue;
            }
            if (is_part) {
                primitive.keep_only(corners);
            }
            const Vertices vertices = added.count(key) != 0
                                          ? added.at(key)
                                          : add_vertices(instance, source, primitive, tex_coords);
            if (!is_part) {
                added.emplace(key, vertices);
            }
            add_faces(corners, vertices,
                      materials_.use(source["material"], vertices.has_tex_coords,
                                     vertices.has_alphas, raw_),
                      materials_.is_double_sided(source["material"]));
        }
    }

    /// Points have no materials, so the base colour goes into their own colours.
    void add_cloud(const Instance& instance, const Json& source, Primitive& primitive) {
        if (source["indices"]) {
            std::vector<int> shown = primitive.corners();
            if (shown.empty()) {
                return;
            }
            primitive.keep_only(shown);
        }
        const Eigen::Vector3f base = materials_.base_color(source["material"]);
        std::swap(raw_, cloud_);
        const std::size_t first = add_vertices(instance, source, primitive, "").first;
        if (!base.isOnes()) {
            std::vector<Eigen::Vector3f>& colors = raw_.colors.values;
            colors.resize(raw_.points.size(), Eigen::Vector3f::Constant(255));
            for (std::size_t i = first; i < colors.size(); ++i) {
                colors[i] = 255 * (colors[i] / 255)
                                      .unaryExpr(&srgb_to_linear)
                                      .cwiseProduct(base)
                                      .unaryExpr(&linear_to_srgb);
            }
        }
        std::swap(raw_, cloud_);
    }

    Vertices add_vertices(const Instance& instance, const Json& source, Primitive& primitive,
                          const std::string& tex_coords) {
        // The geometry is sound without these.
        const auto optional = [&](const std::string& name, int least_rows) -> Values {
            try {
                return primitive.attribute(name, least_rows);
            } catch (const ReadError& error) {
                report_.warn("a mesh's " + name + " is ignored: " + error.what());
                return {};
            }
        };
        const Values positions = primitive.attribute("POSITION", 3);
        Vertices vertices =
            add_points(positions, optional("NORMAL", 3),
                       Placer(instance.to_file, joints_of(instance.node["skin"]), primitive));
        add_tex_coords(optional(tex_coords, 2), vertices);
        add_colors(optional("COLOR_0", 3), materials_.counts_alpha(source["material"]), vertices);
        return vertices;
    }

    Vertices add_points(const Values& positions, const Values& normals, const Placer& placer) {
        RawMesh::check_point_count(raw_.points.size() + positions.cols());
        Vertices vertices{static_cast<int>(raw_.points.size()), positions.cols()};
        if (normals.size() > 0) {
            raw_.normals.values.resize(vertices.first, Eigen::Vector3f::Zero());
        }
        Eigen::Affine3d to_file;
        Eigen::Matrix3d for_normals;
        for (Eigen::Index i = 0; i < vertices.count; ++i) {
            if (i == 0 || placer.is_skinned()) {
                to_file = placer.at(i);
                for_normals = to_file.linear().inverse().transpose();
                vertices.is_mirrored = to_file.linear().determinant() < 0;
            }
            raw_.add_point(to_file * Eigen::Vector3d(positions.col(i).head<3>()),
                           raw_.points.size());
            if (normals.size() > 0) {
                raw_.normals.add(
                    (for_normals * normals.col(i).head<3>()).normalized().unaryExpr(&narrow));
            }
        }
        return vertices;
    }

    void add_tex_coords(const Values& uvs, Vertices& vertices) {
        vertices.has_tex_coords = uvs.size() > 0;
        for (Eigen::Index i = 0; i < vertices.count && uvs.size() > 0; ++i) {
            raw_.tex_coords.values.resize(vertices.first + i, Eigen::Vector2f::Zero());
            raw_.tex_coords.add({narrow(uvs(0, i)), narrow(1 - uvs(1, i))});
        }
    }

    void add_colors(const Values& colors, bool counts_alpha, Vertices& vertices) {
        vertices.has_alphas =
            counts_alpha && colors.rows() > 3 && (colors.row(3).array() < 1).any();
        for (Eigen::Index i = 0; i < vertices.count && colors.size() > 0; ++i) {
            raw_.colors.values.resize(vertices.first + i, Eigen::Vector3f::Constant(255));
            raw_.colors.add(255 *
                            colors.col(i).head<3>().unaryExpr(&narrow).unaryExpr(&linear_to_srgb));
            if (vertices.has_alphas) {
                raw_.opacities.resize(vertices.first + i, 1);
                raw_.opacities.push_back(
                    colors(3, i) < 1 ? static_cast<float>(std::max(colors(3, i), 0.0)) : 1);
            }
        }
    }

    void add_faces(const std::vector<int>& corners, const Vertices& vertices, int material,
                   bool is_double_sided) {
        const std::size_t first = raw_.triangle_count();
        std::vector<Corner> ring(3);
        for (std::size_t at = 0; at < corners.size(); at += 3) {
            for (std::size_t i = 0; i < 3; ++i) {
                ring[vertices.is_mirrored ? 2 - i : i].point = vertices.first + corners[at + i];
            }
            raw_.add_face(ring, material);
        }
        if (!is_double_sided) {
            raw_.one_sided.resize(first, false);
            raw_.one_sided.resize(raw_.triangle_count(), true);
        }
    }

    File& file_;
    Report& report_;
    Nodes nodes_;
    Materials materials_;
    std::map<std::size_t, std::vector<Eigen::Affine3d>> skins_;
    std::set<std::pair<double, double>> placed_;  ///< Lists of positions, by view and offset.
    RawMesh raw_, cloud_;
};

}  // namespace
}  // namespace gltf

RawMesh read_gltf(const std::filesystem::path& path, Report& report) {
    gltf::File file(path, report);
    if (!file.is_version_2()) {
        std::map<std::string, std::string> buffers;
        for (const gltf::Json& buffer : file["buffers"].members()) {
            // A binary file's own buffer has any URI.
            if (const std::string uri(buffer["uri"].text());
                !uri.empty() && !starts_with(uri, "data:") && buffer.key() != "binary_glTF") {
                buffers[uri] = file.read_buffer(uri);
            }
        }
        return read_gltf_1(path, std::move(buffers), report);
    }
    for (const gltf::Json& name : file["extensionsRequired"].items()) {
        gltf::check_required_extension(name.text(), report);
    }
    return gltf::Reader(file, report).read();
}

void report_files_of_gltf(const std::filesystem::path& path, Report& report) {
    // A binary file gives the length of its JSON at offset 12.
    Input input(path);
    const std::string_view header = input.peek(16);
    std::string text(input.peek(header.size() == 16 && starts_with(header, "glTF")
                                    ? 20 + unsigned_from(header.substr(12), ByteOrder::Little)
                                    : input.remaining()));
    text.erase(std::remove(text.begin(), text.end(), '\0'), text.end());  // As UTF-16 has them.
    gltf::report_uris(text, path.parent_path(), report);
}

}  // namespace rst::io
