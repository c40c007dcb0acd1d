// Assignment 2 as a student might write it: `Homework FILE`.
#include <Eigen/Eigen>
#include <Eigen>
#include <opencv2/opencv.hpp>

#include "Triangle.hpp"
#include "global.hpp"
#include "my_matrices.hpp"
#include "rasterizer.hpp"

int main(int argc, const char** argv) {
    if (argc != 2) {
        return 2;
    }
    std::vector<Vector3f> corners{{2, 0, -2},     {0, 2, -2},       {-2, 0, -2},
                                  {3.5F, -1, -5}, {2.5F, 1.5F, -5}, {-1, 0.5F, -5}};
    std::vector<Vector3i> faces{{0, 1, 2}, {3, 4, 5}};
    std::vector<Vector3f> paint(3, {217, 238, 185});
    paint.resize(6, {185, 217, 238});

    rst::rasterizer r(700, 700);
    const rst::pos_buf_id positions = r.load_positions(corners);
    const rst::ind_buf_id indices = r.load_indices(faces);
    const rst::col_buf_id colors = r.load_colors(paint);
    r.clear(rst::Buffers::Color | rst::Buffers::Depth);
    r.set_model(Matrix4f::Identity());
    r.set_view(Affine3f(Translation3f(0, 0, -5)).matrix());
    r.set_projection(my_projection());
    r.draw(positions, indices, colors, rst::Primitive::Triangle);

    cv::Mat frame(700, 700, CV_32FC3, r.frame_buffer().data());
    frame.convertTo(frame, CV_8UC3);
    cv::cvtColor(frame, frame, cv::COLOR_RGB2BGR);
    return cv::imwrite(argv[1], frame) ? 0 : 2;
}
