// What can be worked out from a mesh.
#include "mesh/mesh.hpp"

#include <array>

#include "mesh/bounds.hpp"
#include "mesh/face_weight.hpp"

namespace rst {

std::vector<int> used_positions(const Mesh& mesh) {
    // Not chars, which could alias anything.
    std::vector<std::int16_t> is_used(mesh.positions.size(), mesh.triangles.empty() ? 1 : 0);
    for (const Eigen::Vector3i& triangle : mesh.triangles) {
        is_used.at(triangle[0]) = is_used.at(triangle[1]) = is_used.at(triangle[2]) = 1;
    }
    std::vector<int> used;
    used.reserve(is_used.size());
    for (int i = 0; i < static_cast<int>(is_used.size()); ++i) {
        if (is_used[i] != 0) {
            used.push_back(i);
        }
    }
    return used;
}

namespace {

// A stray is three times as far from the median as nine in ten points are. Returns how many there
// were.
std::size_t remove_strays(const std::vector<Eigen::Vector3f>& points, std::vector<int>& used) {
    const auto quantile = [&](double share, const auto& value_of) {
        std::vector<double> values;
        for (std::size_t i = 0; i < points.size(); i += points.size() / 20000 | 1U) {
            values.push_back(value_of(points[i].cast<double>()));
        }
        const auto at =
            values.begin() + static_cast<int>(share * static_cast<double>(values.size()));
        std::nth_element(values.begin(), at, values.end());
        return *at;
    };
    Eigen::Vector3d median;
    for (int axis = 0; axis < 3; ++axis) {
        median[axis] = quantile(0.5, [&](const Eigen::Vector3d& point) { return point[axis]; });
    }
    const auto distance = [&](const Eigen::Vector3d& point) { return (point - median).norm(); };
    const double reach = 3 * quantile(0.9, distance);
    const auto is_stray = [&](int i) {
        return reach > 0 && distance(points[i].cast<double>()) > reach;
    };
    used.erase(std::remove_if(used.begin(), used.end(), is_stray), used.end());
    return points.size() - used.size();
}

}  // namespace

Sphere sphere_round(const std::vector<PlacedMesh>& meshes) {
    Sphere sphere;
    Eigen::AlignedBox3d box;
    std::vector<std::vector<int>> used;
    for (const auto& [mesh, positions, to_world] : meshes) {
        used.push_back(used_positions(*mesh));
        if (mesh->triangles.empty() && !positions->empty()) {
            sphere.strays += remove_strays(*positions, used.back());
        }
        for (const int i : used.back()) {
            box.extend(to_world * Eigen::Vector3d((*positions)[i].cast<double>()));
        }
    }
    sphere.center = box.center();
    double squared = 0;
    for (std::size_t n = 0; n < meshes.size(); ++n) {
        for (const int i : used[n]) {
            const Eigen::Vector3d point = (*meshes[n].positions)[i].cast<double>();
            squared = std::max(squared, (meshes[n].to_world * point - sphere.center).squaredNorm());
        }
    }
    sphere.radius = squared > 0 ? std::sqrt(squared) : 1;
    return sphere;
}

Sphere bounding_sphere(const Mesh& mesh) {
    std::vector<PlacedMesh> all{{&mesh, &mesh.positions, Eigen::Affine3d::Identity()}};
    for (const Mesh& cloud : mesh.clouds) {
        all.push_back({&cloud, &cloud.positions,
                       Eigen::Affine3d(Eigen::Translation3d(cloud.origin - mesh.origin))});
    }
    Sphere sphere = sphere_round(all);
    sphere.center += mesh.origin;
    return sphere;
}

Eigen::AlignedBox3d bounds(const Mesh& mesh) {
    Eigen::AlignedBox3d box;
    for (const int i : used_positions(mesh)) {
        box.extend(mesh.origin + mesh.positions[i].cast<double>());
    }
    for (const Mesh& cloud : mesh.clouds) {
        box.extend(bounds(cloud));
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

std::vector<Eigen::Vector3d> file_positions(const Mesh& mesh) {
    const bool is_renumbered = !mesh.file_vertices.empty();
    std::vector<Eigen::Vector3d> points(
        is_renumbered ? mesh.file_vertex_count : mesh.positions.size(), mesh.origin);
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        points.at(is_renumbered ? mesh.file_vertices.at(i) : i) =
            mesh.origin + mesh.positions[i].cast<double>();
    }
    for (const auto& [index, position] : mesh.unused_vertices) {
        points.at(index) = mesh.origin + position.cast<double>();
    }
    return points;
}

std::vector<Eigen::Vector3i> file_triangles(const Mesh& mesh) {
    std::vector<Eigen::Vector3i> triangles = mesh.triangles;
    for (std::size_t i = 0; i < triangles.size() && !mesh.file_vertices.empty(); ++i) {
        for (int corner = 0; corner < 3; ++corner) {
            triangles[i][corner] = mesh.file_vertices.at(triangles[i][corner]);
        }
    }
    return triangles;
}

std::vector<Eigen::Vector3f> vertex_normals(const std::vector<Eigen::Vector3f>& positions,
                                            const std::vector<Eigen::Vector3i>& triangles) {
    std::vector<Eigen::Vector3d> sums(positions.size(), Eigen::Vector3d::Zero());
    for (const Eigen::Vector3i& triangle : triangles) {
        std::array<Eigen::Vector3d, 3> sides;  // From each corner to the next.
        for (int corner = 0; corner < 3; ++corner) {
            sides[corner] = positions.at(triangle[(corner + 1) % 3]).cast<double>() -
                            positions.at(triangle[corner]).cast<double>();
        }
        const Eigen::Vector3d cross = sides[0].cross(sides[1]);
        const double double_area = cross.norm();
        for (int corner = 0; corner < 3 && double_area > 0; ++corner) {
            sums[triangle[corner]] +=
                cross * pseudo_angle(double_area, -sides[corner].dot(sides[(corner + 2) % 3]));
        }
    }
    std::vector<Eigen::Vector3f> normals;
    normals.reserve(sums.size());
    for (const Eigen::Vector3d& sum : sums) {
        const double length = sum.norm();
        normals.push_back(length > 0 ? Eigen::Vector3f((sum * (1 / length)).cast<float>())
                                     : Eigen::Vector3f(0, 0, 1));
    }
    return normals;
}

}  // namespace rst
