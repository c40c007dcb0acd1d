// Turns a mesh's parts and materials into buffers and surfaces.
#include "scene/mesh_buffers.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "base/srgb.hpp"
#include "base/thread_pool.hpp"
#include "mesh/winding.hpp"

namespace rst {
namespace {

// A part, and the mesh's triangles in it unless they are those that it says.
using Group = std::pair<MeshPart, std::vector<int>>;

std::vector<Group> groups_of(const Mesh& mesh, bool may_join) {
    if (mesh.parts.empty()) {
        return {{{0, mesh.triangles.size(), -1}, {}}};
    }
    const bool joins =
        may_join && mesh.parts.size() > 1000 && mesh.triangles.size() < 256 * mesh.parts.size();
    std::vector<Group> groups;
    std::map<std::pair<int, ColorSource>, std::size_t> places;
    for (const MeshPart& part : mesh.parts) {
        if (!joins) {
            groups.emplace_back(part, std::vector<int>());
            continue;
        }
        const auto [place, is_new] =
            places.try_emplace({part.material, part.color_source}, groups.size());
        if (is_new) {
            groups.emplace_back(part, std::vector<int>());
        }
        for (std::size_t i = 0; i < part.triangle_count; ++i) {
            groups[place->second].second.push_back(static_cast<int>(part.first_triangle + i));
        }
    }
    return groups;
}

ind_buf_id load_group(BufferStore& target, const Mesh& mesh, const Group& group, bool is_numbered) {
    const TriangleNumbers numbers{static_cast<int>(group.first.first_triangle), group.second};
    std::vector<Eigen::Vector3i> triangles(
        std::max(group.second.size(), group.first.triangle_count));
    const auto in_mesh = [&](std::size_t i) -> std::size_t { return numbers[static_cast<int>(i)]; };
    std::vector<char> reversed(triangles.size());
    constexpr std::size_t step = 1 << 14;
    platform::ThreadPool::of(0).run(
        static_cast<int>(triangles.size() / step + 1), [&](int job, int /*worker*/) {
            for (std::size_t i = job * step; i < std::min((job + 1) * step, triangles.size());
                 ++i) {
                triangles[i] = mesh.triangles.at(in_mesh(i));
                reversed[i] = is_reversed(mesh, in_mesh(i)) ? 1 : 0;
            }
        });
    std::vector<bool> one_sided(mesh.one_sided.empty() ? 0 : triangles.size());
    for (std::size_t i = 0; i < one_sided.size(); ++i) {
        one_sided[i] = mesh.one_sided.at(in_mesh(i));
    }
    return target.load_indices(std::move(triangles), {reversed.begin(), reversed.end()},
                               std::move(one_sided), is_numbered ? numbers : TriangleNumbers());
}

Eigen::Vector3f to_linear(const Eigen::Vector3f& color) {
    return 255 * (color / 255).unaryExpr(&srgb_to_linear);
}

// Loads what materials share once, however many use it in the same way.
class Materials {
public:
    Materials(BufferStore& target, const Mesh& mesh) : target_(target), mesh_(mesh) {}

    void apply(const Material& material, ColorSource source, Surface& surface) {
        surface.color =
            source == ColorSource::Vertices ? Eigen::Vector3f(255, 255, 255) : material.color;
        if (source == ColorSource::Material) {
            surface.colors.reset();
        }
        if (surface.has_linear_colors) {
            surface.color = to_linear(surface.color);
        }
        if (material.unlit && surface.shading == Shading::Lit) {
            surface.shading = Shading::Unlit;
        }
        TextureOptions options{material.wrap_u, material.wrap_v,  material.alpha_cutoff,
                               material.blends, material.nearest, material.mipmaps};
        surface.texture = texture(material.texture, options);
        options.alpha_cutoff = 0;
        options.blends = false;
        surface.emission = material.emission;
        surface.emission_texture = texture(material.emission_texture, options);
        surface.opacity = material.opacity;
        if (material.blends) {
            surface.opacity_cutoff = material.alpha_cutoff;
            surface.opacities = opacities();
        }
    }

private:
    std::optional<tex_buf_id> texture(const cv::Mat& picture, const TextureOptions& options) {
        if (picture.empty()) {
            return std::nullopt;
        }
        const auto [entry, is_new] = textures_.try_emplace(
            Key{picture.data, options.wrap_u, options.wrap_v, options.alpha_cutoff, options.blends,
                options.nearest, options.mipmaps});
        if (is_new) {
            entry->second = target_.load_texture(picture, options);
        }
        return entry->second;
    }

    std::optional<col_buf_id> opacities() {
        if (!opacities_ && !mesh_.opacities.empty()) {
            std::vector<Eigen::Vector3f> greys;
            greys.reserve(mesh_.opacities.size());
            for (const float opacity : mesh_.opacities) {
                greys.emplace_back(Eigen::Vector3f::Constant(255 * opacity));
            }
            opacities_ = target_.load_colors(greys);
        }
        return opacities_;
    }

    using Key = std::tuple<const void*, Wrap, Wrap, float, bool, bool, bool>;
    BufferStore& target_;
    const Mesh& mesh_;
    std::map<Key, tex_buf_id> textures_;
    std::optional<col_buf_id> opacities_;
};

MeshBuffers load_groups(BufferStore& target, const Mesh& mesh, Shading shading, bool may_join) {
    if (mesh.triangles.empty() && !mesh.positions.empty()) {
        throw std::invalid_argument("a point cloud is drawn by rst::Scene");
    }
    if (shading != Shading::Unlit && mesh.normals.empty()) {
        throw std::invalid_argument(
            "this shading needs normals: fill Mesh::normals, or pass Shading::Unlit");
    }
    MeshBuffers buffers{target.load_positions(mesh.positions), {}, {}};
    Surface plain;
    plain.shading = shading;
    if (!mesh.normals.empty()) {
        plain.normals = target.load_normals(mesh.normals);
    }
    if (!mesh.tex_coords.empty()) {
        plain.tex_coords = target.load_tex_coords(mesh.tex_coords);
    }
    if (!mesh.colors.empty()) {
        std::vector<Eigen::Vector3f> colors = mesh.colors;
        plain.has_linear_colors = mesh.mixes_linear_colors;
        if (plain.has_linear_colors) {
            std::transform(colors.begin(), colors.end(), colors.begin(), to_linear);
        }
        plain.colors = buffers.colors = target.load_colors(colors);
    } else {
        plain.color = {200, 200, 200};
    }

    Materials materials(target, mesh);
    for (const Group& group : groups_of(mesh, may_join)) {
        const MeshPart& part = group.first;
        MeshBuffers::Part& added = buffers.parts.emplace_back();
        added.indices = load_group(target, mesh, group, may_join);
        added.surface = plain;
        added.material = part.material;
        if (part.material >= 0) {
            materials.apply(mesh.materials.at(part.material), part.color_source, added.surface);
        }
    }
    return buffers;
}

}  // namespace

MeshBuffers load_buffers(BufferStore& target, const Mesh& mesh, Shading shading) {
    return load_groups(target, mesh, shading, false);
}

MeshBuffers load_by_material(BufferStore& target, const Mesh& mesh) {
    return load_groups(target, mesh, Shading::Lit, true);
}

void unload(BufferStore& target, const MeshBuffers& mesh) {
    std::set<int> freed;  // No two buffers have one id, whatever their kinds.
    const auto once = [&](const auto& handle) {
        if (handle) {
            if (const auto [id] = *handle; freed.insert(id).second) {
                target.unload(*handle);
            }
        }
    };
    target.unload(mesh.positions);
    once(mesh.colors);
    for (const MeshBuffers::Part& part : mesh.parts) {
        const Surface& surface = part.surface;
        target.unload(part.indices);
        once(surface.opacities);
        once(surface.normals);
        once(surface.tex_coords);
        once(surface.texture);
        once(surface.emission_texture);
    }
}

void draw(rasterizer& target, const MeshBuffers& mesh, Primitive primitive) {
    for (const MeshBuffers::Part& part : mesh.parts) {
        Surface surface = part.surface;
        if (primitive == Primitive::Line) {
            surface.colors.reset();  // A wireframe has one colour.
        }
        target.draw(mesh.positions, part.indices, surface, primitive);
    }
}

}  // namespace rst
