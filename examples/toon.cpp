// A shader of your own: saves a model in flat bands of light with a dark rim, as toon.png.
// Usage: toon MODEL
#include <cmath>
#include <exception>
#include <iostream>
#include <opencv2/imgcodecs.hpp>
#include <rst/scene/load_mesh.hpp>
#include <rst/scene/scene.hpp>

int main(int argc, char** argv) try {
    if (argc != 2) {
        std::cerr << "usage: toon MODEL\n";
        return 2;
    }
    rst::Scene scene;
    scene.settings.background = {255, 255, 255};
    const int model = scene.add(rst::load_mesh(argv[1]));

    // A shader works in eye space, where the eye is at the origin and looks down -z, with y up.
    const Eigen::Vector3f light = Eigen::Vector3f(-1, 1, 1).normalized();
    scene.set_shader(model, [light](const rst::Fragment& f) -> Eigen::Vector3f {
        const bool is_rim = f.normal.dot(-f.position.normalized()) < 0.2F;
        const float bands = std::ceil(3 * std::fmax(f.normal.dot(light), 0.0F));
        return f.color * (is_rim ? 0.1F : 0.4F + 0.2F * bands);
    });

    rst::Frame frame;
    scene.render(scene.framing_camera({700, 700}), rst::Frame::Color, frame);
    return cv::imwrite("toon.png", frame.color) ? 0 : 2;
} catch (const std::exception& error) {
    std::cerr << error.what() << "\n";
    return 2;
}
