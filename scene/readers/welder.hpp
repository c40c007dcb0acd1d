// Gives equal positions one index, for formats that repeat a point in each face.
#pragma once

#include <Eigen/Core>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

namespace rst::readers {

/// A hash table with open addressing: a quarter of std::unordered_map's memory, and no node to
/// allocate for each of millions of points.
class Welder {
public:
    /// `points` starts empty, and grows only through this object.
    explicit Welder(std::vector<Eigen::Vector3d>& points) : points_(points) {}

    /// The index of `point`, which is finite; it is appended if it is new.
    int index_of(const Eigen::Vector3d& point) {
        if (2 * points_.size() >= slots_.size()) {
            grow();
        }
        int& slot = slot_for(point);
        if (slot == vacant) {
            slot = static_cast<int>(points_.size());
            points_.push_back(point);
        }
        return slot;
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
    static constexpr int vacant = -1;

    int& slot_for(const Eigen::Vector3d& point) {
        const std::size_t mask = slots_.size() - 1;
        std::size_t at = hash(point) & mask;
        while (slots_[at] != vacant && points_[slots_[at]] != point) {
            at = (at + 1) & mask;
        }
        return slots_[at];
    }

    void grow() {
        slots_.assign(slots_.empty() ? 64 : 2 * slots_.size(), vacant);
        for (std::size_t i = 0; i < points_.size(); ++i) {
            slot_for(points_[i]) = static_cast<int>(i);
        }
    }

    std::vector<Eigen::Vector3d>& points_;
    std::vector<int> slots_;
};

}  // namespace rst::readers
