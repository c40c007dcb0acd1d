// Checks the promises that load_mesh makes of every mesh.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>

#include "mesh/mesh.hpp"

namespace rst::test {

template <typename Values, typename Test>
bool all(const Values& values, const Test& test) {
    return std::all_of(values.data(), values.data() + values.size(), test);
}

inline bool parts_cover_triangles(const Mesh& mesh) {
    std::size_t next = 0;
    for (const MeshPart& part : mesh.parts) {
        if (part.first_triangle != next || part.material < -1 ||
            part.material >= static_cast<int>(mesh.materials.size())) {
            return false;
        }
        next += part.triangle_count;
    }
    return next > 0 && next == mesh.triangles.size();
}

/// The first promise that `mesh` breaks; empty if it keeps them all.
inline std::string first_fault(const Mesh& mesh) {
    const std::size_t count = mesh.positions.size();
    const auto is_finite = [](const auto& vector) { return vector.allFinite(); };
    const auto is_unit = [](const Eigen::Vector3f& v) { return std::abs(v.norm() - 1) < 1e-4F; };
    const auto is_color = [](const Eigen::Vector3f& color) {
        return color.allFinite() && color.minCoeff() >= 0 && color.maxCoeff() <= 255;
    };
    const auto is_in_range = [&](const Eigen::Vector3i& triangle) {
        return triangle.minCoeff() >= 0 && triangle.maxCoeff() < static_cast<int>(count);
    };
    const auto is_drawable = [&](const Material& material) {
        return is_color(material.color) &&
               (material.texture.empty() ||
                (material.texture.type() == CV_8UC4 && !mesh.tex_coords.empty()));
    };
    if (mesh.normals.size() != count || (!mesh.colors.empty() && mesh.colors.size() != count) ||
        (!mesh.tex_coords.empty() && mesh.tex_coords.size() != count)) {
        return "the vertex arrays differ in length";
    }
    if (!mesh.origin.allFinite() || !all(mesh.positions, is_finite) ||
        !all(mesh.tex_coords, is_finite)) {
        return "a value is not finite";
    }
    if (!all(mesh.normals, is_unit)) {
        return "a normal is not of unit length";
    }
    if (!all(mesh.colors, is_color) || !all(mesh.materials, is_drawable)) {
        return "a colour or a material cannot be drawn";
    }
    const auto is_share = [](float value) { return value >= 0 && value <= 1; };
    if (!all(mesh.opacities, is_share) || mesh.file_vertices.size() != count ||
        !all(mesh.materials, [&](const Material& own) {
            return is_share(own.opacity) && is_share(own.alpha_cutoff) && is_color(own.emission);
        })) {
        return "an opacity, an emission or the file's vertices are wrong";
    }
    if (!all(mesh.triangles, is_in_range)) {
        return "an index is out of range";
    }
    return parts_cover_triangles(mesh) ? "" : "the parts do not cover the triangles";
}

}  // namespace rst::test
