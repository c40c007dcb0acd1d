// A mesh from several sets of arrays, as Python hands them over.
#pragma once

#include <vector>

#include "mesh/mesh.hpp"

namespace rst {

/// As make_mesh() takes them. An attribute has one value a vertex, or none.
struct MeshArrays {
    std::vector<Eigen::Vector3d> vertices;
    std::vector<Eigen::Vector3i> faces;
    std::vector<Eigen::Vector3f> colors, face_colors, normals;
    std::vector<Eigen::Vector2f> tex_coords;
    std::vector<float> opacities;  ///< One for each of `colors` or `face_colors`, or none.
    std::vector<Material> materials;
    std::vector<int> face_materials;  ///< Indices into those. With none, all faces have the first.
    std::vector<bool> one_sided;      ///< One a face, or none.
    bool is_gltf = false;             ///< As in RawMesh.
    bool is_flat = false;
};

/// Throws std::invalid_argument, which names the array.
Mesh join_arrays(const std::vector<MeshArrays>& parts);

}  // namespace rst
