// What the command line asks for. A path that is empty was not given.
#pragma once

#include <Eigen/Core>
#include <array>
#include <filesystem>
#include <memory>
#include <opencv2/core.hpp>
#include <optional>
#include <string>
#include <vector>

#include "app/options/anti_aliasing.hpp"
#include "learn/course_scene.hpp"
#include "learn/shaders.hpp"
#include "learn/text.hpp"
#include "scene/scene.hpp"

namespace rst::app {

// In the order of the enum.
constexpr std::array<std::string_view, 3> filter_names{"nearest", "bilinear", "trilinear"};

enum class Task { Window, Save, Batch, Check, Info, Help, Version };

// In the model file's coordinates.
struct CameraOptions {
    std::optional<Eigen::Vector3d> eye;
    std::optional<Eigen::Vector3d> target;
    std::optional<Eigen::Vector3d> up;
    std::optional<decltype(Framing::view)> view;
    std::optional<double> fov_degrees;
    std::optional<double> z_near, z_far;
    bool orthographic = false;
    std::optional<double> scale;  // Pixels to a unit.

    std::optional<cv::Matx33d> intrinsics;
    cv::Vec3d rvec;
    cv::Vec3d tvec;
    Eigen::Matrix4d pose = Eigen::Matrix4d::Identity();  // Of those two.
    bool inverts_poses = false;
    std::vector<double> distortion;
    std::filesystem::path file;
    std::string name;  // Of one camera in that.
    std::filesystem::path poses_file;
    std::vector<Eigen::Matrix4d> poses;
};

// What the picture is laid over, in place of the settings' background.
struct Backdrop {
    bool transparent = false;
    std::filesystem::path photograph_file;
    std::shared_ptr<const cv::Mat> photograph;
    double opacity = 1;  // Over that.
};

struct Outputs {
    std::filesystem::path picture;
    std::filesystem::path depth;
    std::filesystem::path ids;
    std::filesystem::path mask;
    std::filesystem::path normals;
    double depth_scale = 1000;
    std::optional<int> frames;  // With numbered files: the steps of a turn, or the poses.
};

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
    Scene::Settings settings;
    AntiAliasing anti_aliasing = AntiAliasing::Grid2x2;
    std::optional<Eigen::Vector3f> color;
    std::optional<learn::CourseShading> course_shader;  // In place of the settings' shading.
    bool shows_both_sides = false;                      // Whatever the model says.
    Backdrop backdrop;
    CameraOptions camera;

    // What is saved or printed.
    Outputs outputs;
    std::filesystem::path into;                // The folder for a batch's pictures.
    std::vector<std::filesystem::path> batch;  // Models, and folders of them.
    bool overwrites = false;                   // Whether a batch replaces pictures that exist.
    std::optional<cv::Point> explain;
    std::vector<std::filesystem::path> pictures_to_check;
    std::filesystem::path report;
    std::filesystem::path right_picture;
    std::filesystem::path csv;
    bool guesses_scene = false;
    learn::Language language = learn::Language::English;

    bool has_mesh() const {
        return !model.empty() || scene == course::SceneName::Cow ||
               scene == course::SceneName::Floor;
    }
    // Whether it is one of the course's scenes, in its own colours and through the lecture's
    // camera.
    bool is_homework() const {
        return model.empty() && !camera.orthographic && !camera.intrinsics && !color &&
               !camera.z_near && !camera.z_far && !settings.edges && !settings.outlines &&
               !settings.light && settings.shading != Shading::Flat;
    }
};

// Readies the terminal, and reads the command line. Throws std::invalid_argument for anything that
// is unknown, malformed or contradictory, or that names a file which could not be saved.
Options start(int argc, char** argv);

}  // namespace rst::app
