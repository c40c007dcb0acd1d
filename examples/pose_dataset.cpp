// Makes a small data set for pose estimation: `pose_dataset examples/house.obj`. For each view of
// three objects it saves the colour, the depth in thousandths, and each object's visible and full
// mask, and prints its pose in the camera's frame.
#include <exception>
#include <iostream>
#include <opencv2/imgcodecs.hpp>
#include <rst/scene/load_mesh.hpp>
#include <rst/scene/scene.hpp>
#include <stdexcept>

namespace {

void save(const std::string& name, const cv::Mat& picture) {
    if (!cv::imwrite(name, picture)) {
        throw std::runtime_error("cannot save " + name);
    }
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 2) {
        std::cerr << "usage: pose_dataset MODEL\n";
        return 2;
    }
    const auto mesh = std::make_shared<const rst::Mesh>(rst::load_mesh(argv[1]));
    const double size = rst::bounds(*mesh).diagonal().norm();
    const Eigen::Vector3d center = rst::bounds(*mesh).center();
    const Eigen::Matrix4d centered = rst::make_pose({}, {-center.x(), -center.y(), -center.z()});

    constexpr int objects = 3;
    rst::Scene scene;
    for (int i = 0; i < objects; ++i) {
        scene.add(mesh,
                  rst::make_pose({0, 0.7 * i, 0}, {0.4 * size * (i - 1), 0, 0.6 * size * (i - 1)}) *
                      centered);
    }

    rst::CalibratedCamera camera{
        {600, 0, 319.5, 0, 600, 239.5, 0, 0, 1}, {640, 480}, {-0.2, 0.05, 0, 0}};
    rst::Frame frame;
    cv::Mat depth;
    cv::Mat full;
    for (int view = 0; view < 4; ++view) {
        camera.pose =
            rst::make_pose({3.5, 0, 0}, {0, 0, 3 * size}) * rst::make_pose({0, 0.5 * view, 0}, {});
        scene.render(camera, rst::Frame::Color | rst::Frame::Depth | rst::Frame::ObjectIds, frame);
        frame.depth.convertTo(depth, CV_16U, 1000);
        save(cv::format("color_%d.png", view), frame.color);
        save(cv::format("depth_%d.png", view), depth);
        for (int i = 0; i < objects; ++i) {
            const cv::Mat visible = frame.object_ids == i;
            scene.silhouette(camera, i, full);
            save(cv::format("visible_%d_%d.png", view, i), visible);
            save(cv::format("full_%d_%d.png", view, i), full);
            std::cout << "view " << view << ", object " << i << ": " << cv::countNonZero(visible)
                      << " of " << cv::countNonZero(full) << " pixels visible, pose "
                      << (camera.pose * scene.pose(i)).format({6, Eigen::DontAlignCols, " ", " "})
                      << "\n";
        }
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << "\n";
    return 2;
}
