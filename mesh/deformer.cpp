// Moves a mesh's vertices. Normals stay smooth across the seams of a texture, and split where they
// were split.
#include "mesh/deformer.hpp"

#include <stdexcept>
#include <string>

#include "mesh/bounds.hpp"
#include "mesh/winding.hpp"

namespace rst {

Deformer::Deformer(const Mesh& mesh)
    : mesh_(mesh), firsts_(mesh.positions.size()), triangles_(mesh.triangles) {
    // A vertex's positions follow each other. Looking only so far back keeps the time linear.
    constexpr int most_compared = 32;
    for (int i = 0; i < static_cast<int>(firsts_.size()); ++i) {
        firsts_[i] = i;
        for (int j = i - 1;
             j >= 0 && j >= i - most_compared && file_vertex_of(mesh, j) == file_vertex_of(mesh, i);
             --j) {
            firsts_[i] = mesh.normals.empty() || mesh.normals[j] == mesh.normals[i] ? firsts_[j]
                                                                                    : firsts_[i];
        }
    }
    for (std::size_t i = 0; i < triangles_.size(); ++i) {
        triangles_[i] = triangles_[i].unaryExpr([&](int position) { return firsts_.at(position); });
        if (is_reversed(mesh, i)) {
            std::swap(triangles_[i][1], triangles_[i][2]);
        }
    }
}

Deformer::Shape Deformer::shape(const std::vector<Eigen::Vector3d>& vertices) const {
    if (vertices.size() != file_vertex_count(mesh_)) {
        throw std::invalid_argument("vertices: there are " + std::to_string(vertices.size()) +
                                    ", but the mesh has " +
                                    std::to_string(file_vertex_count(mesh_)));
    }
    const auto count = static_cast<int>(firsts_.size());
    Eigen::AlignedBox3d box;
    for (int i = 0; i < count; ++i) {
        const Eigen::Vector3d& vertex = vertices.at(file_vertex_of(mesh_, i));
        if (!(vertex.array().abs() < 1e38).all()) {
            throw std::invalid_argument(
                "vertices: number " + std::to_string(file_vertex_of(mesh_, i)) + " is not finite");
        }
        box.extend(vertex);
    }
    Shape result{origin_for(box), std::vector<Eigen::Vector3f>(count), {}, box, vertices};
    for (int i = 0; i < count; ++i) {
        result.positions[i] = (vertices[file_vertex_of(mesh_, i)] - result.origin).cast<float>();
    }
    result.normals = vertex_normals(result.positions, triangles_);
    for (int i = 0; i < count; ++i) {
        result.normals[i] = result.normals[firsts_[i]];
    }
    return result;
}

}  // namespace rst
