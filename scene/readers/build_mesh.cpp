// Builds a Mesh from what a reader found: triangulates, recentres, and makes the vertices.
#include <algorithm>
#include <numeric>
#include <utility>

#include "scene/readers/normals.hpp"
#include "scene/readers/readers.hpp"
#include "scene/readers/text.hpp"
#include "scene/readers/triangulate.hpp"

namespace rst::readers {
namespace {

/// A model this many of its own sizes from the origin has lost four bits of each float.
constexpr double far_in_model_sizes = 16;
/// Looking no further back keeps the time linear; a missed twin costs only one spare vertex.
constexpr std::size_t max_vertices_compared = 16;
constexpr std::size_t points_per_progress_call = 1U << 16U;

void require_faces(const RawMesh& raw, Report& report) {
    if (raw.triangle_count() > 0) {
        if (raw.line_count > 0) {
            report.warn("skipped " + counted(raw.line_count, "line") + "; only faces are drawn");
        }
    } else if (raw.line_count > 0) {
        throw ReadError("the model has lines only, no faces; export it as a surface mesh");
    } else if (!raw.points.empty()) {
        throw ReadError("the model has " + counted(raw.points.size(), "point") +
                        ", no faces; a point cloud must be meshed before it can be drawn");
    } else {
        throw ReadError("the file holds no faces");
    }
}

void corners_of_fan(const RawMesh& raw, const Polygon& polygon, std::vector<Corner>& ring) {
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
    for (const Polygon& polygon : std::exchange(raw.polygons, {})) {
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
    Eigen::AlignedBox3d box;
    for (const int point : raw.point_of_corner) {
        box.extend(raw.points[point]);
    }
    if (box.center().cwiseAbs().maxCoeff() > far_in_model_sizes * box.sizes().maxCoeff()) {
        return box.center();
    }
    return Eigen::Vector3d::Zero();
}

std::vector<Eigen::Vector3f> narrow_points(const std::vector<Eigen::Vector3d>& points,
                                           const Eigen::Vector3d& origin) {
    std::vector<Eigen::Vector3f> positions;
    positions.reserve(points.size());
    for (const Eigen::Vector3d& point : points) {
        const Eigen::Vector3d offset = point - origin;
        positions.emplace_back(narrow(offset.x()), narrow(offset.y()), narrow(offset.z()));
    }
    return positions;
}

/// Calls `visit(corner, tex_coord)` for each corner of `part` that has texture coordinates.
template <typename Visit>
void for_each_tex_coord(const RawMesh& raw, const MeshPart& part, const Visit& visit) {
    const std::size_t end = 3 * (part.first_triangle + part.triangle_count);
    for (std::size_t corner = 3 * part.first_triangle; corner < end; ++corner) {
        if (const Eigen::Vector2f* uv = raw.tex_coords.find(corner, raw.point_of_corner[corner])) {
            visit(corner, *uv);
        }
    }
}

/// Bakes each material's scale and offset into the texture coordinates, and drops the textures
/// that have no coordinates to go by.
void fit_textures(RawMesh& raw, Report& report) {
    std::vector<bool> is_mapped(raw.materials.size());
    for (const MeshPart& part : raw.parts) {
        if (part.material == none || raw.materials[part.material].material.texture.empty()) {
            continue;
        }
        const Eigen::Affine2f& transform = raw.materials[part.material].tex_coord_transform;
        const bool moves = transform.matrix() != Eigen::Matrix3f::Identity();
        for_each_tex_coord(raw, part, [&](std::size_t corner, const Eigen::Vector2f& uv) {
            is_mapped[part.material] = true;
            if (moves) {
                raw.tex_coords.set_index(corner, raw.tex_coords.add(transform * uv));
            }
        });
    }
    for (std::size_t i = 0; i < raw.materials.size(); ++i) {
        Material& material = raw.materials[i].material;
        if (!is_mapped[i] && !material.texture.empty()) {
            material.texture.release();
            report.warn("texture " + in_quotes(material.texture_name) +
                        " was found but is not drawn, as its faces have no texture coordinates;"
                        " export the model with UVs");
        }
    }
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
    }
}

/// The corners on each point, found by a counting sort.
class CornersByPoint {
public:
    CornersByPoint(const std::vector<int>& point_of_corner, std::size_t point_count)
        : starts_(point_count + 1), corners_(point_of_corner.size()) {
        for (const int point : point_of_corner) {
            ++starts_[point];
        }
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        for (std::size_t corner = point_of_corner.size(); corner-- > 0;) {
            corners_[--starts_[point_of_corner[corner]]] = static_cast<int>(corner);
        }
    }

    void get(std::size_t point, std::vector<int>& corners) const {
        corners.assign(corners_.begin() + starts_[point], corners_.begin() + starts_[point + 1]);
    }

private:
    std::vector<int> starts_;
    std::vector<int> corners_;
};

/// Makes one vertex for each set of a point's corners that agree in normal, colour and UV.
class VertexMaker {
public:
    VertexMaker(const RawMesh& raw, const std::vector<Eigen::Vector3f>& positions, Mesh& mesh)
        : raw_(raw),
          positions_(positions),
          mesh_(mesh),
          crease_normals_(positions, raw.point_of_corner),
          has_colors_(!raw.colors.values.empty()),
          has_tex_coords_(!raw.tex_coords.values.empty()) {
        mesh.triangles.resize(raw.triangle_count());
        mesh.positions.reserve(positions.size());
        mesh.normals.reserve(positions.size());
        mesh.colors.reserve(has_colors_ ? positions.size() : 0);
        mesh.tex_coords.reserve(has_tex_coords_ ? positions.size() : 0);
    }

    void add_point(int point, const std::vector<int>& corners) {
        const std::size_t first_vertex = mesh_.positions.size();
        const std::vector<Eigen::Vector3f>* computed = nullptr;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const int corner = corners[i];
            Vertex vertex = vertex_in_file(corner, point);
            if (vertex.normal.isZero()) {
                if (computed == nullptr) {
                    computed = &crease_normals_.around_point(corners);
                }
                vertex.normal = (*computed)[i];
            }
            mesh_.triangles[corner / 3][corner % 3] = find_or_add(vertex, point, first_vertex);
        }
    }

private:
    struct Vertex {
        Eigen::Vector3f normal;
        Eigen::Vector3f color;
        Eigen::Vector2f tex_coord;
    };

    Vertex vertex_in_file(int corner, int point) const {
        const Eigen::Vector3f* normal = raw_.normals.find(corner, point);
        const Eigen::Vector3f* color = raw_.colors.find(corner, point);
        const Eigen::Vector2f* tex_coord = raw_.tex_coords.find(corner, point);
        return {normal != nullptr ? *normal : Eigen::Vector3f(0, 0, 0),
                color != nullptr ? *color : Eigen::Vector3f(255, 255, 255),
                tex_coord != nullptr ? *tex_coord : Eigen::Vector2f(0, 0)};
    }

    int find_or_add(const Vertex& vertex, int point, std::size_t first_vertex) {
        const std::size_t end = mesh_.positions.size();
        for (std::size_t i = end - std::min(end - first_vertex, max_vertices_compared); i < end;
             ++i) {
            if (mesh_.normals[i] == vertex.normal &&
                (!has_colors_ || mesh_.colors[i] == vertex.color) &&
                (!has_tex_coords_ || mesh_.tex_coords[i] == vertex.tex_coord)) {
                return static_cast<int>(i);
            }
        }
        mesh_.positions.push_back(positions_[point]);
        mesh_.normals.push_back(vertex.normal);
        if (has_colors_) {
            mesh_.colors.push_back(vertex.color);
        }
        if (has_tex_coords_) {
            mesh_.tex_coords.push_back(vertex.tex_coord);
        }
        return static_cast<int>(end);
    }

    const RawMesh& raw_;
    const std::vector<Eigen::Vector3f>& positions_;
    Mesh& mesh_;
    CreaseNormals crease_normals_;
    bool has_colors_;
    bool has_tex_coords_;
};

void make_vertices(const RawMesh& raw, const std::vector<Eigen::Vector3f>& positions, Mesh& mesh,
                   const Report& report) {
    const CornersByPoint corners_by_point(raw.point_of_corner, positions.size());
    VertexMaker maker(raw, positions, mesh);
    std::vector<int> corners;
    for (std::size_t point = 0; point < positions.size(); ++point) {
        if (point % points_per_progress_call == 0) {
            const double done = static_cast<double>(point) / static_cast<double>(positions.size());
            report.progress(reading_share + (1 - reading_share) * done);
        }
        corners_by_point.get(point, corners);
        maker.add_point(static_cast<int>(point), corners);
    }
}

}  // namespace

Mesh build_mesh(RawMesh raw, Report& report) {
    require_faces(raw, report);
    recut_concave_polygons(raw);
    fit_textures(raw, report);
    clean_attributes(raw, report);

    Mesh mesh;
    mesh.file_vertex_count = raw.points.size();
    mesh.origin = choose_origin(raw);
    // The doubles are freed here, before the mesh's own arrays add to the peak.
    const std::vector<Eigen::Vector3f> positions =
        narrow_points(std::exchange(raw.points, {}), mesh.origin);
    make_vertices(raw, positions, mesh, report);
    mesh.parts = std::move(raw.parts);
    for (RawMaterial& each : raw.materials) {
        each.material.name = as_text(each.material.name);
        mesh.materials.push_back(std::move(each.material));
    }
    return mesh;
}

}  // namespace rst::readers
