// Shadow mapping: saves a pyramid and its shadow on the ground, as shadows.png. A point is in
// shadow if the lamp's depth map has something nearer in its direction.
#include <cmath>
#include <opencv2/imgcodecs.hpp>
#include <rst/scene/scene.hpp>
#include <rst/scene/transforms.hpp>

int main() {
    rst::Scene scene;
    const int pyramid = scene.add(
        rst::make_mesh({{-2, 0, 2},
                        {2, 0, 2},
                        {2, 0, -2},
                        {-2, 0, -2},
                        {0, 1.5, 0},
                        {-0.6, 0, 0.6},
                        {0.6, 0, 0.6},
                        {0.6, 0, -0.6},
                        {-0.6, 0, -0.6}},
                       {{0, 1, 2}, {0, 2, 3}, {4, 5, 6}, {4, 6, 7}, {4, 7, 8}, {4, 8, 5}}));
    scene.set_color(pyramid, Eigen::Vector3f(240, 220, 180));
    const rst::CalibratedCamera eye = scene.framing_camera({700, 700});

    // The lamp is a second camera.
    rst::CalibratedCamera lamp = eye;
    lamp.pose = rst::look_at({-6, 5, 2}, {0, 0, 0});
    rst::Frame from_lamp;
    scene.render(lamp, rst::Frame::Depth, from_lamp);
    const cv::Mat1f shadow_map = from_lamp.depth;

    // A shader's eye space has y up and looks down -z, and a camera's frame has both the other way.
    const Eigen::Affine3d eye_to_lamp(lamp.pose * eye.pose.inverse() * rst::scaling({1, -1, -1}));
    const Eigen::Vector3f lamp_position = eye_to_lamp.inverse().translation().cast<float>();
    scene.set_shader(pyramid, [&](const rst::Fragment& f) -> Eigen::Vector3f {
        // Lifting the point a little keeps a surface from shadowing itself.
        const Eigen::Vector3d seen = eye_to_lamp * (f.position + 0.03F * f.normal).cast<double>();
        const cv::Vec3d at = lamp.matrix * cv::Vec3d(seen.data());
        const cv::Point pixel(cvRound(at[0] / at[2]), cvRound(at[1] / at[2]));
        const float nearest = pixel.inside({{}, lamp.size}) ? shadow_map(pixel) : 0;
        const bool is_lit = nearest == 0 || seen.z() <= nearest;
        const float diffuse =
            std::fmax(f.normal.dot((lamp_position - f.position).normalized()), 0.0F);
        return f.color * (0.3F + (is_lit ? 0.7F * diffuse : 0));
    });
    rst::Frame frame;
    scene.render(eye, rst::Frame::Color, frame);
    return cv::imwrite("shadows.png", frame.color) ? 0 : 2;
}
