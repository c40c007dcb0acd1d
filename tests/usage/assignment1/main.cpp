// Assignment 1 as a student might write it: `Homework -r DEGREES FILE`.
#include <cmath>
#include <eigen3/Eigen/Eigen>
#include <opencv2/opencv.hpp>

#include "Triangle.hpp"
#include "rasterizer.hpp"

constexpr float MY_PI = 3.1415926F;

Matrix4f get_model_matrix(float degrees) {
    return Affine3f(AngleAxisf(degrees * MY_PI / 180, Vector3f::UnitZ())).matrix();
}

Matrix4f get_view_matrix(const Vector3f& eye) {
    return Affine3f(Translation3f(-eye)).matrix();
}

// With the lecture's negative w, and a z that nobody checked.
Matrix4f get_projection_matrix(float fov, float aspect, float n, float f) {
    const float s = -1 / std::tan(fov * MY_PI / 360);
    Matrix4f m;
    m << s / aspect, 0, 0, 0, 0, s, 0, 0, 0, 0, n + f, -n * f, 0, 0, 1, 0;
    return m;
}

int main(int argc, const char** argv) {
    if (argc != 4) {
        return 2;
    }
    const std::vector<Vector3f> corners{{2, 0, -2}, {0, 2, -2}, {-2, 0, -2}};
    const std::vector<Vector3i> face{{0, 1, 2}};
    rst::rasterizer r(700, 700);
    r.set_projection(get_projection_matrix(45, 1, 0.1F, 50));
    r.set_view(get_view_matrix({0, 0, 5}));
    r.set_model(get_model_matrix(std::stof(argv[2])));
    r.clear(rst::Buffers::Color | rst::Buffers::Depth);
    r.draw(r.load_positions(corners), r.load_indices(face), rst::Primitive::Triangle);
    cv::Mat saved;
    cv::Mat(700, 700, CV_32FC3, r.frame_buffer().data()).convertTo(saved, CV_8UC3);
    return cv::imwrite(argv[3], saved) ? 0 : 2;
}
