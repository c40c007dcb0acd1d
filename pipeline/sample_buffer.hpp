// The frame: a colour and a depth for every sample of every pixel.
#pragma once

#include <cstddef>
#include <limits>
#include <opencv2/core/mat.hpp>

#include "pipeline/color.hpp"
#include "pipeline/limits.hpp"
#include "pipeline/sample_pattern.hpp"

namespace rst::pipeline {

// Depth is kept as nearness, so that larger is nearer: see Triangle::v.
constexpr float nothing_drawn = -std::numeric_limits<float>::infinity();

// A frame's size and sample pattern, and its division into tiles.
struct FrameLayout {
    // Throws std::invalid_argument past max_side or max_samples.
    FrameLayout(int frame_width, int frame_height, SamplePattern sample_pattern);

    int tile_count() const { return tiles_across * tiles_down; }
    // The part of the frame that a tile covers. Those at the right and bottom are cut short.
    cv::Rect tile_rect(int tile) const;

    int width;
    int height;
    SampleOffsets pattern;
    int tiles_across = 0;
    int tiles_down = 0;
};

// Clearing only takes a note, and memory is taken at the first prepare(). The vector kernel goes
// from a blank frame to the picture in cache, so most frames never need either.
class SampleBuffer {
public:
    explicit SampleBuffer(const FrameLayout& layout) : layout_(layout) {}

    const FrameLayout& layout() const { return layout_; }

    void clear_color(Color background);
    void clear_depth() { depth_is_clear_ = true; }
    bool is_blank() const { return color_is_clear_ && depth_is_clear_; }
    Color background() const { return background_; }

    // Carries out the clears. Everything below needs it first.
    void prepare();

    Color& color(int x, int y, int sample) { return colors_.ptr<Color>()[index(x, y, sample)]; }
    Color color(int x, int y, int sample) const {
        return colors_.ptr<Color>()[index(x, y, sample)];
    }
    float& nearness(int x, int y, int sample) {
        return nearness_.ptr<float>()[index(x, y, sample)];
    }
    // Gives all of a pixel's samples one colour.
    void fill_pixel(int x, int y, Color fill);

    // A tile is its blocks, row by row. A block is 16 pixels' first samples, then their second...
    Color* tile_colors(int tile) { return colors_.ptr<Color>(tile); }
    float* tile_nearness(int tile) { return nearness_.ptr<float>(tile); }

private:
    std::size_t index(unsigned x, unsigned y, int sample) const {
        const std::size_t tile = y / tile_height * layout_.tiles_across + x / tile_width;
        const std::size_t block =
            y % tile_height / block_side * blocks_across + x % tile_width / block_side;
        const std::size_t pixel = y % block_side * block_side + x % block_side;
        return ((tile * tile_blocks + block) * layout_.pattern.count + sample) * block_pixels +
               pixel;
    }

    FrameLayout layout_;
    cv::Mat colors_;  // One row a tile.
    cv::Mat nearness_;
    Color background_ = 0;
    bool color_is_clear_ = true;
    bool depth_is_clear_ = true;
};

}  // namespace rst::pipeline
