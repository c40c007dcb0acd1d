// Draws a scene with our rasterizer, and compares pictures.
#include "bench/scene.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

namespace rst::bench {
namespace {

// mesa_shaders.hpp has the same in GLSL.
const auto point_light = [](const Fragment& f) -> Eigen::Vector3f {
    const Eigen::Vector3f to_light = (Eigen::Vector3f(2, 3, 1) - f.position).normalized();
    const Eigen::Vector3f halfway = (to_light - f.position.normalized()).normalized();
    const float diffuse = std::max(f.normal.dot(to_light), 0.0F);
    const float specular = std::pow(std::max(f.normal.dot(halfway), 0.0F), 50.0F);
    return f.color * (0.1F + 0.7F * diffuse) + Eigen::Vector3f::Constant(100 * specular);
};

}  // namespace

LoadedScene::LoadedScene(Scene scene, SamplePattern pattern, Kernel kernel, int threads)
    : target(scene.size.width, scene.size.height),
      positions(target.load_positions(scene.positions)),
      indices(target.load_indices(std::move(scene.triangles))),
      models(std::move(scene.models)) {
    target.set_sample_pattern(pattern);
    target.set_kernel(kernel);
    target.set_threads(threads);
    target.set_view(scene.view);
    target.set_projection(scene.projection);
    target.set_depth_clip(true);
    surface.shading = scene.shading;
    if (scene.has_own_shader) {
        surface.shader = point_light;
    }
    if (!scene.colors.empty()) {
        surface.colors = target.load_colors(scene.colors);
    }
    if (!scene.normals.empty()) {
        surface.normals = target.load_normals(scene.normals);
    }
    if (!scene.texture.empty()) {
        surface.tex_coords = target.load_tex_coords(scene.tex_coords);
        surface.texture = target.load_texture(scene.texture, scene.texture_options);
    }
}

cv::Mat LoadedScene::frame() {
    draw();
    return target.image();
}

void LoadedScene::draw() {
    target.clear(Buffers::Color | Buffers::Depth);
    for (const Eigen::Matrix4f& model : models) {
        target.set_model(model);
        target.draw(positions, indices, surface);
    }
}

double fraction_different(const cv::Mat& ours_bgr, const cv::Mat& theirs_bgra) {
    CV_Assert(ours_bgr.size() == theirs_bgra.size());
    int different = 0;
    for (int y = 0; y < ours_bgr.rows; ++y) {
        for (int x = 0; x < ours_bgr.cols; ++x) {
            const auto& a = ours_bgr.at<cv::Vec3b>(y, x);
            const auto& b = theirs_bgra.at<cv::Vec4b>(y, x);
            const auto differs = [&](int i) { return std::abs(a[i] - b[i]) > 8; };
            different += differs(0) || differs(1) || differs(2) ? 1 : 0;
        }
    }
    return different / static_cast<double>(ours_bgr.total());
}

}  // namespace rst::bench
