// One run over the binned draws: what all of its tiles share.
#pragma once

#include <cstdint>
#include <opencv2/core/mat.hpp>
#include <vector>

#include "kernel/bins/bin_store.hpp"
#include "pipeline/map_writer.hpp"

namespace rst::kernel {

// Where a pass goes: into one of these.
struct Output {
    const SampleBuffers* samples = nullptr;  // Allocated. Without them, the frame starts blank.
    cv::Mat* picture = nullptr;              // CV_8UC3 or CV_8UC4.
    Color background = 0;
    const MapWriter* maps = nullptr;
};

struct Pass {
    DrawRange draws;
    const TileLayout& layout;
    const std::vector<BinStore>& stores;
    Output output;
    std::uint64_t number;  // No other pass of these workers has it.
    bool culls = false;    // In any draw.
    bool has_textures = false;
    bool has_holes = false;
    bool has_shaders = false;
    bool blends = false;  // Only a picture's pass does.

    bool is_blended(int draw) const { return blends && draws[draw].surface.blends; }
};

}  // namespace rst::kernel
