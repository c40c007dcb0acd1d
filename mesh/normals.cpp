// Computes vertex normals: it joins the faces round a point into groups, and gives each group the
// weighted mean of their normals.
#include "mesh/normals.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

namespace rst {
namespace {

/// cos 44 degrees, so that a 45-degree chamfer stays sharp. A scan or a smoothing
/// group breaks only at folds of 150.
constexpr double crease_cosine = 0.7193;
constexpr double scan_crease_cosine = -0.866;
/// Of a little under half those angles.
constexpr double half_crease_cosine = 0.928;
constexpr double half_scan_crease_cosine = 0.26;
/// cos 25 degrees, that of a little under half of it, and cos 0.1 degrees.
constexpr double gentle_cosine = 0.9063;
constexpr double half_gentle_cosine = 0.977;
constexpr double flat_cosine = 0.9999985;
/// As a share of the model's size: the most that a facet of a round surface may step aside by
/// bending, which is its width times the chord of the angle.
constexpr double max_facet_step = 0.04;
/// cos 60 degrees. Gentle edges can add up to any bend, as at the tip of a cone; a face that
/// leans further than this from its group keeps its own normal.
constexpr double max_lean_cosine = 0.5;
/// An edge has two faces, or four on a sheet that is modelled from both sides.
constexpr int max_faces_tried_per_edge = 4;

}  // namespace

void CreaseNormals::set_wedges(const std::vector<int>& corners) {
    wedges_.resize(corners.size());
    const int* const points = raw_.point_of_corner.data();
    const Eigen::Vector3f* const positions = positions_.data();
    const auto place_of = [=](int point) {
        return Direction{positions[point].x(), positions[point].y(), positions[point].z()};
    };
    const Direction back = corners.empty() ? Direction{} : place_of(points[corners[0]]) * -1;
    Wedge* wedge = wedges_.data();
    for (const unsigned corner : corners) {
        const unsigned place = corner % 3;
        wedge->next_point = points[place == 2 ? corner - 2 : corner + 1];
        wedge->previous_point = points[place == 0 ? corner + 2 : corner - 1];
        wedge->smoothing_group = raw_.smoothing_group(corner / 3);
        const Direction a = place_of(wedge->next_point) + back;
        const Direction b = place_of(wedge->previous_point) + back;
        const Direction cross{a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
        const double squared = cross.dot(cross);
        wedge->cross = cross;
        wedge->double_area = std::sqrt(squared);
        wedge->sum = cross * (squared > 0 ? pseudo_angle(wedge->double_area, a.dot(b)) : 0);
        wedge->triangle = static_cast<int>(corner / 3);
        if (widths_ != nullptr && squared > 0 && wedge->smoothing_group == none) {
            // A wide face counts for far more than a fillet, however it is cut into triangles.
            const double width = (*widths_)[wedge->triangle];
            wedge->sum = wedge->sum * (width * width / wedge->double_area);
        }
        wedge++->leader = 0;
    }
}

/// Nearly every point is the middle of a fan whose faces all lie close to their mean. No edge there
/// is sharp, so none need be found.
bool CreaseNormals::smooth_as_one() {
    const auto mixed = [](int point) {
        const std::uint64_t product = point * std::uint64_t{0x9E3779B97F4A7C15};
        return product ^ product >> 32U;
    };
    Direction sum{0, 0, 0};
    std::uint64_t loose_ends = 0;
    for (const Wedge& wedge : wedges_) {
        sum = sum + wedge.sum;
        loose_ends += mixed(wedge.next_point) - mixed(wedge.previous_point);
    }
    const int group = wedges_[0].smoothing_group;
    const double length = std::sqrt(sum.dot(sum));
    bool is_one = loose_ends == 0 && group != flat_group;
    for (const Wedge& wedge : wedges_) {
        is_one &= wedge.smoothing_group == group &&
                  wedge.cross.dot(sum) > half_gentle_bend(wedge) * length * wedge.double_area;
    }
    set_normal(0, sum);
    return is_one;
}

int& CreaseNormals::wedge_leading_to(int point) {
    constexpr std::uint32_t golden_ratio = 0x9E3779B9;
    std::uint32_t at = static_cast<std::uint32_t>(point) * golden_ratio >> (32 - table_bits_);
    while (latest_wedges_[at] != none && wedges_[latest_wedges_[at]].next_point != point) {
        at = (at + 1) & ((1U << table_bits_) - 1);
    }
    return latest_wedges_[at];
}

void CreaseNormals::link_wedges() {
    for (table_bits_ = 5; std::size_t{1} << table_bits_ < 2 * wedges_.size();) {
        ++table_bits_;
    }
    latest_wedges_.assign(std::size_t{1} << table_bits_, none);
    for (int index = 0; index < static_cast<int>(wedges_.size()); ++index) {
        Wedge& wedge = wedges_[index];
        wedge.leader = index;
        if (wedge.double_area > 0) {
            wedge.same_next_point = std::exchange(wedge_leading_to(wedge.next_point), index);
        }
    }
}

/// A face with no area is at right angles to all.
double CreaseNormals::cosine_between(const Wedge& a, const Wedge& b) {
    const double areas = a.double_area * b.double_area;
    return areas > 0 ? a.cross.dot(b.cross) / areas : 0;
}

/// A part's round surfaces are cut into facets that are narrow, or bend little. Past 25 degrees
/// they must be small and alike too, as those of a small hole are, and as a chamfer and its face
/// are not.
bool CreaseNormals::is_gentle(const Wedge& a, const Wedge& b) const {
    const double cosine = cosine_between(a, b);
    if (is_smooth(a) || widths_ == nullptr || cosine <= crease_cosine) {
        return cosine > (is_smooth(a) ? scan_crease_cosine : crease_cosine);
    }
    const auto [narrower, wider] = std::minmax((*widths_)[a.triangle], (*widths_)[b.triangle]);
    return cosine > gentle_cosine
               ? narrower * std::sqrt(std::max(2 - 2 * cosine, 0.0)) < max_facet_step
               : wider < 0.04 && wider < 1.5 * narrower;
}

/// The cosine of half the bend that is_gentle() allows this face with any other. Two faces that
/// each lie so close to one direction have a gentle edge between them.
double CreaseNormals::half_gentle_bend(const Wedge& wedge) const {
    if (widths_ == nullptr) {
        return is_smooth(wedge) ? half_scan_crease_cosine : half_crease_cosine;
    }
    const double chord = max_facet_step / 2 / (*widths_)[wedge.triangle];
    return std::max(half_gentle_cosine, 1 - chord * chord / 2);
}

/// Union-find with path halving.
int CreaseNormals::leader_of(int wedge) {
    while (wedges_[wedge].leader != wedge) {
        wedges_[wedge].leader = wedges_[wedges_[wedge].leader].leader;
        wedge = wedges_[wedge].leader;
    }
    return wedge;
}

void CreaseNormals::join_across_gentle_edge(int wedge) {
    const Wedge& own = wedges_[wedge];
    int other = own.smoothing_group == flat_group ? none : wedge_leading_to(own.previous_point);
    for (int tried = 0; other != none && tried < max_faces_tried_per_edge; ++tried) {
        if (wedges_[other].smoothing_group == own.smoothing_group &&
            is_gentle(own, wedges_[other])) {
            const int joining = leader_of(wedge);
            const int staying = leader_of(other);
            if (joining != staying) {
                wedges_[joining].leader = staying;
                wedges_[staying].sum = wedges_[staying].sum + wedges_[joining].sum;
            }
        }
        other = wedges_[other].same_next_point;
    }
}

/// A triangle with no area covers no pixel, so any direction serves.
void CreaseNormals::set_normal(int place, const Direction& direction) {
    const double length = std::sqrt(direction.dot(direction));
    const Direction unit = length > 0 ? direction * (1 / length) : Direction{0, 0, 1};
    normals_[place] = {static_cast<float>(unit.x), static_cast<float>(unit.y),
                       static_cast<float>(unit.z)};
}

void CreaseNormals::survey(const std::vector<int>& corners) {
    set_wedges(corners);
    link_wedges();
    for (const Wedge& wedge : wedges_) {
        if (const int other = wedge_leading_to(wedge.previous_point);
            other != none && wedge.double_area > 0) {
            const double cosine = cosine_between(wedge, wedges_[other]);
            ++edges_;
            area_ += wedge.double_area;
            flat_area_ += cosine > flat_cosine ? wedge.double_area : 0;
            flat_ += cosine > flat_cosine ? 1 : 0;
            gentle_ += cosine > crease_cosine && cosine < gentle_cosine ? 1 : 0;
            sharp_ += cosine <= crease_cosine ? 1 : 0;
        }
    }
}

void CreaseNormals::find_flat_neighbors(const std::vector<int>& corners,
                                        std::vector<int>& flat_neighbors) {
    set_wedges(corners);
    link_wedges();
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const int other = wedge_leading_to(wedges_[i].previous_point);
        const bool is_flat =
            other != none && cosine_between(wedges_[i], wedges_[other]) > flat_cosine;
        flat_neighbors[corners[i]] = is_flat ? wedges_[other].triangle : none;
    }
}

void CreaseNormals::go_to_point(const std::vector<int>& corners) {
    const auto count = static_cast<int>(corners.size());
    set_wedges(corners);
    normals_.resize(2 * corners.size());
    if (smooth_as_one()) {
        return;
    }
    link_wedges();
    for (int wedge = 0; wedge < count; ++wedge) {
        join_across_gentle_edge(wedge);
    }
    for (int wedge = 0; wedge < count; ++wedge) {
        wedges_[wedge].leader = leader_of(wedge);
        if (wedges_[wedge].leader == wedge) {
            set_normal(wedge, wedges_[wedge].sum);
        }
    }
    for (int wedge = 0; wedge < count; ++wedge) {
        Wedge& own = wedges_[wedge];
        const Direction& sum = wedges_[own.leader].sum;
        const double length = std::sqrt(sum.dot(sum));
        if (is_smooth(own) ? length == 0
                           : own.cross.dot(sum) <= max_lean_cosine * own.double_area * length) {
            own.leader = count + wedge;
            set_normal(own.leader, own.cross);
        }
    }
}

}  // namespace rst
