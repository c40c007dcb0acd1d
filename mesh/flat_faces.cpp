// Joins triangles that lie in one plane into faces. A face's width is twice its area over its
// perimeter: that is the width of a long strip, and half that of a square.
#include "mesh/flat_faces.hpp"

#include <Eigen/Geometry>
#include <algorithm>
#include <array>
#include <numeric>

namespace rst {
namespace {

/// For each triangle, the first triangle of its face. This is union-find with path halving.
std::vector<int> join_faces(const std::vector<int>& flat_neighbors) {
    std::vector<int> firsts(flat_neighbors.size() / 3);
    std::iota(firsts.begin(), firsts.end(), 0);
    const auto first_of = [&](int triangle) {
        while (firsts[triangle] != triangle) {
            triangle = firsts[triangle] = firsts[firsts[triangle]];
        }
        return triangle;
    };
    for (int corner = 0; corner < static_cast<int>(flat_neighbors.size()); ++corner) {
        if (flat_neighbors[corner] != none) {
            const int own = first_of(corner / 3), other = first_of(flat_neighbors[corner]);
            firsts[std::max(own, other)] = std::min(own, other);
        }
    }
    for (int& first : firsts) {
        first = firsts[first];  // That entry is no later than this one, so it is final.
    }
    return firsts;
}

}  // namespace

std::vector<float> flat_face_widths(const RawMesh& raw, const Positions& positions,
                                    const std::vector<int>& flat_neighbors) {
    Eigen::AlignedBox3f box;
    for (const int point : raw.point_of_corner) {
        box.extend(positions[point]);
    }
    const double scale = 1 / box.cast<double>().diagonal().norm();

    // A face's first triangle holds its sums.
    const std::vector<int> firsts = join_faces(flat_neighbors);
    std::vector<float> double_areas(firsts.size()), perimeters(firsts.size());
    for (std::size_t triangle = 0; triangle < firsts.size(); ++triangle) {
        const auto corner = [&](std::size_t i) {
            return positions[raw.point_of_corner[3 * triangle + i]].cast<double>();
        };
        const std::array<Eigen::Vector3d, 3> edges{corner(0) - corner(2), corner(1) - corner(0),
                                                   corner(2) - corner(1)};
        double outline = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            outline += flat_neighbors[3 * triangle + i] == none ? edges[i].norm() : 0;
        }
        perimeters[firsts[triangle]] += static_cast<float>(outline * scale);
        double_areas[firsts[triangle]] +=
            static_cast<float>(edges[0].cross(edges[1]).norm() * scale * scale);
    }
    std::vector<float> widths(firsts.size());
    std::transform(firsts.begin(), firsts.end(), widths.begin(), [&](int first) {
        return perimeters[first] > double_areas[first] ? double_areas[first] / perimeters[first]
                                                       : 1;
    });
    return widths;
}

}  // namespace rst
