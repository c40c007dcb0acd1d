// Compare this loop with rasterize_triangle in rasterizer.cpp.
#include "learn/black_edge.hpp"

#include "pipeline/fragment_shader.hpp"
#include "readback/inspector.hpp"

namespace rst::learn {
namespace {

using namespace pipeline;

void rasterize(const ClippedTriangle& clipped, cv::Mat3b& colors, cv::Mat1f& depths) {
    FragmentShader shader(clipped, 1);
    const Triangle triangle = shader.triangle();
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
            const float inverse_depth = triangle.perspectiveCorrectDepth(
                barycentrics(edges, sample_position(x, y, pixel_center)));
            if (inverse_depth <= depths(y, x)) {
                continue;
            }
            const Shaded shaded = shader(triangle,
                                         triangle.interpolate(triangle.perspectiveCorrectWeights(
                                             center_of(x), center_of(y))),
                                         x, y);
            if (shaded.has(0)) {
                depths(y, x) = inverse_depth;
                colors(y, x) = to_bgr(shaded.color) * (covered / 4.0);
            }
        }
    }
}

}  // namespace

cv::Mat black_edge_picture(rasterizer& source) {
    const Inspector frame(source);
    cv::Mat3b colors(source.layout().size(), to_bgr(frame.buffers().background));
    cv::Mat1f depths(source.layout().size(), nothing_drawn);
    frame.for_each_triangle(
        [&](const ClippedTriangle& clipped) { rasterize(clipped, colors, depths); });
    return colors;
}

}  // namespace rst::learn
