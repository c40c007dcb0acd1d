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
};

// The sphere about the middle of the points' box. `for_each_point` passes each of them to the
// function that it is given. The radius is never zero.
template <class ForEach>
Sphere sphere_round(const ForEach& for_each_point) {
    Eigen::AlignedBox3d box;
    for_each_point([&](const Eigen::Vector3d& point) { box.extend(point); });
    const Eigen::Vector3d center = box.center();
    double squared = 0;
    for_each_point([&](const Eigen::Vector3d& point) {
        squared = std::max(squared, (point - center).squaredNorm());
    });
    return {center, squared > 0 ? std::sqrt(squared) : 1};
}

// In the file's coordinates.
Sphere bounding_sphere(const Mesh& mesh);

// Mesh::origin for a model in this box. At 16 of its sizes from zero, floats have lost four bits.
inline Eigen::Vector3d origin_for(const Eigen::AlignedBox3d& box) {
    return box.center().cwiseAbs().maxCoeff() > 16 * box.sizes().maxCoeff()
               ? Eigen::Vector3d(box.center())
               : Eigen::Vector3d::Zero();
}

}  // namespace rst
