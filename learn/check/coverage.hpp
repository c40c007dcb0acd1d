// Which of a pixel's samples a triangle covers, when its edges are known only within a margin.
#pragma once

#include <Eigen/Core>
#include <bitset>
#include <cmath>
#include <vector>

#include "learn/check/placement.hpp"

namespace rst::learn {

// A sample this near an edge may fall either way. Snapping vertices to 1/256 pixel moves an edge
// by up to 0.003 pixels, and float arithmetic by less.
constexpr double tie_pixels = 0.005;

// No sample that is tried lies further from its pixel's centre than 1.5 pixels in x and in y.
constexpr double sample_reach_pixels = 2.2;

using SamplePoints = std::vector<Eigen::Vector2d>;  // From the pixel's centre.
using SampleMask = std::bitset<64>;

struct Coverage {
    SampleMask surely;
    SampleMask possibly;
};

class Shape {
public:
    Shape() = default;

    // Stands for the outline at every scale from 1 - spread to 1 + spread about the frame's middle.
    Shape(const Outline& outline, double spread, double margin_pixels) {
        const double area = twice_area(outline);
        if (area == 0) {
            return;
        }
        box_low_ = box_high_ = outline.front();
        for (std::size_t i = 0; i < outline.size(); ++i) {
            const Eigen::Vector2d along = outline[(i + 1) % outline.size()] - outline[i];
            const Eigen::Vector2d inward =
                Eigen::Vector2d(-along.y(), along.x()).normalized() * std::copysign(1.0, area);
            const double offset = inward.dot(outline[i]);
            edges_.push_back({inward, offset, margin_pixels + spread * std::abs(offset)});
            box_low_ = box_low_.cwiseMin(outline[i]);
            box_high_ = box_high_.cwiseMax(outline[i]);
        }
        box_low_ += spread * box_low_.cwiseAbs();
        box_high_ -= spread * box_high_.cwiseAbs();
    }

    Coverage cover(const Eigen::Vector2d& centre, const SamplePoints& samples) const {
        if (edges_.empty()) {
            return {};
        }
        const SampleMask all = ~SampleMask() >> (SampleMask().size() - samples.size());
        Coverage coverage{all, all};
        for (const Edge& edge : edges_) {
            const double inside = edge.inward.dot(centre) - edge.offset;
            if (inside < -edge.margin - sample_reach_pixels) {
                return {};
            }
            if (inside < edge.margin + sample_reach_pixels) {
                cut(coverage, edge, inside, samples);
            }
        }
        return coverage;
    }

    // False for the pixels that a loop misses if it rounds the bounding box inwards.
    bool box_holds_pixel(const Eigen::Vector2d& centre) const {
        return (centre - box_low_).cwiseMin(box_high_ - centre).minCoeff() > 0.5 - tie_pixels;
    }

private:
    struct Edge {
        Eigen::Vector2d inward;
        double offset;
        double margin;
    };

    static double twice_area(const Outline& outline) {
        double sum = 0;
        for (std::size_t i = 0; i < outline.size(); ++i) {
            const Eigen::Vector2d& next = outline[(i + 1) % outline.size()];
            sum += outline[i].x() * next.y() - outline[i].y() * next.x();
        }
        return sum;
    }

    static void cut(Coverage& coverage, const Edge& edge, double centre_inside,
                    const SamplePoints& samples) {
        for (std::size_t i = 0; i < samples.size(); ++i) {
            const double inside = centre_inside + edge.inward.dot(samples[i]);
            if (inside < edge.margin) {
                coverage.surely[i] = false;
            }
            if (inside < -edge.margin) {
                coverage.possibly[i] = false;
            }
        }
    }

    std::vector<Edge> edges_;
    Eigen::Vector2d box_low_ = Eigen::Vector2d::Zero();
    Eigen::Vector2d box_high_ = Eigen::Vector2d::Zero();
};

}  // namespace rst::learn
