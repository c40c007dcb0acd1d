// Measurements of a mesh.
#include "scene/mesh.hpp"

namespace rst {

Eigen::AlignedBox3d bounds(const Mesh& mesh) {
    Eigen::AlignedBox3d box;
    for (const Eigen::Vector3i& triangle : mesh.triangles) {
        for (int corner = 0; corner < 3; ++corner) {
            box.extend(mesh.origin + mesh.positions[triangle[corner]].cast<double>());
        }
    }
    return box;
}

double surface_area(const Mesh& mesh) {
    double area = 0;
    for (const Eigen::Vector3i& triangle : mesh.triangles) {
        const Eigen::Vector3d a = mesh.positions[triangle[0]].cast<double>();
        const Eigen::Vector3d b = mesh.positions[triangle[1]].cast<double>();
        const Eigen::Vector3d c = mesh.positions[triangle[2]].cast<double>();
        area += (b - a).cross(c - a).norm() / 2;
    }
    return area;
}

}  // namespace rst
