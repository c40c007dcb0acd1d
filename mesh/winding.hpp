// Which side of a mesh's triangle is its front.
#pragma once

#include "mesh/mesh.hpp"

namespace rst {

// Lighting tells a triangle's sides apart by its winding. Where a file's normals say otherwise,
// they are what its author looked at, so the winding gives way, unless it decides what is drawn.
inline bool is_reversed(const Mesh& mesh, std::size_t triangle) {
    if (mesh.normals.empty() || (!mesh.one_sided.empty() && mesh.one_sided.at(triangle))) {
        return false;
    }
    const auto at = [&](const std::vector<Eigen::Vector3f>& values, int corner) -> Eigen::Vector3d {
        return values.at(mesh.triangles.at(triangle)[corner]).cast<double>();
    };
    const Eigen::Vector3d first = at(mesh.positions, 0);
    const Eigen::Vector3d face =
        (at(mesh.positions, 1) - first).cross(at(mesh.positions, 2) - first);
    return face.dot(at(mesh.normals, 0) + at(mesh.normals, 1) + at(mesh.normals, 2)) < 0;
}

}  // namespace rst
