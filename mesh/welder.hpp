// Gives equal positions one index, for formats that repeat a point in each face.
#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

namespace rst {

/// A hash table with open addressing: a quarter of std::unordered_map's memory, and no node to
/// allocate for each of millions of points.
class Welder {
public:
    /// `points` starts empty, and grows only through this object.
    explicit Welder(std::vector<Eigen::Vector3d>& points, std::size_t likely_count = 0)
        : points_(points) {
        points.reserve(likely_count);
        make_room(likely_count);
    }

    /// The index of `point`, which is finite; it is appended if it is new.
    int index_of(const Eigen::Vector3d& point) {
        make_room(points_.size() + 1);
        return find_or_add(point, hash(point));
    }

    /// The same for many. It first reads all their slots, so that the cache misses overlap.
    void append_indices(const std::vector<Eigen::Vector3d>& many, std::vector<int>& indices) {
        make_room(points_.size() + many.size());
        hashes_.resize(many.size());
        std::transform(many.begin(), many.end(), hashes_.begin(), hash);
        const volatile std::uint32_t* const slots = slots_.data();
        for (const std::uint64_t own : hashes_) {
            [[maybe_unused]] const std::uint32_t read = slots[own & mask()];
        }
        for (std::size_t i = 0; i < many.size(); ++i) {
            indices.push_back(find_or_add(many[i], hashes_[i]));
        }
    }

    static std::uint64_t hash(const Eigen::Vector3d& point) {
        constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
        std::uint64_t mixed = 0;
        for (int axis = 0; axis < 3; ++axis) {
            const double value = point[axis] + 0.0;  // Turns -0 into 0.
            std::uint64_t bits = 0;
            std::memcpy(&bits, &value, sizeof bits);
            mixed = (mixed ^ bits ^ (bits >> 32U)) * golden_ratio;
            mixed ^= mixed >> 32U;
        }
        return mixed;
    }

private:
    /// A slot has 0, or an index plus 1. Its spare bits hold more of the hash, so that other points
    /// are seldom fetched.
    std::uint32_t& slot_for(const Eigen::Vector3d& point, std::uint64_t own_hash) {
        std::size_t at = own_hash & mask();
        while (slots_[at] != 0 && ((slots_[at] & ~mask()) != tag_of(own_hash) ||
                                   points_[(slots_[at] & mask()) - 1] != point)) {
            at = (at + 1) & mask();
        }
        return slots_[at];
    }
    std::uint32_t mask() const { return static_cast<std::uint32_t>(slots_.size() - 1); }
    std::uint32_t tag_of(std::uint64_t own_hash) const {
        return static_cast<std::uint32_t>(own_hash >> 32U) & ~mask();
    }

    int find_or_add(const Eigen::Vector3d& point, std::uint64_t own_hash) {
        std::uint32_t& slot = slot_for(point, own_hash);
        if (slot == 0) {
            points_.push_back(point);
            slot = tag_of(own_hash) | static_cast<std::uint32_t>(points_.size());
        }
        return static_cast<int>((slot & mask()) - 1);
    }

    void make_room(std::size_t count) {
        if (4 * count < 3 * slots_.size()) {
            return;
        }
        std::size_t size = 64;
        while (4 * count >= 3 * size) {
            size *= 2;
        }
        slots_.assign(size, 0);
        for (std::size_t i = 0; i < points_.size(); ++i) {
            const std::uint64_t own_hash = hash(points_[i]);
            slot_for(points_[i], own_hash) = tag_of(own_hash) | static_cast<std::uint32_t>(i + 1);
        }
    }

    std::vector<Eigen::Vector3d>& points_;
    std::vector<std::uint32_t> slots_;
    std::vector<std::uint64_t> hashes_;
};

}  // namespace rst
