// Each position is hashed to a point in a plane of integers. There, a face's signed area depends
// only on its outline, and its twin's is the negative.
#include "scene/readers/twins.hpp"

#include <array>
#include <cstdint>

#include "scene/readers/welder.hpp"

namespace rst::readers {
namespace {

/// Calls visit(area, first triangle, count, is a pair) for each face.
template <class Visit>
void for_each_face(const RawMesh& raw, const Positions& positions, const Visit& visit) {
    const auto area_of = [&](std::size_t triangle) {
        const int* const points = &raw.point_of_corner[3 * triangle];
        const auto hash = [&](int i) { return Welder::hash(positions[points[i]].cast<double>()); };
        const std::array x{hash(0), hash(1), hash(2)};
        const auto y = [&](int i) { return x[i] << 29U | x[i] >> 35U; };
        return (x[1] - x[0]) * (y(2) - y(0)) - (x[2] - x[0]) * (y(1) - y(0));
    };
    auto polygon = raw.polygons.begin();
    std::uint64_t last = 0;
    for (std::size_t first = 0, count = 1; first < raw.triangle_count(); first += count) {
        const bool is_polygon = polygon != raw.polygons.end() &&
                                static_cast<std::size_t>(polygon->first_triangle) == first;
        count = is_polygon ? (polygon++)->corner_count - 2 : 1;
        std::uint64_t area = 0;
        for (std::size_t i = first; i < first + count; ++i) {
            area += area_of(i);
        }
        visit(area, first, count, false);
        if (last != 0 && area != 0 && !is_polygon) {
            visit(last + area, first - 1, 2, true);
        }
        last = is_polygon ? 0 : area;
    }
}

/// Without a branch, which could not be foreseen.
std::uint64_t size_of(std::uint64_t area) {
    const std::uint64_t sign = 0 - (area >> 63U);
    return (area ^ sign) - sign;
}

/// A set that may wrongly hold one value in thirty. A value and its negative share a word.
class Filter {
public:
    explicit Filter(std::size_t count) : words_(count / 4 + 1) {}

    /// Returns whether its negative may have been added.
    bool add(std::uint64_t area) {
        const std::uint64_t size = size_of(area);
        const std::uint64_t bits =
            1ULL << (size >> 8U & 31U) | 1ULL << (size >> 13U & 31U) | 1ULL << (size >> 18U & 31U);
        const std::uint64_t half = area >> 63U << 5U;
        const std::uint64_t own = bits << half;
        const std::uint64_t other = bits << (32 - half);
        std::uint64_t& word = words_[(size >> 31U & 0xFFFFFFFF) * words_.size() >> 32U];
        word |= own;
        return (word & other) == other;
    }

private:
    std::vector<std::uint64_t> words_;
};

/// The size of each face that has a twin, and of some others.
std::vector<std::uint64_t> suspect_sizes(const RawMesh& raw, const Positions& positions) {
    std::vector<std::uint64_t> suspects;
    Filter filter(raw.triangle_count());
    for_each_face(raw, positions, [&](std::uint64_t area, std::size_t, std::size_t, bool) {
        if (area != 0 && filter.add(area)) {
            suspects.push_back(size_of(area));
        }
    });
    return suspects;
}

Eigen::Vector3d face_normal(const RawMesh& raw, const Positions& positions, std::size_t triangle) {
    const auto point = [&](std::size_t i) -> Eigen::Vector3d {
        return positions[raw.point_of_corner[3 * triangle + i]].cast<double>();
    };
    return (point(1) - point(0)).cross(point(2) - point(0)).normalized();
}

}  // namespace

std::vector<std::size_t> find_twins(const RawMesh& raw, const Positions& positions) {
    const std::vector<std::uint64_t> suspects = suspect_sizes(raw, positions);
    std::vector<bool> is_suspect(64 * suspects.size() + 1);
    const auto bit_of = [&](std::uint64_t area) {
        return (size_of(area) >> 35U) * is_suspect.size() >> 28U;
    };
    for (const std::uint64_t area : suspects) {
        is_suspect[bit_of(area)] = true;
    }

    struct Face {
        std::uint64_t area;
        std::uint32_t first, count;
        bool operator<(const Face& other) const { return area < other.area; }
    };
    const auto is_level = [&](std::size_t first) {
        return face_normal(raw, positions, first).dot(face_normal(raw, positions, first + 1)) >
               0.9999;
    };
    std::vector<Face> faces;
    faces.reserve(2 * suspects.size());
    for_each_face(raw, positions,
                  [&](std::uint64_t area, std::size_t first, std::size_t count, bool is_pair) {
                      // The two halves of a tetrahedron have one outline too.
                      if (area != 0 && is_suspect[bit_of(area)] && (!is_pair || is_level(first))) {
                          faces.push_back({area, static_cast<std::uint32_t>(first),
                                           static_cast<std::uint32_t>(count)});
                      }
                  });
    std::sort(faces.begin(), faces.end());
    std::vector<std::size_t> twins;
    for (const Face& face : faces) {
        const bool has_twin =
            std::binary_search(faces.begin(), faces.end(), Face{0 - face.area, 0, 0});
        for (std::size_t i = 0; has_twin && i < face.count; ++i) {
            twins.push_back(face.first + i);
        }
    }
    std::sort(twins.begin(), twins.end());
    return twins;
}

bool make_one_sided(const std::vector<std::size_t>& twins, const Positions& positions,
                    RawMesh& raw) {
    int no_normal = none;
    for (const std::size_t triangle : twins) {
        raw.one_sided.resize(raw.triangle_count());
        raw.one_sided[triangle] = true;
        const Eigen::Vector3d face = face_normal(raw, positions, triangle);
        for (std::size_t corner = 3 * triangle; corner < 3 * triangle + 3; ++corner) {
            const Eigen::Vector3f* normal = raw.normals.find(corner, raw.point_of_corner[corner]);
            if (normal != nullptr && normal->cast<double>().dot(face) < 0) {
                no_normal = no_normal == none ? raw.normals.add({0, 0, 0}) : no_normal;
                raw.normals.set_index(corner, no_normal);
            }
        }
    }
    return no_normal != none;
}

}  // namespace rst::readers
