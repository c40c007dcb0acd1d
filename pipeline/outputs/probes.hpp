// Maps whose pixels each look through a point of their own in the frame, as through a real lens.
#pragma once

#include <atomic>
#include <cstdint>
#include <opencv2/core/mat.hpp>
#include <vector>

#include "pipeline/clip/clip.hpp"
#include "pipeline/maps.hpp"

namespace rst::pipeline {

// Any number of threads may read one.
class Probes {
public:
    // For each pixel of the maps, a point inside the frame, counted from its first pixel's centre.
    Probes(cv::Mat2f points, cv::Size frame);

    // For each probe, its nearest triangle so far. It is kept from one frame to the next.
    using Hits = std::vector<std::atomic<std::uint64_t>>;

    // As rasterizer::read_maps.
    void read_maps(const std::vector<DrawCall>& draws, const Crew& crew, Kernel kernel, int wanted,
                   Maps& maps, Hits& hits) const;

private:
    void test(const Piece& piece, Hits& hits) const;

    cv::Mat2f points_;
    cv::Size frame_;
    // The probes in subpixels, sorted by the frame's pixel that they lie in.
    std::vector<cv::Point> sorted_;
    std::vector<int> starts_;  // By the frame's pixel.
    cv::Mat1i places_;         // By the maps' pixel.
};

}  // namespace rst::pipeline
