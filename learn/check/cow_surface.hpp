// What a student's rasterizer hands its shader at any point of the screen.
#pragma once

#include <Eigen/Core>
#include <array>
#include <optional>
#include <vector>

#include "learn/check/cow_shading.hpp"
#include "learn/check/placement.hpp"

namespace rst::learn {

// Points are on the screen of the right camera: in pixels from its middle, with y up.
class CowSurface {
public:
    CowSurface(const Mesh& mesh, const Eigen::Matrix3d& turn);

    // The nearest triangle there, or the farthest; -1 for none.
    int triangle_at(const Eigen::Vector2d& point, bool farthest) const;
    // The point need not lie in the triangle. The starter code interpolates on the screen.
    SurfacePoint at(int triangle, const Eigen::Vector2d& point, bool in_perspective) const;

private:
    static constexpr int cells_across = 256;

    Eigen::Vector3d shares(int triangle, const Eigen::Vector2d& point) const;
    Eigen::Array2i cell_of(const Eigen::Vector2d& point) const;

    const Mesh& mesh_;
    std::vector<Eigen::Vector3f> positions_, normals_;  // In eye space.
    std::vector<Eigen::Vector2d> screen_;
    double reach_ = 1;
    std::vector<std::vector<int>> cells_;  // The triangles whose boxes reach each square of a grid.
};

}  // namespace rst::learn
