// Checks a user's arrays, and builds a mesh of them as the readers do.
#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>

#include "mesh/mesh_arrays.hpp"
#include "mesh/raw_mesh.hpp"

namespace rst {
namespace {

void require_of_arrays(bool condition, const char* message) {
    if (!condition) {
        throw std::invalid_argument(message);
    }
}

void check_arrays(const MeshArrays& part) {
    const auto require = require_of_arrays;
    const auto fits = [&](const auto& values) {
        return values.empty() || values.size() == part.vertices.size();
    };
    require(fits(part.colors), "colors: give one for each vertex");
    require(part.opacities.empty() ||
                part.opacities.size() == part.colors.size() + part.face_colors.size(),
            "opacities: give one for each colour");
    require(part.face_materials.empty() ||
                (part.face_materials.size() == part.faces.size() &&
                 std::all_of(part.face_materials.begin(), part.face_materials.end(),
                             [&](int index) {
                                 return static_cast<std::size_t>(index) < part.materials.size();
                             })),
            "face_materials: give the index of a material for each face");
    require(fits(part.tex_coords), "tex_coords: give one for each vertex");
    require(fits(part.normals), "normals: give one for each vertex");
    require(part.face_colors.empty() ||
                (part.face_colors.size() == part.faces.size() && part.colors.empty()),
            "face_colors: give one for each face, and no other colours");
    for (const Eigen::Vector3f& color : part.colors.empty() ? part.face_colors : part.colors) {
        require((color.array() >= 0 && color.array() <= 255).all(),
                "colors: they run from 0 to 255");
    }
    for (const Eigen::Vector2f& uv : part.tex_coords) {
        require(uv.allFinite(), "tex_coords: a value is not finite");
    }
    for (const Eigen::Vector3i& face : part.faces) {
        for (int corner = 0; corner < 3; ++corner) {
            if (face[corner] < 0 ||
                static_cast<std::size_t>(face[corner]) >= part.vertices.size()) {
                throw std::invalid_argument("faces: the index " + std::to_string(face[corner]) +
                                            " is out of range: there are " +
                                            std::to_string(part.vertices.size()) +
                                            " vertices, counted from 0");
            }
            require(part.vertices[face[corner]].unaryExpr(&narrow).allFinite(),
                    "vertices: a value is not finite");
        }
    }
}

void append_arrays(const MeshArrays& part, RawMesh& raw) {
    const std::size_t first_point = raw.points.size();
    const std::size_t first_triangle = raw.triangle_count();
    const auto append = [&](auto& all, const auto& own, const auto& otherwise) {
        if (!own.empty()) {
            all.resize(first_point, otherwise);
            all.insert(all.end(), own.begin(), own.end());
        }
    };
    append(raw.points, part.vertices, Eigen::Vector3d::Zero());
    append(raw.colors.values, part.colors, Eigen::Vector3f::Constant(255));
    append(raw.normals.values, part.normals, Eigen::Vector3f::Zero());
    append(raw.tex_coords.values, part.tex_coords, Eigen::Vector2f::Zero());
    if (!part.colors.empty()) {
        append(raw.opacities, part.opacities, 1.0F);
    }
    for (const Eigen::Vector3i& face : part.faces) {
        for (int corner = 0; corner < 3; ++corner) {
            raw.point_of_corner.push_back(static_cast<int>(first_point) + face[corner]);
        }
    }
    const auto first_material = static_cast<int>(raw.materials.size());
    for (std::size_t i = 0; i < part.faces.size(); ++i) {
        const int own = part.face_materials.empty() ? 0 : part.face_materials[i];
        const int material = part.materials.empty() ? none : first_material + own;
        if (i == 0 || raw.parts.back().material != material) {
            raw.parts.push_back({first_triangle + i, 0, material});
        }
        ++raw.parts.back().triangle_count;
    }
    for (const Material& material : part.materials) {
        RawMaterial& added = raw.materials.emplace_back();
        added.material = material;
        added.may_be_mapped = !part.tex_coords.empty();
    }
    raw.is_gltf |= part.is_gltf;
    raw.set_smoothing_group(first_triangle, part.is_flat ? flat_group : none);
    if (!part.one_sided.empty()) {
        raw.one_sided.resize(first_triangle, false);
        raw.one_sided.insert(raw.one_sided.end(), part.one_sided.begin(), part.one_sided.end());
    }
}

/// They follow those of all the points.
void append_face_colors(const MeshArrays& part, std::size_t first_triangle, RawMesh& raw) {
    for (std::size_t i = 0; i < part.face_colors.size(); ++i) {
        raw.colors.values.resize(std::max(raw.colors.values.size(), raw.points.size()),
                                 Eigen::Vector3f::Constant(255));
        const int color = raw.colors.add(part.face_colors[i]);
        if (!part.opacities.empty()) {
            raw.opacities.resize(color, 1);
            raw.opacities.push_back(part.opacities[i]);
        }
        for (std::size_t corner = 0; corner < 3; ++corner) {
            raw.colors.set_index(3 * (first_triangle + i) + corner, color);
        }
    }
}

}  // namespace

Mesh join_arrays(const std::vector<MeshArrays>& parts) {
    std::size_t triangles = 0;
    std::size_t points = 0;
    for (const MeshArrays& part : parts) {
        triangles += part.faces.size();
        points += part.vertices.size();
    }
    require_of_arrays(triangles <= max_triangles,
                      "faces: there are more than the limit of 100 million");
    require_of_arrays(std::any_of(parts.begin(), parts.end(),
                                  [](const MeshArrays& part) {
                                      return !part.faces.empty() ||
                                             std::any_of(
                                                 part.vertices.begin(), part.vertices.end(),
                                                 [](const Eigen::Vector3d& point) {
                                                     return point.unaryExpr(&narrow).allFinite();
                                                 });
                                  }),
                      "vertices: there must be one that is finite");
    require_of_arrays(points <= max_points,
                      "vertices: there are more than the limit of 300 million");
    RawMesh raw;
    raw.colors.per_point = raw.normals.per_point = raw.tex_coords.per_point = true;
    RawMesh cloud = raw;
    raw.point_of_corner.reserve(3 * triangles);
    for (const MeshArrays& part : parts) {
        check_arrays(part);
        append_arrays(part, triangles > 0 && part.faces.empty() ? cloud : raw);
    }
    if (!cloud.points.empty()) {
        raw.clouds.push_back(std::move(cloud));
    }
    std::size_t first_triangle = 0;
    for (const MeshArrays& part : parts) {
        append_face_colors(part, first_triangle, raw);
        first_triangle += part.faces.size();
    }
    Report report;
    return build_mesh(std::move(raw), report);
}

Mesh make_mesh(std::vector<Eigen::Vector3d> vertices, const std::vector<Eigen::Vector3i>& faces,
               std::vector<Eigen::Vector3f> colors, std::vector<Eigen::Vector2f> tex_coords,
               std::vector<Eigen::Vector3f> face_colors) {
    std::vector<MeshArrays> parts(1);
    parts[0].vertices = std::move(vertices);
    parts[0].faces = faces;
    parts[0].colors = std::move(colors);
    parts[0].face_colors = std::move(face_colors);
    parts[0].tex_coords = std::move(tex_coords);
    return join_arrays(parts);
}

}  // namespace rst
