// Settles what a file's materials leave open: whether a texture has coordinates, whether the
// material or the vertices give the colour, and whether an opacity is meant.
#include "mesh/raw_mesh.hpp"

#include "base/text.hpp"

namespace rst {
namespace {

bool has_texture(const Material& material) {
    return !material.texture.empty() || !material.emission_texture.empty();
}

/// Calls `visit(corner, tex_coord)` for each corner of `part` that has texture coordinates.
template <typename Visit>
void for_each_tex_coord(const RawMesh& raw, const MeshPart& part, const Visit& visit) {
    const std::size_t end = 3 * (part.first_triangle + part.triangle_count);
    for (std::size_t corner = 3 * part.first_triangle; corner < end; ++corner) {
        if (const Eigen::Vector2f* uv = raw.tex_coords.find(corner, raw.point_of_corner[corner])) {
            visit(corner, *uv);
        }
    }
}

/// Bakes each material's scale and offset into the texture coordinates, and drops the textures
/// that have no coordinates to go by.
void fit_textures(RawMesh& raw, Report& report) {
    std::vector<bool> is_mapped(raw.materials.size());
    for (const MeshPart& part : raw.parts) {
        if (part.material == none || !has_texture(raw.materials[part.material].material) ||
            !raw.materials[part.material].may_be_mapped) {
            continue;
        }
        const Eigen::Affine2f& transform = raw.materials[part.material].tex_coord_transform;
        const bool moves = transform.matrix() != Eigen::Matrix3f::Identity();
        for_each_tex_coord(raw, part, [&](std::size_t corner, const Eigen::Vector2f& uv) {
            is_mapped[part.material] = true;
            if (moves) {
                raw.tex_coords.set_index(corner, raw.tex_coords.add(transform * uv));
            }
        });
    }
    for (std::size_t i = 0; i < raw.materials.size(); ++i) {
        Material& material = raw.materials[i].material;
        if (!is_mapped[i] && has_texture(material)) {
            material.texture.release();
            if (!material.emission_texture.empty()) {
                material.emission.setZero();
                material.emission_texture.release();
            }
            report.warn("texture " + in_quotes(material.texture_name) +
                        " was found but is not drawn, as its faces have no texture coordinates;"
                        " export the model with UVs");
        }
    }
}

/// Exporters fill in plain white or black where a mesh has no colours.
bool has_real_colors(const RawMesh& raw, const MeshPart& part) {
    const std::size_t end = 3 * (part.first_triangle + part.triangle_count);
    for (std::size_t corner = 3 * part.first_triangle; corner < end; ++corner) {
        const Eigen::Vector3f* color = raw.colors.find(corner, raw.point_of_corner[corner]);
        if (color != nullptr && color->maxCoeff() > 0 && color->minCoeff() < 255) {
            return true;
        }
    }
    return false;
}

/// Where a file has two of texture, vertex colours and a material's colour, they mostly say the
/// same thing twice. The finest wins.
void choose_color_sources(RawMesh& raw) {
    for (MeshPart& part : raw.parts) {
        if (part.material != none && !raw.colors.values.empty()) {
            const bool is_textured = !raw.materials[part.material].material.texture.empty();
            part.color_source = !is_textured && has_real_colors(raw, part) ? ColorSource::Vertices
                                                                           : ColorSource::Material;
        }
    }
}

/// Some exporters write the transparency in its place. That shows as a model that is mostly
/// invisible, with no solid material.
void question_opacities(RawMesh& raw, Report& report) {
    for (RawMaterial& each : raw.materials) {
        float& opacity = each.material.opacity;
        opacity = opacity < 1 ? std::max(opacity, 0.0F) : 1;
    }
    std::size_t invisible = 0;
    bool has_solid = false;
    for (const MeshPart& part : raw.parts) {
        if (part.material != none) {
            const float opacity = raw.materials[part.material].material.opacity;
            has_solid |= opacity == 1;
            invisible += opacity == 0 ? part.triangle_count : 0;
        }
    }
    if (2 * invisible <= raw.triangle_count()) {
        return;
    }
    if (raw.is_gltf || has_solid) {
        report.warn("most of it is fully transparent, and so is not drawn");
        return;
    }
    // If all are 0, nothing else can be meant, and robots' Collada files often have it so.
    if (std::any_of(raw.materials.begin(), raw.materials.end(),
                    [](const RawMaterial& each) { return each.material.opacity > 0; })) {
        report.warn("most of it has an opacity of 0, so opacities are taken as transparencies");
    }
    for (RawMaterial& each : raw.materials) {
        each.material.opacity = 1 - each.material.opacity;
    }
}

/// Colours' alphas count only under a material that blends, so faces with no material get one.
/// Alphas that are all 0 are padding.
void blend_by_colors(RawMesh& raw) {
    const auto are_all = [&](float value) {
        return std::all_of(raw.opacities.begin(), raw.opacities.end(),
                           [&](float opacity) { return opacity == value; });
    };
    if (are_all(1) || (!raw.is_gltf && are_all(0))) {
        raw.opacities.clear();
    }
    if (raw.opacities.empty() ||
        std::none_of(raw.parts.begin(), raw.parts.end(),
                     [](const MeshPart& part) { return part.material == none; })) {
        return;
    }
    const auto added = static_cast<int>(raw.materials.size());
    for (MeshPart& part : raw.parts) {
        part.material = part.material == none ? added : part.material;
    }
    Material& material = raw.materials.emplace_back().material;
    material.name = "see-through colours";
    material.blends = true;
    material.alpha_cutoff = 0;
}

}  // namespace

void settle_materials(RawMesh& raw, Report& report) {
    fit_textures(raw, report);
    question_opacities(raw, report);
    if (!raw.is_gltf) {
        choose_color_sources(raw);
    }
    blend_by_colors(raw);
}

}  // namespace rst
