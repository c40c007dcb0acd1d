// What a reader finds in a file, before it is built into a Mesh.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "base/report.hpp"
#include "mesh/mesh.hpp"

namespace rst {

/// Three corners a triangle then stay well within an int.
inline constexpr std::size_t max_triangles = 100'000'000;
inline constexpr std::size_t max_points = 3 * max_triangles;
inline constexpr int none = -1;
inline constexpr int flat_group = 0;

using Positions = std::vector<Eigen::Vector3f>;

/// A corner of a face, as indices into the lists of a RawMesh.
struct Corner {
    int point = 0;
    int tex_coord = none;
    int normal = none;
    int color = none;
};

/// Values that triangle corners refer to. A corner is numbered 3 x triangle + 0, 1 or 2.
template <typename Value>
struct Attribute {
    std::vector<Value> values;
    std::vector<int> of_corner;  ///< Ends after the last corner that has a value.
    bool per_point = false;  ///< Corners that name no value take the one at their point's index.

    int add(const Value& value) {
        values.push_back(value);
        return static_cast<int>(values.size() - 1);
    }

    int index(std::size_t corner) const {
        return corner < of_corner.size() ? of_corner[corner] : none;
    }

    void set_index(std::size_t corner, int value_index) {
        if (corner < of_corner.size()) {
            of_corner[corner] = value_index;
        } else if (value_index != none) {
            of_corner.resize(corner, none);
            of_corner.push_back(value_index);
        }
    }

    /// The value at a corner that lies on `point`, or null.
    const Value* find(std::size_t corner, int point) const {
        const int own = index(corner);
        const auto at = static_cast<std::size_t>(own == none && per_point ? point : own);
        return at < values.size() ? &values[at] : nullptr;
    }
};

/// A face of more than three corners. It is stored as a fan until all points are known.
struct FanPolygon {
    int first_triangle;
    int corner_count;
};

struct RawMaterial {
    Material material;
    Eigen::Affine2f tex_coord_transform = Eigen::Affine2f::Identity();
    bool may_be_mapped = true;  ///< False if its faces are known to have no coordinates.
};

/// A reader answers for point indices within range. Other values may be
/// anything, and an index past the end of an attribute means that the corner has none.
struct RawMesh {
    std::vector<Eigen::Vector3d> points;
    std::vector<int> point_of_corner;
    Attribute<Eigen::Vector2f> tex_coords;
    Attribute<Eigen::Vector3f> normals;
    Attribute<Eigen::Vector3f> colors;  ///< 0 to 255.
    /// The alpha of each of those colours, from 0 to 1; it ends after the last that has one.
    std::vector<float> opacities;
    std::vector<bool> one_sided;  ///< By triangle, likewise.
    /// By triangle, likewise. Without normals, faces of one group are smooth, and those of
    /// `flat_group` are flat. Where it is `none`, the angle between them decides.
    std::vector<int> smoothing_groups;
    std::vector<FanPolygon> polygons;
    std::vector<RawMaterial> materials;
    std::vector<MeshPart> parts;
    std::vector<RawMesh> clouds;  ///< As in Mesh.
    std::size_t line_count = 0;   ///< Lines and curves, which are not drawn.
    Eigen::Vector3d up = Eigen::Vector3d::UnitY();
    /// Colours multiply, and mix as linear ones. Opacities mean what they say. Other formats leave
    /// those to habit.
    bool is_gltf = false;

    /// The points that no float can hold, which are an error only if a face uses them. With each is
    /// the number of the `place` that it stands at, such as a line.
    std::vector<std::pair<int, std::uint64_t>> bad_points;
    std::string place = "vertex";

    void add_point(const Eigen::Vector3d& point, std::uint64_t number) {
        if (!(point.array().abs() <= std::numeric_limits<float>::max()).all()) {
            bad_points.emplace_back(static_cast<int>(points.size()), number);
        }
        points.push_back(point);
    }

    std::size_t triangle_count() const { return point_of_corner.size() / 3; }

    int smoothing_group(std::size_t triangle) const {
        return triangle < smoothing_groups.size() ? smoothing_groups[triangle] : none;
    }
    /// For the triangles from `first` on.
    void set_smoothing_group(std::size_t first, int group) {
        if (group != none) {
            smoothing_groups.resize(first, none);
            smoothing_groups.resize(triangle_count(), group);
        }
    }

    Corner corner(std::size_t at) const {
        return {point_of_corner[at], tex_coords.index(at), normals.index(at), colors.index(at)};
    }

    /// Replaces a corner, or appends one if `at` is the number of corners.
    void set_corner(std::size_t at, const Corner& value) {
        if (at == point_of_corner.size()) {
            point_of_corner.push_back(value.point);
        } else {
            point_of_corner[at] = value.point;
        }
        tex_coords.set_index(at, value.tex_coord);
        normals.set_index(at, value.normal);
        colors.set_index(at, value.color);
    }

    /// Appends a face. One with two corners counts as a line, and a smaller one as nothing.
    void add_face(const std::vector<Corner>& ring, int material) {
        if (ring.size() < 3) {
            line_count += ring.size() / 2;
            return;
        }
        const std::size_t first = triangle_count();
        check_triangle_count(first + ring.size() - 2);
        if (ring.size() > 3) {
            polygons.push_back({static_cast<int>(first), static_cast<int>(ring.size())});
        }
        const bool is_bare = std::all_of(ring.begin(), ring.end(), [](const Corner& each) {
            return (each.tex_coord & each.normal & each.color) == none;
        });
        for (std::size_t i = 2; i < ring.size(); ++i) {
            for (const Corner* each : {ring.data(), &ring[i - 1], &ring[i]}) {
                is_bare ? point_of_corner.push_back(each->point)
                        : set_corner(point_of_corner.size(), *each);
            }
        }
        if (parts.empty() || parts.back().material != material) {
            parts.push_back({first, 0, material});
        }
        parts.back().triangle_count += ring.size() - 2;
    }

    static void check_triangle_count(std::size_t count) {
        if (count > max_triangles) {
            throw ReadError("the model has more than the limit of 100 million triangles");
        }
    }

    static void check_point_count(std::size_t count) {
        if (count > max_points) {
            throw ReadError("the model has more than the limit of 300 million vertices");
        }
    }
};

/// Turns what any reader found into the mesh that `load_mesh` promises.
Mesh build_mesh(RawMesh raw, Report& report);

/// `value` as a float; NaN if it has no finite float, where a plain cast would be undefined.
inline float narrow(double value) {
    return std::abs(value) <= std::numeric_limits<float>::max()
               ? static_cast<float>(value)
               : std::numeric_limits<float>::quiet_NaN();
}

/// Whether more colours have a channel above `high` than lie between black and `low`. A few stray
/// values decide nothing.
inline bool are_mostly_above(const std::vector<Eigen::Vector3f>& colors, float low, float high) {
    std::int64_t votes = 0;
    for (const Eigen::Vector3f& color : colors) {
        const float largest = color.maxCoeff();
        votes += largest > high ? 1 : largest > 0 && largest < low ? -1 : 0;
    }
    return votes > 0;
}

/// The factor to 0..255 for colours that run either to 1 or to 255. Lighting bakes overshoot 1, and
/// nobody paints a model with 16 of 255.
inline float color_scale(const std::vector<Eigen::Vector3f>& colors) {
    return are_mostly_above(colors, 2, 16) ? 1 : 255;
}

/// A step of build_mesh: it makes the materials drawable.
void settle_materials(RawMesh& raw, Report& report);

}  // namespace rst
