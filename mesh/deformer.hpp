// New positions and normals for a mesh, from new places for its file's vertices.
#pragma once

#include <vector>

#include "mesh/mesh.hpp"

namespace rst {

class Deformer {
public:
    // The mesh must outlive it.
    explicit Deformer(const Mesh& mesh);

    struct Shape {
        Eigen::Vector3d origin;  // As Mesh::origin.
        std::vector<Eigen::Vector3f> positions, normals;
        Eigen::AlignedBox3d box;
        std::vector<Eigen::Vector3d> vertices;  // As they were given.
    };
    Shape shape(const std::vector<Eigen::Vector3d>& vertices) const;

private:
    const Mesh& mesh_;
    // Positions that are one vertex of the file and have one normal are smoothed as one: the first.
    std::vector<int> firsts_;
    std::vector<Eigen::Vector3i> triangles_;  // Of those firsts, with their fronts anticlockwise.
};

inline std::size_t file_vertex_count(const Mesh& mesh) {
    return mesh.file_vertices.empty() ? mesh.positions.size() : mesh.file_vertex_count;
}

inline int file_vertex_of(const Mesh& mesh, int position) {
    return mesh.file_vertices.empty() ? position : mesh.file_vertices.at(position);
}

}  // namespace rst
