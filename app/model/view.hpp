// What one frame shows, and from where. The command line sets it up and the window changes it.
#pragma once

#include <Eigen/Core>
#include <optional>

#include "app/options/options.hpp"
#include "mesh/bounds.hpp"
#include "rasterizer.hpp"

namespace rst::app {

// Points are in the coordinates of the model's file.
struct View {
    double angle_degrees = 0;  // How far the model is turned, about the axis through the pivot.
    Eigen::Vector3d axis = Eigen::Vector3d::UnitZ();
    Eigen::Vector3d pivot = Eigen::Vector3d::Zero();

    Eigen::Vector3d eye = Eigen::Vector3d::Zero();
    Eigen::Vector3d target = -Eigen::Vector3d::UnitZ();
    Eigen::Vector3d up = Eigen::Vector3d::UnitY();

    cv::Size size;
    double fov_degrees = course::fov_degrees;
    std::optional<double> orthographic_half_height;
    std::optional<CalibratedCamera> calibrated;
    std::optional<double> z_near, z_far;
    double least_distance = course::z_near;  // How near and how far the window lets the eye go.
    double most_distance = course::z_far;

    Scene::Settings settings;
    AntiAliasing anti_aliasing = AntiAliasing::Grid2x2;  // It decides the settings' pattern.

    // Whether the picture comes from the black-edge algorithm, and so has no samples.
    bool shows_black_edge() const {
        return anti_aliasing == AntiAliasing::Coverage && !settings.wireframe;
    }
    // Its pose includes the model's turn.
    CalibratedCamera camera() const;

    // Puts a calibrated camera here. The window's moves start from the eye that the pose implies.
    void set_pose(const Eigen::Matrix4d& pose, const Sphere& bounds);
    // Moves the eye round the target: to its right and upwards, but never over the top.
    void orbit(double right_degrees, double up_degrees);
    // Multiplies the distance to the target.
    void dolly(double factor);

private:
    void move_eye(const Eigen::Vector3d& to);
};

// The view that the options ask for, of a model with these bounds and this `up`. `view` has the
// camera of the course's triangles.
View first_view(const Options& options, const Sphere& bounds, const Eigen::Vector3d& up, View view);

}  // namespace rst::app
