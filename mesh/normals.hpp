// Computes normals that are smooth within a smoothing group, or without one across gentle edges.
#pragma once

#include <Eigen/Core>
#include <memory>
#include <utility>
#include <vector>

#include "mesh/face_weight.hpp"
#include "mesh/raw_mesh.hpp"

namespace rst {

/// Works a point at a time, in time linear in the number of triangles that meet there.
class CreaseNormals {
public:
    CreaseNormals(const Positions& positions, const RawMesh& raw)
        : positions_(positions), raw_(raw) {}

    /// Notes how the edges at one point bend. In a scan, sharp edges are only the tail of the
    /// gentle ones, and hardly any is flat; if the survey shows that, it is smoothed nearly
    /// everywhere.
    void survey(const std::vector<int>& corners);

    /// Whether the survey shows a machined part, whose flat faces must be found to keep them flat.
    bool is_part() const { return flat_area_ > 0.15 * area_ && raw_.smoothing_groups.empty(); }

    /// Fills in, for the corners on one point, the list that flat_face_widths() takes.
    void find_flat_neighbors(const std::vector<int>& corners, std::vector<int>& flat_neighbors);

    /// Takes what flat_face_widths() gives for a part.
    void set_widths(std::vector<float> widths) {
        widths_ = std::make_shared<std::vector<float>>(std::move(widths));
    }

    /// Takes all the corners on one point. Then normal_of(i) is the unit normal of the i-th, at one
    /// address for all that are smoothed together.
    void go_to_point(const std::vector<int>& corners);
    const Eigen::Vector3f& normal_of(int wedge) const { return normals_[wedges_[wedge].leader]; }

private:
    /// Eigen's would be written a number at a time and read two at a time, which stalls.
    struct Direction {
        double x, y, z;

        double dot(const Direction& other) const { return x * other.x + y * other.y + z * other.z; }
        Direction operator+(const Direction& other) const {
            return {x + other.x, y + other.y, z + other.z};
        }
        Direction operator*(double factor) const { return {x * factor, y * factor, z * factor}; }
    };

    /// One triangle's corner on the point. Wedges joined by gentle edges form a group.
    struct Wedge {
        Direction cross;  ///< Of its sides: the face's normal, times `double_area`.
        Direction sum;    ///< The weighted normal; in a leader, that of the group.
        double double_area;
        int next_point;
        int previous_point;
        int same_next_point;  ///< An earlier wedge with the same `next_point`, or `none`.
        int leader;
        int smoothing_group;
        int triangle;
    };

    bool is_scan() const { return widths_ == nullptr && gentle_ > sharp_ && 5 * flat_ < edges_; }
    bool is_smooth(const Wedge& wedge) const { return wedge.smoothing_group != none || is_scan(); }
    static double cosine_between(const Wedge& a, const Wedge& b);
    bool is_gentle(const Wedge& a, const Wedge& b) const;
    double half_gentle_bend(const Wedge& wedge) const;
    void set_wedges(const std::vector<int>& corners);
    bool smooth_as_one();
    void link_wedges();
    int& wedge_leading_to(int point);
    int leader_of(int wedge);
    void join_across_gentle_edge(int wedge);
    void set_normal(int place, const Direction& direction);

    const Positions& positions_;
    const RawMesh& raw_;
    std::size_t edges_ = 0, flat_ = 0, gentle_ = 0, sharp_ = 0;
    /// Of the faces beside all those edges, and beside flat ones.
    double area_ = 0, flat_area_ = 0;
    std::shared_ptr<const std::vector<float>> widths_;  ///< Null unless the mesh is a part.
    std::vector<Wedge> wedges_;
    /// A hash table, with open addressing: the latest wedge with each `next_point`.
    std::vector<int> latest_wedges_;
    unsigned table_bits_ = 0;
    /// Of each wedge's group, and then of each wedge by itself. In the end, a wedge's `leader` is a
    /// place here.
    std::vector<Eigen::Vector3f> normals_;
};

}  // namespace rst
