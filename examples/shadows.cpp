// Shadow mapping: saves a pyramid and its shadow on the ground, as shadows.png. A point is in
// shadow if the light's depth map has something nearer in its direction.
#include <cmath>
#include <opencv2/imgcodecs.hpp>
#include <rst/rasterizer.hpp>
#include <rst/scene/camera.hpp>

int main() {
    rst::Mesh mesh;
    mesh.positions = {{-2, 0, 2},      {2, 0, 2},        {2, 0, -2},
                      {-2, 0, -2},     {0, 1.5F, 0},     {-0.6F, 0, 0.6F},
                      {0.6F, 0, 0.6F}, {0.6F, 0, -0.6F}, {-0.6F, 0, -0.6F}};
    mesh.triangles = {{0, 1, 2}, {0, 2, 3}, {4, 5, 6}, {4, 6, 7}, {4, 7, 8}, {4, 8, 5}};
    constexpr int side = 700;
    rst::rasterizer r(side, side);
    const rst::pos_buf_id positions = r.load_positions(mesh.positions);
    const rst::ind_buf_id indices = r.load_indices(mesh.triangles);
    const auto draw = [&](const rst::Camera& camera, const rst::Surface& surface) {
        r.clear(rst::Buffers::Color | rst::Buffers::Depth);
        r.set_view(camera.view);
        r.set_projection(camera.projection);
        r.draw(positions, indices, surface);
    };

    // The light is the camera, turned a quarter of the way round the scene and raised.
    const rst::Camera eye = rst::framing_camera(mesh, {side, side});
    rst::Camera light = eye;
    light.view *= (Eigen::AngleAxisf(0.35F, Eigen::Vector3f::UnitX()) *
                   Eigen::Isometry3f(Eigen::AngleAxisf(1.6F, Eigen::Vector3f::UnitY())))
                      .matrix();
    draw(light, {});
    const cv::Mat1f shadow_map = r.depth();

    const Eigen::Matrix4f eye_to_light = light.view * eye.view.inverse();
    const Eigen::Vector3f lamp = eye_to_light.inverse().topRightCorner<3, 1>();
    rst::Surface surface;
    surface.color = {240, 220, 180};
    surface.shader = [&](const rst::Fragment& f) -> Eigen::Vector3f {
        // Lifting the point a little keeps a surface from shadowing itself.
        const Eigen::Vector4f seen = eye_to_light * (f.position + 0.03F * f.normal).homogeneous();
        const Eigen::Vector3f at = (light.projection * seen).hnormalized();
        const cv::Point pixel(cvFloor((1 + at.x()) * side / 2), cvFloor((1 - at.y()) * side / 2));
        const float nearest = pixel.inside({0, 0, side, side}) ? shadow_map(pixel) : 0;
        const bool is_lit = nearest == 0 || -seen.z() <= nearest;
        const float diffuse = std::fmax(f.normal.dot((lamp - f.position).normalized()), 0.0F);
        return f.color * (0.3F + (is_lit ? 0.7F * diffuse : 0));
    };
    draw(eye, surface);
    return cv::imwrite("shadows.png", r.image()) ? 0 : 2;
}
