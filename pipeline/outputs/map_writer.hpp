// The maps that a pass fills.
#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "pipeline/buffers/draw_call.hpp"
#include "pipeline/maps.hpp"
#include "pipeline/outputs/sample_buffer.hpp"

namespace rst::pipeline {

constexpr Color no_triangle = 0xFFFFFFFF;

class MapWriter {
public:
    // Makes room for the wanted maps. Throws if the triangles cannot all have an id.
    MapWriter(int wanted, cv::Size size, DrawRange draws, Maps& maps);

    // For the plain loop: from one sample a pixel, which holds a triangle's id or `no_triangle`.
    void write(const SampleBuffer& ids) const;
    // One row, from those ids. `points` says where in the frame each pixel looks, counted from the
    // first pixel's centre; if null, each looks through its own.
    void write_row(int y, const std::vector<Color>& ids, const cv::Vec2f* points) const;

    // They share the caller's memory. One that is not wanted is empty.
    Maps wanted_maps;

private:
    DrawRange draws_;
};

}  // namespace rst::pipeline
