// All that a rasterizer remembers between calls.
#pragma once

#include <Eigen/Core>
#include <cstddef>
#include <vector>

#include "pipeline/buffer_store.hpp"
#include "pipeline/draw_call.hpp"
#include "pipeline/sample_buffer.hpp"
#include "pipeline/tile_renderer.hpp"

namespace rst::pipeline {

struct Frame {
    explicit Frame(const FrameLayout& layout) : samples(layout) {}

    // For the teaching tools, which tell a pixel's story from the pipeline's own numbers.
    template <class Rasterizer>
    static Frame& of(Rasterizer& rasterizer) {
        return *rasterizer.frame_;
    }

    // A draw with the present settings. Throws if the handles do not fit.
    DrawCall capture(pos_buf_id positions, ind_buf_id indices, const Surface& surface) const;
    // Gives the draw its ids and appends it. Throws if its kind of depth is not the frame's.
    void add(DrawCall draw);
    void forget_draws();
    // image(), by the vector kernel.
    cv::Mat tiled_image();
    // Copies of the draws that paint triangle ids in place of colours.
    std::vector<DrawCall> id_draws() const;
    // Throws unless the frame has such a sample.
    void check_sample(int x, int y, int sample) const;

    DrawRange waiting() const { return {draws.data() + finished, draws.data() + draws.size()}; }
    bool is_perspective() const { return !draws.empty() && draws.front().transform.perspective; }
    bool uses_tiles() const { return kernel == Kernel::Vector && vector_kernel() != nullptr; }

    BufferStore buffers;
    Eigen::Matrix4f model = Eigen::Matrix4f::Identity();
    Eigen::Matrix4f view = Eigen::Matrix4f::Identity();
    Eigen::Matrix4f projection = Eigen::Matrix4f::Identity();
    bool depth_clip = false;
    Culling culling = Culling::None;
    Color background = 0;
    Kernel kernel = Kernel::Vector;

    // The filled draws since the depth was cleared. The first `finished` are in `samples`. The
    // vector kernel lets the rest wait for a read, so that it visits each tile once for all.
    std::vector<DrawCall> draws;
    std::size_t finished = 0;
    SampleBuffer samples;
    TileRenderer tiles;
    // Whether a picture was made straight from the waiting draws. Making another would repeat
    // them, so the second read keeps the samples.
    bool was_read = false;

    std::vector<Eigen::Vector3f> floats;  // What frame_buffer() returns.
    bool floats_are_current = false;
};

}  // namespace rst::pipeline
