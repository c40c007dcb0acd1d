// The places, right and wrong, where rasterizers put a pixel's samples.
#pragma once

#include <vector>

#include "learn/check/coverage.hpp"

namespace rst::learn {

constexpr int largest_grid_side = 8;

struct Sampling {
    int side;
    bool rotated;
    Eigen::Vector2d shift;  // Of the samples' mean from the pixel's centre.
    SamplePoints offsets;
};

inline Sampling grid(int side, double spacing, const Eigen::Vector2d& shift = {0.0, 0.0}) {
    Sampling sampling{side, false, shift, {}};
    const double middle_index = (side - 1) / 2.0;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            sampling.offsets.emplace_back(shift.x() + (x - middle_index) * spacing,
                                          shift.y() + (y - middle_index) * spacing);
        }
    }
    return sampling;
}

// The four samples of a GPU. Their y points up in some APIs and down in others.
inline Sampling rotated_grid(double y_sign) {
    const Eigen::Vector2d a(-0.125, -0.375 * y_sign);
    const Eigen::Vector2d b(0.375, -0.125 * y_sign);
    return {2, true, Eigen::Vector2d::Zero(), {a, b, -a, -b}};
}

// Right ones first, so that they win a tie.
inline std::vector<Sampling> samplings() {
    std::vector<Sampling> all{rotated_grid(1), rotated_grid(-1)};
    for (int side = 1; side <= largest_grid_side; ++side) {
        all.push_back(grid(side, 1.0 / side));
        if (side > 1) {
            all.push_back(grid(side, 1.0 / (side + 1)));  // At 1/3 and 2/3, and the like.
        }
    }
    // A flipped picture turns the bottom left corner into any of the four.
    const SamplePoints corners{{-0.5, -0.5}, {-0.5, 0.5}, {0.5, -0.5}, {0.5, 0.5}};
    const SamplePoints sides{{-0.5, 0.0}, {0.0, -0.5}, {0.5, 0.0}, {0.0, 0.5}};
    for (const Eigen::Vector2d& corner : corners) {
        for (int side = 1; side <= largest_grid_side; ++side) {
            all.push_back(grid(side, 1.0 / side, corner));
            if (side > 1) {
                all.push_back(grid(side, 1.0 / side, corner / side));  // At i / N.
            }
        }
        all.push_back(grid(2, 1, 2 * corner));  // At x - 0.25 and x + 0.25, truncated to int.
    }
    for (const Eigen::Vector2d& side : sides) {
        all.push_back(grid(1, 1, side));  // 0.5 added to one coordinate only.
    }
    return all;
}

}  // namespace rst::learn
