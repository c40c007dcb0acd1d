// Computes normals that are smooth within a smoothing group, or without one across gentle edges.
#pragma once

#include <Eigen/Core>
#include <functional>
#include <memory>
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

    /// After the survey. If it shows a machined part, this measures the part's flat faces, so that
    /// each stays flat. `corners_of` gives the corners on a point.
    void measure_flats(const std::function<void(int point, std::vector<int>& corners)>& corners_of);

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
    /// For each triangle of a part, the width of the flat face that it is in, as a share of the
    /// model's size.
    std::shared_ptr<const std::vector<float>> widths_;
    std::vector<Wedge> wedges_;
    /// A hash table, with open addressing: the latest wedge with each `next_point`.
    std::vector<int> latest_wedges_;
    unsigned table_bits_ = 0;
    /// Of each wedge's group, and then of each wedge by itself. In the end, a wedge's `leader` is a
    /// place here.
    std::vector<Eigen::Vector3f> normals_;
};

}  // namespace rst
