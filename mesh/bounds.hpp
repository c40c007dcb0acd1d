// Where a mesh lies: the positions that are drawn, and the sphere round them.
#pragma once

#include <Eigen/Geometry>
#include <algorithm>
#include <cmath>
#include <vector>

#include "mesh/mesh.hpp"

namespace rst {

// The indices of the positions that a triangle uses; or in a point cloud, of all. Throws
// std::out_of_range for a bad one.
std::vector<int> used_positions(const Mesh& mesh);

struct Sphere {
    Eigen::Vector3d center = Eigen::Vector3d::Zero();
    double radius = 1;
    std::size_t strays = 0;  // Points of clouds that it leaves out.
};

// A mesh or a cloud in its place. `positions` may be others than the mesh's own.
struct PlacedMesh {
    const Mesh* mesh;
    const std::vector<Eigen::Vector3f>* positions;
    Eigen::Affine3d to_world;
};

// The sphere about the middle of their box. The few points of a cloud that lie far from its bulk
// are left out. The radius is never zero.
Sphere sphere_round(const std::vector<PlacedMesh>& meshes);

// In the file's coordinates.
Sphere bounding_sphere(const Mesh& mesh);

// Mesh::origin for a model in this box. At 16 of its sizes from zero, floats have lost four bits.
inline Eigen::Vector3d origin_for(const Eigen::AlignedBox3d& box) {
    return box.center().cwiseAbs().maxCoeff() > 16 * box.sizes().maxCoeff()
               ? Eigen::Vector3d(box.center())
               : Eigen::Vector3d::Zero();
}

}  // namespace rst
