// A shader of your own: saves a model in flat bands of light with a dark rim, as toon.png.
// Usage: toon MODEL
#include <cmath>
#include <exception>
#include <iostream>
#include <opencv2/imgcodecs.hpp>
#include <rst/scene/camera.hpp>
#include <rst/scene/load_mesh.hpp>
#include <rst/scene/mesh_buffers.hpp>

int main(int argc, char** argv) try {
    if (argc != 2) {
        std::cerr << "usage: toon MODEL\n";
        return 2;
    }
    const rst::Mesh mesh = rst::load_mesh(argv[1]);
    const rst::Camera camera = rst::framing_camera(mesh, {700, 700});
    rst::rasterizer r(700, 700);
    r.set_background({255, 255, 255});
    r.clear(rst::Buffers::Color);
    r.set_view(camera.view);
    r.set_projection(camera.projection);

    // In eye space, the eye is at the origin and looks down -z.
    const Eigen::Vector3f light = Eigen::Vector3f(-1, 1, 1).normalized();
    const auto toon = [light](const rst::Fragment& f) -> Eigen::Vector3f {
        const bool is_rim = f.normal.dot(-f.position.normalized()) < 0.2F;
        const float bands = std::ceil(3 * std::fmax(f.normal.dot(light), 0.0F));
        return f.color * (is_rim ? 0.1F : 0.4F + 0.2F * bands);
    };

    rst::MeshBuffers buffers = rst::load_buffers(r, mesh);
    for (rst::MeshBuffers::Part& part : buffers.parts) {
        part.surface.shader = toon;
    }
    rst::draw(r, buffers);
    return cv::imwrite("toon.png", r.image()) ? 0 : 2;
} catch (const std::exception& error) {
    std::cerr << error.what() << "\n";
    return 2;
}
