// Builds a Mesh from what a reader found: checks it, triangulates it and recentres it.
#include <algorithm>
#include <future>
#include <utility>

#include "base/input.hpp"
#include "base/text.hpp"
#include "mesh/bounds.hpp"
#include "mesh/triangulate.hpp"
#include "mesh/twins.hpp"
#include "mesh/vertices.hpp"

namespace rst {
namespace {

void require_faces(const RawMesh& raw, Report& report) {
    if (raw.triangle_count() > 0) {
        if (raw.line_count > 0) {
            report.warn("skipped " + counted(raw.line_count, "line") + "; only faces are drawn");
        }
    } else if (raw.line_count > 0) {
        throw ReadError("the model has lines only, no faces; export it as a surface mesh");
    } else {
        throw ReadError("the file holds no faces");
    }
}

void require_finite_corners(const RawMesh& raw) {
    for (std::size_t i = 0; i < raw.point_of_corner.size() && !raw.bad_points.empty(); ++i) {
        const int point = raw.point_of_corner[i];
        for (int axis = 0; axis < 3; ++axis) {
            if (std::isnan(narrow(raw.points[point][axis]))) {
                const auto bad = std::lower_bound(raw.bad_points.begin(), raw.bad_points.end(),
                                                  std::pair(point, std::uint64_t{0}));
                throw ReadError(raw.place + " " + std::to_string(bad->second) + ": " +
                                why_not_finite(raw.points[point][axis]));
            }
        }
    }
}

void corners_of_fan(const RawMesh& raw, const FanPolygon& polygon, std::vector<Corner>& ring) {
    const std::size_t first = 3 * static_cast<std::size_t>(polygon.first_triangle);
    ring.assign({raw.corner(first), raw.corner(first + 1)});
    for (std::size_t i = 0; i + 2 < static_cast<std::size_t>(polygon.corner_count); ++i) {
        ring.push_back(raw.corner(first + 3 * i + 2));
    }
}

/// Views the ring counter-clockwise along the axis nearest its normal. Dropping a coordinate
/// rounds nothing, so corners that are in line stay in line.
void flatten(const RawMesh& raw, const std::vector<Corner>& ring, std::vector<Point2>& flat) {
    const auto offset = [&](std::size_t i) -> Eigen::Vector3d {
        return raw.points[ring[i].point] - raw.points[ring[0].point];
    };
    Eigen::Vector3d normal = Eigen::Vector3d::Zero();
    for (std::size_t i = 2; i < ring.size(); ++i) {
        normal += offset(i - 1).cross(offset(i));
    }
    Eigen::Index axis = 0;
    normal.cwiseAbs().maxCoeff(&axis);
    const Eigen::Index across = (axis + (normal[axis] > 0 ? 1 : 2)) % 3;
    const Eigen::Index up = 3 - axis - across;
    flat.clear();
    for (const Corner& corner : ring) {
        flat.push_back({raw.points[corner.point][across], raw.points[corner.point][up]});
    }
}

void recut_concave_polygons(RawMesh& raw) {
    std::vector<Corner> ring;
    std::vector<Point2> flat;
    for (const FanPolygon& polygon : raw.polygons) {
        corners_of_fan(raw, polygon, ring);
        flatten(raw, ring, flat);
        if (fan_covers(flat)) {
            continue;
        }
        const std::optional<std::vector<IndexTriple>> triangles = triangulate(flat);
        if (!triangles) {
            throw ReadError("the polygon of " + counted(ring.size(), "corner") + " at triangle " +
                            std::to_string(polygon.first_triangle) +
                            " is too tangled to cut up; export the model with triangles");
        }
        std::size_t at = 3 * static_cast<std::size_t>(polygon.first_triangle);
        for (const IndexTriple& triangle : *triangles) {
            for (const int corner : triangle) {
                raw.set_corner(at++, ring[corner]);
            }
        }
    }
}

Eigen::Vector3d choose_origin(const RawMesh& raw) {
    std::vector<char> is_used(raw.points.size());
    for (const int point : raw.point_of_corner) {
        is_used[point] = 1;
    }
    Eigen::AlignedBox3d box;
    for (std::size_t point = 0; point < is_used.size(); ++point) {
        if (is_used[point] != 0) {
            box.extend(raw.points[point]);
        }
    }
    return origin_for(box);
}

Positions narrow_points(const std::vector<Eigen::Vector3d>& points, const Eigen::Vector3d& origin) {
    Positions positions;
    positions.reserve(points.size());
    for (const Eigen::Vector3d& point : points) {
        const Eigen::Vector3d offset = point - origin;
        positions.emplace_back(narrow(offset.x()), narrow(offset.y()), narrow(offset.z()));
    }
    return positions;
}

/// Leaves only finite values, with each normal either of unit length or zero.
void clean_attributes(RawMesh& raw, Report& report) {
    for (Eigen::Vector3f& normal : raw.normals.values) {
        const Eigen::Vector3d unit = normal.cast<double>().normalized();
        normal = unit.allFinite() ? Eigen::Vector3f(unit.cast<float>()) : Eigen::Vector3f(0, 0, 0);
    }
    for (Eigen::Vector2f& uv : raw.tex_coords.values) {
        if (!uv.allFinite()) {
            uv.setZero();
            report.warn("some texture coordinates are NaN or infinite, and are taken as 0");
        }
    }
    const auto clean_color = [&](Eigen::Vector3f& color) {
        if (!color.allFinite()) {
            color.setConstant(255);
            report.warn("some colours are NaN or infinite, and are taken as white");
        }
        color = color.cwiseMax(0.0F).cwiseMin(255.0F);
    };
    std::for_each(raw.colors.values.begin(), raw.colors.values.end(), clean_color);
    for (RawMaterial& each : raw.materials) {
        clean_color(each.material.color);
        clean_color(each.material.emission);
    }
}

/// Scanners write NaN where they saw nothing, and those points are left out.
Mesh build_cloud(RawMesh& raw, Report& report) {
    const auto is_finite = [](const Eigen::Vector3d& point) {
        return point.unaryExpr(&narrow).allFinite();
    };
    Eigen::AlignedBox3d box;
    for (const Eigen::Vector3d& point : raw.points) {
        if (is_finite(point)) {
            box.extend(point);
        }
    }
    if (box.isEmpty()) {
        throw ReadError("the model has no faces, and all its points are NaN or infinite");
    }
    clean_attributes(raw, report);
    Mesh mesh;
    mesh.origin = origin_for(box);
    mesh.up = raw.up;
    mesh.file_vertex_count = raw.points.size();
    const Positions positions = narrow_points(raw.points, mesh.origin);
    const bool has_colors = raw.colors.per_point && !raw.colors.values.empty();
    const bool has_normals =
        raw.normals.values.size() == positions.size() &&
        std::none_of(raw.normals.values.begin(), raw.normals.values.end(),
                     [](const Eigen::Vector3f& normal) { return normal.isZero(); });
    raw.colors.values.resize(has_colors ? positions.size() : 0, Eigen::Vector3f::Constant(255));
    for (int i = 0; i < static_cast<int>(positions.size()); ++i) {
        if (!is_finite(raw.points[i])) {
            mesh.unused_vertices.emplace_back(i, positions[i]);
            continue;
        }
        mesh.positions.push_back(positions[i]);
        mesh.file_vertices.push_back(i);
        if (has_colors) {
            mesh.colors.push_back(raw.colors.values[i]);
        }
        if (has_normals) {
            mesh.normals.push_back(raw.normals.values[i]);
        }
    }
    return mesh;
}

}  // namespace

Mesh build_mesh(RawMesh raw, Report& report) {
    if (raw.triangle_count() == 0 && raw.line_count == 0 && !raw.points.empty()) {
        return build_cloud(raw, report);
    }
    require_faces(raw, report);
    require_finite_corners(raw);
    recut_concave_polygons(raw);
    settle_materials(raw, report);
    clean_attributes(raw, report);

    const Eigen::Vector3d origin = choose_origin(raw);
    // The doubles are freed here, before the mesh's own arrays add to the peak.
    const Positions positions = narrow_points(std::exchange(raw.points, {}), origin);
    // Twins are rare, so those of a large mesh are sought meanwhile, on a second thread.
    const bool has_thread = cv::getNumThreads() > 1 && raw.triangle_count() > 10000;
    std::future<std::vector<std::size_t>> twins =
        std::async(has_thread ? std::launch::async | std::launch::deferred : std::launch::deferred,
                   [&] { return find_twins(raw, positions); });
    Mesh mesh = make_vertices(raw, positions, report);
    if (make_one_sided(twins.get(), positions, raw)) {
        mesh = Mesh();
        mesh = make_vertices(raw, positions, Report());
    }
    mesh.origin = origin;
    mesh.file_vertex_count = positions.size();
    if (!raw.one_sided.empty()) {
        mesh.one_sided = std::move(raw.one_sided);
        mesh.one_sided.resize(mesh.triangles.size());
    }
    for (RawMesh& cloud : raw.clouds) {
        mesh.clouds.push_back(build_cloud(cloud, report));
    }
    mesh.up = raw.up;
    mesh.mixes_linear_colors = raw.is_gltf;
    mesh.parts = std::move(raw.parts);
    for (RawMaterial& each : raw.materials) {
        each.material.name = as_text(each.material.name);
        mesh.materials.push_back(std::move(each.material));
    }
    return mesh;
}

}  // namespace rst
