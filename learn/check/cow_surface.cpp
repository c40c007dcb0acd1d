// Finds triangles through a grid, and interpolates in double.
#include "learn/check/cow_surface.hpp"

#include <algorithm>

namespace rst::learn {

CowSurface::CowSurface(const Mesh& mesh, const Eigen::Matrix3d& turn)
    : mesh_(mesh), cells_(std::size_t{cells_across} * cells_across) {
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        const Eigen::Vector3d point = turn * mesh.positions[i].cast<double>() -
                                      Eigen::Vector3d(0, 0, course::cow_eye_distance);
        positions_.emplace_back(point.cast<float>());
        normals_.emplace_back((turn * mesh.normals[i].cast<double>()).cast<float>());
        screen_.emplace_back(point.head<2>() * (focal_length() / std::max(-point.z(), 1e-3)));
        reach_ = std::max(reach_, screen_.back().cwiseAbs().maxCoeff());
    }
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
        const auto cell = [&](int corner) { return cell_of(screen_[mesh.triangles[i][corner]]); };
        const Eigen::Array2i low = cell(0).min(cell(1)).min(cell(2));
        const Eigen::Array2i high = cell(0).max(cell(1)).max(cell(2));
        for (int row = low.y(); row <= high.y(); ++row) {
            for (int column = low.x(); column <= high.x(); ++column) {
                cells_[row * cells_across + column].push_back(static_cast<int>(i));
            }
        }
    }
}

Eigen::Array2i CowSurface::cell_of(const Eigen::Vector2d& point) const {
    return ((point.array() / reach_ + 1) * (cells_across / 2.0))
        .max(0)
        .min(cells_across - 1)
        .cast<int>();
}

Eigen::Vector3d CowSurface::shares(int triangle, const Eigen::Vector2d& point) const {
    Eigen::Vector3d areas;
    for (int i = 0; i < 3; ++i) {
        const Eigen::Vector2d p = screen_[mesh_.triangles[triangle][(i + 1) % 3]] - point;
        const Eigen::Vector2d q = screen_[mesh_.triangles[triangle][(i + 2) % 3]] - point;
        areas[i] = p.x() * q.y() - p.y() * q.x();
    }
    return areas * (1 / areas.sum());
}

int CowSurface::triangle_at(const Eigen::Vector2d& point, bool farthest) const {
    const Eigen::Array2i cell = cell_of(point);
    int found = -1;
    double best = -HUGE_VAL;
    for (const int triangle : cells_[cell.y() * cells_across + cell.x()]) {
        const Eigen::Vector3d own = shares(triangle, point);
        if ((own.array() >= 0 && own.array() <= 1).all()) {
            double nearness = 0;
            for (int i = 0; i < 3; ++i) {
                nearness -= own[i] / positions_[mesh_.triangles[triangle][i]].z();
            }
            if (const double rank = farthest ? -nearness : nearness; rank > best) {
                best = rank;
                found = triangle;
            }
        }
    }
    return found;
}

SurfacePoint CowSurface::at(int triangle, const Eigen::Vector2d& point, bool in_perspective) const {
    const Eigen::Vector3i& corners = mesh_.triangles[triangle];
    Eigen::Vector3d weights = shares(triangle, point);
    for (int i = 0; i < 3 && in_perspective; ++i) {
        weights[i] /= positions_[corners[i]].z();
    }
    const Eigen::Vector3f w = (weights / weights.sum()).cast<float>();
    const auto mix = [&](const auto& values) {
        return (w[0] * values[corners[0]] + w[1] * values[corners[1]] + w[2] * values[corners[2]])
            .eval();
    };
    return {mix(positions_), mix(normals_).normalized(), mix(mesh_.tex_coords)};
}

}  // namespace rst::learn
