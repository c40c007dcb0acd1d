// Each sample lists the layers in front of it, sorts them, and takes them from far to near. So the
// order of drawing matters only for ties, and surfaces may cut through each other. A band of rows
// is done at a time, which keeps the lists small.
#include "pipeline/blending.hpp"

#include <algorithm>
#include <new>
#include <tuple>

#include "pipeline/fragment_shader.hpp"

namespace rst::pipeline {
namespace {

constexpr int band_rows = 16;

// A layer in one sample's list.
struct Node {
    float inverse_depth;
    std::uint32_t layer;
    std::uint32_t next;  // 0 at the end.
};

// The layers of each sample of some rows.
class Band {
public:
    Band(const SampleBuffers& samples, int top)
        : samples_(samples),
          layout_(samples.layout),
          top_(top),
          heads_(layout_.index(0, std::min(band_rows, layout_.height - top), 0)) {}

    void add(const ClippedTriangle& clipped) {
        FragmentShader shader(clipped, 1);
        const Triangle t = shader.triangle();
        const Edges edges = t.edges();
        const PixelBox box = clipped.box(
            {0, top_, layout_.width - 1, std::min(top_ + band_rows, layout_.height) - 1});
        for (int y = box.top; y <= box.bottom; ++y) {
            for (int x = box.left; x <= box.right; ++x) {
                const std::size_t layer = layers_.size();
                for (int s = 0; s < layout_.pattern.count; ++s) {
                    const SubpixelPoint sample = sample_position(x, y, layout_.pattern[s]);
                    if ((edges[0].at(sample) | edges[1].at(sample) | edges[2].at(sample)) < 0 ||
                        !inside(edges, sample)) {
                        continue;
                    }
                    const float inverse_depth =
                        t.perspectiveCorrectDepth(barycentrics(edges, sample));
                    if (inverse_depth < samples_.inverse_depth(x, y, s)) {
                        continue;
                    }
                    if (layers_.size() == layer) {
                        const Eigen::Vector3f weights =
                            t.perspectiveCorrectWeights(center_of(x), center_of(y));
                        const float opacity = shader.opacity(weights);
                        layers_.push_back(
                            {0, opacity,
                             opacity > 0 ? shader.color(t, t.interpolate(weights), x, y) : 0,
                             clipped.id()});
                    }
                    if (layers_.back().opacity > 0) {
                        push(heads_[layout_.index(x, y - top_, s)], inverse_depth);
                    }
                }
            }
        }
    }

    std::vector<Color> result() const {
        const Color* const below = &samples_.color(0, top_, 0);
        std::vector<Color> colors(below, below + heads_.size());
        std::vector<Layer> stack;
        for (std::size_t i = 0; i < heads_.size(); ++i) {
            stack.clear();
            for (std::uint32_t at = heads_[i]; at != 0; at = nodes_[at].next) {
                stack.push_back(layers_[nodes_[at].layer]);
                stack.back().inverse_depth = nodes_[at].inverse_depth;
            }
            colors[i] = stack.empty() ? colors[i] : blended(stack, colors[i]);
        }
        return colors;
    }

private:
    // The last layer.
    void push(std::uint32_t& head, float inverse_depth) {
        if (std::max(nodes_.size(), layers_.size()) > UINT32_MAX) {
            throw std::bad_alloc();
        }
        nodes_.push_back({inverse_depth, static_cast<std::uint32_t>(layers_.size() - 1), head});
        head = static_cast<std::uint32_t>(nodes_.size() - 1);
    }

    const SampleBuffers& samples_;
    const FrameLayout& layout_;
    int top_;
    std::vector<std::uint32_t> heads_;  // By sample.
    std::vector<Node> nodes_ = std::vector<Node>(1);
    std::vector<Layer> layers_;  // A pixel's samples share one, and the nodes have its depths.
};

}  // namespace

// As OpenGL does, on the stored values and with rounding after each layer. Alpha is blended too.
Color blended(std::vector<Layer>& layers, Color below) {
    // Of two in one place, the first drawn is in front.
    std::sort(layers.begin(), layers.end(), [](const Layer& a, const Layer& b) {
        return std::tie(a.inverse_depth, b.triangle, a.color, a.opacity) <
               std::tie(b.inverse_depth, a.triangle, b.color, b.opacity);
    });
    for (const Layer& layer : layers) {
        Color result = 0;
        for (int i = 0; i < 4; ++i) {
            const float mixed =
                layer.opacity * channel(layer.color, i) + (1 - layer.opacity) * channel(below, i);
            result |= static_cast<Color>(scalar::nearest_int(mixed)) << (8 * i);
        }
        below = result;
    }
    return below;
}

void blend(const std::vector<ClippedTriangle>& triangles, const SampleBuffers& samples,
           const platform::ThreadPool& pool) {
    if (triangles.empty()) {
        return;
    }
    samples.allocate();
    const FrameLayout& layout = samples.layout;
    const int count = (layout.height + band_rows - 1) / band_rows;
    std::vector<std::vector<const ClippedTriangle*>> members(count);
    for (const ClippedTriangle& clipped : triangles) {
        const PixelBox box = clipped.box(layout.pixels());
        for (int y = box.top / band_rows * band_rows; y <= box.bottom; y += band_rows) {
            members[y / band_rows].push_back(&clipped);
        }
    }
    std::vector<std::vector<Color>> results(count);
    pool(count, [&](int i) {
        if (!members[i].empty()) {
            Band band(samples, i * band_rows);
            for (const ClippedTriangle* clipped : members[i]) {
                band.add(*clipped);
            }
            results[i] = band.result();
        }
    });
    for (int i = 0; i < count; ++i) {
        std::copy(results[i].begin(), results[i].end(), &samples.color(0, i * band_rows, 0));
    }
}

}  // namespace rst::pipeline
