// Draws one triangle through the library, and saves it as triangle.png.
#include <opencv2/imgcodecs.hpp>
#include <rst/rasterizer.hpp>

int main() {
    rst::rasterizer r(400, 400);
    // With no matrices set, the frame shows x and y from -1 to 1.
    const auto positions = r.load_positions({{-0.8F, -0.7F, 0}, {0.8F, -0.7F, 0}, {0, 0.8F, 0}});
    const auto indices = r.load_indices({{0, 1, 2}});
    const auto colors = r.load_colors({{255, 0, 0}, {0, 255, 0}, {0, 0, 255}});

    r.clear(rst::Buffers::Color | rst::Buffers::Depth);
    r.draw(positions, indices, colors, rst::Primitive::Triangle);
    return cv::imwrite("triangle.png", r.image()) ? 0 : 2;
}
