// Splits a mesh's points into vertices, where their corners differ in normal, colour or UV. Each
// thread takes a span of the points, and the spans are then joined in order.
#include "mesh/vertices.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/thread_pool.hpp"
#include "mesh/flat_faces.hpp"
#include "mesh/normals.hpp"

namespace rst {
namespace {

/// Looking no further back keeps the time linear; a missed match costs only one spare vertex.
constexpr int max_vertices_compared = 16;
constexpr int points_surveyed = 10000;
constexpr int span_points = 4096;

/// The corners on each point, as linked lists. The links lie in the mesh's own triangles, each
/// until its corner has a vertex.
class CornerLists {
public:
    CornerLists(const RawMesh& raw, std::size_t point_count,
                std::vector<Eigen::Vector3i>& triangles)
        : triangles_(triangles), firsts_(point_count, none) {
        triangles.resize(raw.triangle_count());
        for (auto corner = static_cast<int>(raw.point_of_corner.size()); corner-- > 0;) {
            slot(corner) = std::exchange(firsts_[raw.point_of_corner[corner]], corner);
        }
    }

    int& slot(unsigned corner) const { return triangles_[corner / 3][corner % 3]; }

    void get(int point, std::vector<int>& corners) const {
        corners.clear();
        for (int corner = firsts_[point]; corner != none; corner = slot(corner)) {
            corners.push_back(corner);
        }
    }

private:
    std::vector<Eigen::Vector3i>& triangles_;
    std::vector<int> firsts_;
};

/// The vertices of consecutive points.
class alignas(64) VertexSpan {
public:
    VertexSpan(const RawMesh& raw, const Positions& positions, const CornerLists& lists,
               CreaseNormals crease_normals)
        : raw_(raw),
          positions_(positions),
          lists_(lists),
          crease_normals_(std::move(crease_normals)) {}

    void make(int first_point, int end_point) {
        for (int point = first_point; point < end_point; ++point) {
            lists_.get(point, corners_);
            corners_.empty() ? unused_.push_back(point) : add_point(point);
        }
    }

    void move_into(Mesh& mesh) {
        const auto before = static_cast<int>(mesh.positions.size());
        for (const auto& [corner, vertex] : vertex_of_corner_) {
            lists_.slot(corner) = before + vertex;
        }
        for (const Vertex& vertex : vertices_) {
            mesh.positions.push_back(positions_[vertex.point]);
            mesh.file_vertices.push_back(vertex.point);
            mesh.normals.push_back(vertex.normal);
            mesh.computed_normals.push_back(vertex.is_computed);
            if (!raw_.colors.values.empty()) {
                mesh.colors.push_back(vertex.color);
            }
            if (!raw_.opacities.empty()) {
                mesh.opacities.push_back(vertex.opacity);
            }
            if (!raw_.tex_coords.values.empty()) {
                mesh.tex_coords.push_back(vertex.tex_coord);
            }
        }
        for (const int point : unused_) {
            mesh.unused_vertices.emplace_back(point, positions_[point]);
        }
        vertex_of_corner_.clear();
        vertices_.clear();
        unused_.clear();
    }

private:
    struct Vertex {
        Eigen::Vector3f normal;
        Eigen::Vector3f color;
        Eigen::Vector2f tex_coord;
        float opacity;
        int point;
        bool is_computed;  ///< The normal.
    };

    void add_point(int point) {
        const auto first = static_cast<int>(vertices_.size());
        bool has_computed = false;
        std::array<const void*, 3> last_values{};  // A corner mostly has those of the one before.
        int last_vertex = 0;
        for (int i = 0; i < static_cast<int>(corners_.size()); ++i) {
            const int corner = corners_[i];
            const Eigen::Vector3f* normal = raw_.normals.find(corner, point);
            const bool is_computed = normal == nullptr || normal->isZero();
            if (is_computed && !std::exchange(has_computed, true)) {
                crease_normals_.go_to_point(corners_);
            }
            normal = is_computed ? &crease_normals_.normal_of(i) : normal;
            const Eigen::Vector3f* color = raw_.colors.find(corner, point);
            const Eigen::Vector2f* uv = raw_.tex_coords.find(corner, point);
            if (normal != last_values[0] || color != last_values[1] || uv != last_values[2]) {
                last_values = {normal, color, uv};
                last_vertex = find_or_add(
                    {*normal, color != nullptr ? *color : Eigen::Vector3f(255, 255, 255),
                     uv != nullptr ? *uv : Eigen::Vector2f(0, 0), opacity_of(color), point,
                     is_computed},
                    first);
            }
            vertex_of_corner_.emplace_back(corner, last_vertex);
        }
    }

    float opacity_of(const Eigen::Vector3f* color) const {
        const std::size_t index = color != nullptr ? color - raw_.colors.values.data() : SIZE_MAX;
        return index < raw_.opacities.size() ? raw_.opacities[index] : 1;
    }

    int find_or_add(const Vertex& vertex, int first) {
        const auto end = static_cast<int>(vertices_.size());
        for (int i = std::max(first, end - max_vertices_compared); i < end; ++i) {
            const Vertex& other = vertices_[i];
            if (other.normal == vertex.normal && other.is_computed == vertex.is_computed &&
                other.color == vertex.color && other.opacity == vertex.opacity &&
                other.tex_coord == vertex.tex_coord) {
                return i;
            }
        }
        vertices_.push_back(vertex);
        return end;
    }

    const RawMesh& raw_;
    const Positions& positions_;
    const CornerLists& lists_;
    CreaseNormals crease_normals_;
    std::vector<int> corners_;  ///< Of the latest point.
    std::vector<Vertex> vertices_;
    std::vector<std::pair<int, int>> vertex_of_corner_;
    std::vector<int> unused_;
};

}  // namespace

Mesh make_vertices(const RawMesh& raw, const Positions& positions, const Report& report) {
    const auto count = static_cast<int>(positions.size());
    Mesh mesh;
    const CornerLists lists(raw, count, mesh.triangles);
    CreaseNormals crease_normals(positions, raw);
    std::vector<int> corners;
    // An odd step, so that it is not in time with a grid's rows.
    for (int point = 0; point < count && raw.normals.values.empty();
         point += count / points_surveyed | 1) {
        lists.get(point, corners);
        crease_normals.survey(corners);
    }
    const platform::ThreadPool pool = platform::ThreadPool::of(0);
    if (crease_normals.is_part()) {
        std::vector<int> flat_neighbors(raw.point_of_corner.size());
        pool(count / span_points + 1, [&](int span) {
            CreaseNormals finder(positions, raw);
            std::vector<int> on_point;
            const int end = std::min((span + 1) * span_points, count);
            for (int point = span * span_points; point < end; ++point) {
                lists.get(point, on_point);
                finder.find_flat_neighbors(on_point, flat_neighbors);
            }
        });
        crease_normals.set_widths(flat_face_widths(raw, positions, flat_neighbors));
    }
    mesh.positions.reserve(count);
    mesh.normals.reserve(count);
    mesh.file_vertices.reserve(count);
    mesh.colors.reserve(raw.colors.values.empty() ? 0 : count);
    mesh.tex_coords.reserve(raw.tex_coords.values.empty() ? 0 : count);

    const int at_once = std::min(4 * pool.workers, count / span_points + 1);
    std::vector<VertexSpan> spans(at_once, {raw, positions, lists, crease_normals});
    for (int first = 0; first < count; first += at_once * span_points) {
        report.progress(reading_share + (1 - reading_share) * first / count);
        pool.run(at_once, [&](int job, int /*worker*/) {
            const int start = first + job * span_points;
            spans[job].make(start, std::min(start + span_points, count));
        });
        for (VertexSpan& span : spans) {
            span.move_into(mesh);
        }
    }
    return mesh;
}

}  // namespace rst
