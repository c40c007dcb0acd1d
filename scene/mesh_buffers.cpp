// Turns a mesh's parts and materials into buffers and surfaces.
#include "scene/mesh_buffers.hpp"

#include <map>
#include <stdexcept>
#include <tuple>
#include <utility>

namespace rst {
namespace {

// Lighting tells a triangle's sides apart by its winding. Where a file's normals say otherwise,
// they are what its author looked at, so the winding gives way.
bool is_wound_against_normals(const Mesh& mesh, const Eigen::Vector3i& triangle) {
    if (mesh.normals.empty()) {
        return false;
    }
    const auto at = [&](const std::vector<Eigen::Vector3f>& values, int corner) -> Eigen::Vector3d {
        return values.at(triangle[corner]).cast<double>();
    };
    const Eigen::Vector3d first = at(mesh.positions, 0);
    const Eigen::Vector3d face =
        (at(mesh.positions, 1) - first).cross(at(mesh.positions, 2) - first);
    return face.dot(at(mesh.normals, 0) + at(mesh.normals, 1) + at(mesh.normals, 2)) < 0;
}

ind_buf_id load_part(rasterizer& target, const Mesh& mesh, const MeshPart& part) {
    std::vector<Eigen::Vector3i> triangles(part.triangle_count);
    std::vector<bool> reversed(part.triangle_count);
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        triangles[i] = mesh.triangles.at(part.first_triangle + i);
        reversed[i] = is_wound_against_normals(mesh, triangles[i]);
    }
    return target.load_indices(std::move(triangles), std::move(reversed));
}

// Loads a picture once, however many materials use it in the same way.
class TextureCache {
public:
    tex_buf_id load(rasterizer& target, const Material& material) {
        const Key key{material.texture.data, material.wrap_u, material.wrap_v,
                      material.alpha_cutoff};
        const auto [entry, is_new] = loaded_.try_emplace(key);
        if (is_new) {
            entry->second = target.load_texture(
                material.texture, {material.wrap_u, material.wrap_v, material.alpha_cutoff});
        }
        return entry->second;
    }

private:
    using Key = std::tuple<const void*, Wrap, Wrap, float>;
    std::map<Key, tex_buf_id> loaded_;
};

}  // namespace

MeshBuffers load_buffers(rasterizer& target, const Mesh& mesh, Shading shading) {
    if (shading != Shading::Unlit && mesh.normals.empty()) {
        throw std::invalid_argument(
            "this shading needs normals: fill Mesh::normals, or pass Shading::Unlit");
    }
    MeshBuffers buffers{target.load_positions(mesh.positions), {}};
    Surface plain;
    plain.shading = shading;
    if (!mesh.normals.empty()) {
        plain.normals = target.load_normals(mesh.normals);
    }
    if (!mesh.tex_coords.empty()) {
        plain.tex_coords = target.load_tex_coords(mesh.tex_coords);
    }
    if (mesh.colors.empty()) {
        plain.color = {200, 200, 200};
    } else {
        plain.colors = target.load_colors(mesh.colors);
    }

    TextureCache textures;
    const std::vector<MeshPart> whole{{0, mesh.triangles.size(), -1}};
    for (const MeshPart& part : mesh.parts.empty() ? whole : mesh.parts) {
        Surface surface = plain;
        if (part.material >= 0) {
            const Material& material = mesh.materials.at(part.material);
            surface.color = material.color;
            if (!material.texture.empty()) {
                surface.texture = textures.load(target, material);
            }
        }
        buffers.parts.push_back({load_part(target, mesh, part), surface});
    }
    return buffers;
}

void draw(rasterizer& target, const MeshBuffers& mesh) {
    for (const MeshBuffers::Part& part : mesh.parts) {
        target.draw(mesh.positions, part.indices, part.surface);
    }
}

}  // namespace rst
