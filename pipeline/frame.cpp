// The frame's list of draws.
#include "pipeline/frame.hpp"

#include <limits>
#include <stdexcept>
#include <string>
#include <utility>

namespace rst::pipeline {
namespace {

std::int64_t triangles_in(const std::vector<DrawCall>& draws) {
    return draws.empty() ? 0 : draws.back().first_id + draws.back().triangle_count;
}

}  // namespace

DrawCall Frame::capture(pos_buf_id positions, ind_buf_id indices, const Surface& surface) const {
    DrawCall draw = buffers.bind(positions, indices, surface);
    const FrameLayout& layout = samples.layout();
    draw.transform =
        make_transform(model, view, projection, layout.width, layout.height, depth_clip);
    draw.culling = culling;
    return draw;
}

void Frame::add(DrawCall draw) {
    if (!draws.empty() && draw.transform.perspective != is_perspective()) {
        throw std::invalid_argument(
            "perspective and orthographic depths cannot be compared: call clear(Buffers::Depth) "
            "between the two");
    }
    draw.first_id = triangles_in(draws);
    draws.push_back(draw);
    floats_are_current = false;
}

void Frame::forget_draws() {
    draws.clear();
    finished = 0;
    was_read = false;
}

cv::Mat Frame::tiled_image() {
    if (samples.is_blank() && !std::exchange(was_read, true)) {
        if (std::optional<cv::Mat> picture = tiles.render_picture(waiting(), samples)) {
            return *picture;
        }
    }
    samples.prepare();
    tiles.render(waiting(), samples);
    finished = draws.size();
    return tiles.resolve(samples);
}

std::vector<DrawCall> Frame::id_draws() const {
    if (triangles_in(draws) > std::numeric_limits<std::int32_t>::max()) {
        throw std::overflow_error(
            "more than 2^31 triangles were drawn since the depth was cleared");
    }
    std::vector<DrawCall> result = draws;
    for (DrawCall& draw : result) {
        draw.paints_ids = true;
    }
    return result;
}

void Frame::check_sample(int x, int y, int sample) const {
    const FrameLayout& layout = samples.layout();
    if (x < 0 || x >= layout.width || y < 0 || y >= layout.height || sample < 0 ||
        sample >= layout.pattern.count) {
        using std::to_string;
        throw std::invalid_argument("there is no sample " + to_string(sample) + " of pixel " +
                                    to_string(x) + "," + to_string(y) + ": the frame is " +
                                    to_string(layout.width) + "x" + to_string(layout.height) +
                                    " with " + to_string(layout.pattern.count) + " a pixel");
    }
}

}  // namespace rst::pipeline
