// Saves what a calibrated camera measures of a model, as depth.tiff.
// Usage: depth_map MODEL
#include <exception>
#include <iostream>
#include <opencv2/imgcodecs.hpp>
#include <rst/scene/load_mesh.hpp>
#include <rst/scene/scene.hpp>

int main(int argc, char** argv) try {
    if (argc != 2) {
        std::cerr << "usage: depth_map MODEL\n";
        return 2;
    }
    rst::Scene scene;
    scene.add(rst::load_mesh(argv[1]));

    // As from cv::calibrateCamera and cv::solvePnP. This camera is at z = 5, looking back.
    rst::CalibratedCamera camera{{600, 0, 319.5, 0, 600, 239.5, 0, 0, 1}, {640, 480}};
    camera.pose = rst::make_pose({CV_PI, 0, 0}, {0, 0, 5});

    rst::Frame frame;
    scene.render(camera, rst::Frame::Depth | rst::Frame::TriangleIds, frame);
    std::cout << "the centre sees triangle " << frame.triangle_ids.at<int>(240, 320) << " at depth "
              << frame.depth.at<float>(240, 320) << "\n";
    return cv::imwrite("depth.tiff", frame.depth) ? 0 : 2;
} catch (const std::exception& error) {
    std::cerr << error.what() << "\n";
    return 2;
}
