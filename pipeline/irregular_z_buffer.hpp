// Maps whose pixels each look through a point of their own in the frame, as through a real lens:
// the irregular Z-buffer of Johnson, Lee, Burns and Mark (2005).
#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "base/thread_pool.hpp"
#include "pipeline/clip.hpp"
#include "pipeline/map_writer.hpp"

namespace rst::pipeline {

// Any number of threads may read one.
struct SamplePositions {
    // For each pixel of the maps, a point inside the frame, counted from its first pixel's centre;
    // or `nowhere`, if the pixel sees nothing.
    SamplePositions(cv::Mat2f map_points, cv::Size frame, const platform::ThreadPool& pool = {});

    PixelBox pixels_in(cv::Range rows) const {
        return {0, rows.start, starts.cols - 2, rows.end - 1};
    }

    static constexpr float nowhere = -100;
    static constexpr int spares = 4;  // After each row's, so that a vector can be read from any.
    cv::Mat2f points;
    cv::Mat1i x, y;    // In subpixels, sorted by the frame's pixel that they lie in.
    cv::Mat1i starts;  // By the frame's pixel, with one more column.
    cv::Mat1i places;  // By the maps' pixel; -1 for nowhere.
};

// The nearest triangle at each position. Threads may work on different rows at once.
struct IrregularZBuffer {
    // They must outlive the use. Any memory is used again, and is yet to be cleared.
    void use(const SamplePositions& chosen);
    void clear(cv::Range rows);
    // To these rows of the frame. Triangles may come in any order.
    void add(const ClippedTriangle& clipped, cv::Range rows);
    // These rows of the maps.
    void write(cv::Range rows, const MapWriter& writer) const;

    const SamplePositions* positions = nullptr;
    std::vector<float> inverse_depths;
    std::vector<Color> ids;
};

}  // namespace rst::pipeline
