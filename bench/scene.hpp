// A scene as plain data, which our rasterizer and Mesa can both draw.
#pragma once

#include <Eigen/Core>
#include <opencv2/core.hpp>
#include <string>
#include <vector>

#include "rasterizer.hpp"

namespace rst::bench {

struct Scene {
    std::string name;
    cv::Size size{1920, 1080};
    bool is_nearly_all_edges = false;

    std::vector<Eigen::Vector3f> positions;
    std::vector<Eigen::Vector3i> triangles;
    std::vector<Eigen::Vector3f> colors;  // Each of these three may be empty.
    std::vector<Eigen::Vector3f> normals;
    std::vector<Eigen::Vector2f> tex_coords;
    cv::Mat texture;  // BGRA, or empty.
    TextureOptions texture_options;
    Shading shading = Shading::Unlit;
    bool has_own_shader = false;  // Blinn-Phong with a point light, as a user would write it.

    // The triangles are drawn once with each model matrix.
    std::vector<Eigen::Matrix4f> models{Eigen::Matrix4f::Identity()};
    Eigen::Matrix4f view = Eigen::Matrix4f::Identity();
    Eigen::Matrix4f projection = Eigen::Matrix4f::Identity();  // In OpenGL's convention.
};

// A scene that has been loaded into a rasterizer.
struct LoadedScene {
    LoadedScene(Scene scene, SamplePattern pattern, Kernel kernel = Kernel::Vector,
                int threads = 0);

    // Clears and draws; and resolves too.
    void draw();
    cv::Mat frame();

    rasterizer target;
    pos_buf_id positions;
    ind_buf_id indices;
    Surface surface;
    std::vector<Eigen::Matrix4f> models;
};

// The fraction of pixels in which some channel differs by more than 8 of 255.
double fraction_different(const cv::Mat& ours_bgr, const cv::Mat& theirs_bgra);

// Mesa clips and snaps a little differently, so a few samples along edges fall the other way.
constexpr double allowed_difference(bool nearly_all_edges) {
    return nearly_all_edges ? 0.006 : 0.0002;
}

}  // namespace rst::bench
