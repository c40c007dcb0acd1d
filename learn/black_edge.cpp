// Compare this loop with rasterize_triangle in rasterizer.cpp.
#include "learn/black_edge.hpp"

#include "learn/pieces.hpp"
#include "pipeline/interpolator.hpp"

namespace rst::learn {
namespace {

using namespace pipeline;

void rasterize(const Triangle& triangle, Interpolator surface, cv::Mat3b& colors,
               cv::Mat1f& depths) {
    constexpr SampleOffsets pattern = sample_offsets(SamplePattern::Grid2x2);
    const Edges edges = triangle.edges();
    const PixelBox box = triangle.boundingBox(colors.cols, colors.rows);
    for (int y = box.top; y <= box.bottom; ++y) {
        for (int x = box.left; x <= box.right; ++x) {
            int covered = 0;
            for (int s = 0; s < pattern.count; ++s) {
                covered += inside(edges, sample_position(x, y, pattern[s])) ? 1 : 0;
            }
            if (covered == 0) {
                continue;
            }
            // The mistake: one covered sample claims the whole pixel's depth, and the samples
            // that were not covered count as black. Nothing behind can fill them in.
            const float nearness = surface.nearness(x, y, pixel_center);
            if (nearness > depths(y, x) && !surface.is_cut_out(x, y)) {
                depths(y, x) = nearness;
                colors(y, x) = to_bgr(surface.color(x, y)) * (covered / 4.0);
            }
        }
    }
}

}  // namespace

cv::Mat black_edge_picture(const rasterizer& source) {
    const Frame& frame = Frame::of(source);
    cv::Mat3b colors(source.height(), source.width(), to_bgr(frame.samples.background()));
    cv::Mat1f depths(source.height(), source.width(), nothing_drawn);
    for_each_piece(frame, [&](const Triangle& triangle, const DrawCall& draw, int index) {
        rasterize(triangle, Interpolator(triangle, draw, index), colors, depths);
    });
    return colors;
}

}  // namespace rst::learn
