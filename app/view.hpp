// What one frame shows, and from where. The command line sets it up and the window changes it.
#pragma once

#include <Eigen/Core>
#include <functional>
#include <opencv2/core/mat.hpp>
#include <optional>

#include "app/options.hpp"
#include "app/output_files.hpp"
#include "learn/cow.hpp"
#include "learn/shaders.hpp"
#include "rasterizer.hpp"
#include "scene/framing.hpp"
#include "scene/mesh_buffers.hpp"

namespace rst::app {

// One of the course's scenes or a model, loaded into the rasterizer.
struct Subject {
    MeshBuffers buffers;
    Sphere bounds;
    Eigen::Vector3d origin = Eigen::Vector3d::Zero();  // See Mesh::origin.
    Eigen::Vector3d up = Eigen::Vector3d::UnitY();
    InputFiles files{};
    std::vector<learn::CourseShader> shaders{};  // One for each part, or none.
    std::optional<learn::Cow> cow{};
};

// Points are in the coordinates of the subject's positions.
struct View {
    double angle_degrees = 0;
    Eigen::Vector3d axis = Eigen::Vector3d::UnitZ();
    Eigen::Vector3d pivot = Eigen::Vector3d::Zero();

    Eigen::Vector3d eye{0, 0, course::eye_distance};
    Eigen::Vector3d target{0, 0, -2};
    Eigen::Vector3d up = Eigen::Vector3d::UnitY();

    double fov_degrees = course::fov_degrees;
    double aspect = 1;
    double z_near = course::z_near;
    double z_far = course::z_far;
    std::optional<double> orthographic_half_height;
    std::optional<Eigen::Matrix4f> pinhole;

    AntiAliasing anti_aliasing = AntiAliasing::Grid2x2;
    bool wireframe = false;
    std::shared_ptr<const cv::Mat> photograph;
    double opacity = 1;  // Over that.

    // The projection, if it is not the lecture's perspective one.
    std::optional<Eigen::Matrix4f> special_projection() const;
    // Moves the eye round the target: to its right and upwards, but never over the top.
    void orbit(double right_degrees, double up_degrees);
    // Multiplies the distance to the target.
    void dolly(double factor);
};

// Clears the frame and draws the subject.
using DrawFrame = std::function<void(const View& view)>;

rasterizer make_rasterizer(const Options& options);
View first_view(const Options& options, const Subject& subject);

// Whether the picture comes from the black-edge algorithm, and so has no samples.
bool shows_black_edge(const View& view);
// The frame that was drawn last, as CV_8UC3, or as CV_8UC4 if transparent.
cv::Mat picture_of(rasterizer& source, const View& view, bool transparent);

}  // namespace rst::app
