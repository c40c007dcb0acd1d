// Reads a Frame from a rasterizer that has been drawn in: its colour, its maps, and any points.
#pragma once

#include <memory>
#include <vector>

#include "rasterizer.hpp"
#include "scene/lens.hpp"
#include "scene/normal_map.hpp"
#include "scene/points.hpp"

namespace rst {

// One thread's. It keeps its memory from one frame to the next.
class FrameReader {
public:
    // Whoever draws the frame fills these in.
    std::vector<DrawnPart> parts;  // One for each draw.
    PointBuffer points;
    std::shared_ptr<const Lens> lens;  // It may be null, unless Frame::Points is wanted.

    // As Scene::render. It configures the target, and calls `draw` to clear it and draw there.
    void render(rasterizer& target, const Scene::Settings& settings,
                const std::function<void(Primitive)>& draw, int wanted, Frame& frame);

private:
    void read(rasterizer& source, int wanted, const platform::ThreadPool& pool, Frame& frame);
    void read_color(rasterizer& source, bool has_alpha, const platform::ThreadPool& pool,
                    Frame& frame);
    void read_maps(rasterizer& source, int wanted, const platform::ThreadPool& pool, Frame& frame);
    void derive_row(int y, int wanted, const Maps& maps, pipeline::DrawRange draws,
                    Frame& frame) const;
    void add_points(int wanted, const cv::Mat& depth, const platform::ThreadPool& pool,
                    Frame& frame) const;

    Maps spare_;  // For maps that only lead to others.
    cv::Mat pinhole_picture_;
};

}  // namespace rst
