// Finds faces that are modelled once for each side. Each position is hashed to a point in a plane
// of integers. There, a face's signed area depends only on its outline, and its twin's is the
// negative.
#include "mesh/twins.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <iterator>

namespace rst {
namespace {

/// Mirror images differ only in their signs, and each of those must change all of it.
inline std::uint64_t hash_of(const Eigen::Vector3f& point) {
    const auto mixed = [&](std::uint64_t hash, int axis) {
        const float value = point[axis] + 0.0F;  // Turns -0 into 0.
        std::uint32_t bits = 0;
        std::memcpy(&bits, &value, sizeof bits);
        hash = (hash ^ bits) * 0x9E3779B97F4A7C15;
        return hash ^ hash >> 32U;
    };
    return mixed(mixed(mixed(0x2545F4914F6CDD1D, 0), 1), 2);
}

/// Calls visit(area, first triangle, count, is a pair) for each face.
template <class Visit>
void for_each_face(const RawMesh& raw, const Positions& positions, const Visit& visit) {
    const auto area_of = [&](std::size_t triangle) {
        const int* const points = &raw.point_of_corner[3 * triangle];
        const auto hash = [&](int i) { return hash_of(positions[points[i]]); };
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
class BloomFilter {
public:
    explicit BloomFilter(std::size_t count) : words_(count / 4 + 1) {}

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
    BloomFilter filter(raw.triangle_count());
    std::array<std::uint64_t, 1024> areas{};
    std::size_t count = 0;
    // Many at a time, and with no branch, so that the cache misses overlap.
    const auto add_areas = [&] {
        std::size_t kept = 0;
        for (std::size_t i = 0; i < count; ++i) {
            const std::uint64_t area = areas[kept] = areas[i];
            kept += filter.add(area) ? 1 : 0;
        }
        std::transform(areas.begin(), areas.begin() + kept, std::back_inserter(suspects), size_of);
        count = 0;
    };
    for_each_face(raw, positions, [&](std::uint64_t area, std::size_t, std::size_t, bool) {
        areas[count] = area;
        count += area != 0 ? 1 : 0;
        if (count == areas.size()) {
            add_areas();
        }
    });
    add_areas();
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
        bool is_pair;
        bool operator<(const Face& other) const { return area < other.area; }
    };
    std::vector<Face> faces;
    faces.reserve(2 * suspects.size());
    for_each_face(raw, positions,
                  [&](std::uint64_t area, std::size_t first, std::size_t count, bool is_pair) {
                      if (area != 0 && is_suspect[bit_of(area)]) {
                          faces.push_back({area, static_cast<std::uint32_t>(first),
                                           static_cast<std::uint32_t>(count), is_pair});
                      }
                  });
    // Most are there by chance, and then no face has the bit of their negative.
    std::fill(is_suspect.begin(), is_suspect.end(), false);
    const auto signed_bit_of = [&](std::uint64_t area) {
        return (area & 0xFFFFFFF) * is_suspect.size() >> 28U;
    };
    for (const Face& face : faces) {
        is_suspect[signed_bit_of(face.area)] = true;
    }
    // The two halves of a tetrahedron have one outline too.
    const auto is_bent = [&](std::size_t first) {
        return face_normal(raw, positions, first).dot(face_normal(raw, positions, first + 1)) <=
               0.9999;
    };
    const auto is_single = [&](const Face& face) {
        return !is_suspect[signed_bit_of(0 - face.area)] || (face.is_pair && is_bent(face.first));
    };
    faces.erase(std::remove_if(faces.begin(), faces.end(), is_single), faces.end());
    std::sort(faces.begin(), faces.end());
    std::vector<std::size_t> twins;
    for (const Face& face : faces) {
        const bool has_twin =
            std::binary_search(faces.begin(), faces.end(), Face{0 - face.area, 0, 0, false});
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

}  // namespace rst
