// What the command line asks for.
#pragma once

#include <Eigen/Core>
#include <filesystem>
#include <memory>
#include <opencv2/core.hpp>
#include <optional>
#include <string>
#include <vector>

#include "app/anti_aliasing.hpp"
#include "learn/language.hpp"
#include "pipeline/settings.hpp"
#include "scene/course_scene.hpp"

namespace rst::app {

enum class Task { Window, Save, SaveCalibrated, Check, Info, Help, Version };

// In the order of --shading's names. From `Normals` on, they are the course's.
enum class Look { Unlit, Lit, Normals, Phong, Texture, Bump, Displacement };

// A path that is empty was not given.
struct Options {
    Task task = Task::Window;

    // What is drawn.
    std::filesystem::path model;
    course::SceneName scene = course::SceneName::TwoTriangles;
    std::filesystem::path assets;
    std::optional<double> angle_degrees;
    std::optional<Eigen::Vector3d> axis;

    // How it is drawn.
    cv::Size size{course::frame_size, course::frame_size};
    AntiAliasing anti_aliasing = AntiAliasing::Grid2x2;
    bool wireframe = false;
    std::optional<Look> shading;
    std::optional<Culling> culling;
    Eigen::Vector3f background = Eigen::Vector3f::Zero();
    bool transparent = false;
    std::filesystem::path photograph_file;
    std::shared_ptr<const cv::Mat> photograph;
    double opacity = 1;
    Kernel kernel = Kernel::Vector;
    int threads = 0;

    // The camera, in the model file's coordinates.
    std::optional<Eigen::Vector3d> eye;
    std::optional<Eigen::Vector3d> target;
    std::optional<Eigen::Vector3d> up;
    double fov_degrees = course::fov_degrees;
    bool orthographic = false;
    std::optional<cv::Matx33d> intrinsics;
    cv::Vec3d rvec;
    cv::Vec3d tvec;
    std::vector<double> distortion;
    std::filesystem::path camera_file;
    std::filesystem::path poses_file;
    std::vector<Eigen::Matrix4d> poses;

    // What is saved or printed.
    std::filesystem::path picture;
    std::filesystem::path depth;
    std::filesystem::path ids;
    std::filesystem::path mask;
    std::filesystem::path normals;
    double depth_scale = 1000;
    std::optional<int> frames;
    std::optional<cv::Point> explain;

    std::vector<std::filesystem::path> pictures_to_check;
    std::filesystem::path report;
    std::optional<learn::Language> language;
};

// Throws std::invalid_argument for anything that is unknown, malformed or contradictory, or that
// names a file which could not be saved.
Options parse_options(const std::vector<std::string>& arguments);

}  // namespace rst::app
