// Saves what a calibrated camera measures of a model, as depth.tiff: `depth_map
// examples/house.obj`.
#include <exception>
#include <iostream>
#include <opencv2/imgcodecs.hpp>
#include <rst/scene/camera.hpp>
#include <rst/scene/load_mesh.hpp>
#include <rst/scene/mesh_buffers.hpp>

int main(int argc, char** argv) try {
    if (argc != 2) {
        std::cerr << "usage: depth_map MODEL\n";
        return 2;
    }
    const rst::Mesh mesh = rst::load_mesh(argv[1]);

    // As from cv::calibrateCamera and cv::solvePnP. This camera is at z = 5, looking back.
    const cv::Size size(640, 480);
    const cv::Matx33d camera_matrix(600, 0, 319.5, 0, 600, 239.5, 0, 0, 1);
    const cv::Vec3d rvec(CV_PI, 0, 0);
    const cv::Vec3d tvec(0, 0, 5);
    const rst::Camera camera = rst::calibrated_camera(mesh, size, camera_matrix, rvec, tvec);

    rst::rasterizer r(size.width, size.height);
    r.set_view(camera.view);
    r.set_projection(camera.projection);
    rst::draw(r, rst::load_buffers(r, mesh));

    rst::Maps maps;
    r.read_maps(rst::Maps::Depth | rst::Maps::TriangleIds, maps);
    std::cout << "the centre sees triangle " << maps.triangle_ids.at<int>(240, 320) << " at depth "
              << maps.depth.at<float>(240, 320) << "\n";
    return cv::imwrite("depth.tiff", maps.depth) ? 0 : 2;
} catch (const std::exception& error) {
    std::cerr << error.what() << "\n";
    return 2;
}
