// Places cameras, and turns OpenCV's conventions into the rasterizer's.
#include "scene/camera.hpp"

#include <Eigen/Geometry>
#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "scene/framing.hpp"
#include "scene/scene.hpp"
#include "scene/transforms.hpp"

namespace rst {
namespace {

constexpr double frame_margin = 1.05;

}  // namespace

std::vector<int> used_positions(const std::vector<Eigen::Vector3i>& triangles, std::size_t count) {
    std::vector<std::int16_t> is_used(count, triangles.empty() ? 1 : 0);  // A char could alias all.
    for (const Eigen::Vector3i& triangle : triangles) {
        is_used.at(triangle[0]) = is_used.at(triangle[1]) = is_used.at(triangle[2]) = 1;
    }
    std::vector<int> used;
    used.reserve(count);
    for (int i = 0; i < static_cast<int>(count); ++i) {
        if (is_used[i] != 0) {
            used.push_back(i);
        }
    }
    return used;
}

Sphere bounding_sphere(const std::vector<Eigen::Vector3f>& positions,
                       const std::vector<Eigen::Vector3i>& triangles) {
    if (positions.empty()) {
        return {};
    }
    const std::vector<int> used = used_positions(triangles, positions.size());
    Eigen::AlignedBox3d box;
    for (const int i : used) {
        box.extend(positions[i].cast<double>());
    }
    const Eigen::Vector3d center = box.center();
    double squared = 0;
    for (const int i : used) {
        squared = std::max(squared, (positions[i].cast<double>() - center).squaredNorm());
    }
    return {center, squared > 0 ? std::sqrt(squared) : 1};
}

double framing_half_height(const Sphere& sphere, double aspect) {
    return frame_margin * sphere.radius / std::min(aspect, 1.0);
}

Eigen::Vector3d framing_eye(const Sphere& sphere, double fov_degrees, double aspect,
                            const Eigen::Vector3d& up) {
    const double narrow_half_angle =
        std::atan(std::tan(radians(fov_degrees) / 2) * std::min(aspect, 1.0));
    const double distance = frame_margin * sphere.radius / std::sin(narrow_half_angle);

    // Seen square-on, a box is a flat patch and a floor is nothing at all.
    const Eigen::Vector3d top = up.stableNormalized();
    const Eigen::Vector3d ahead =
        std::abs(top.z()) > 0.9 ? Eigen::Vector3d(0, -1, 0) : Eigen::Vector3d(0, 0, 1);
    const Eigen::Vector3d right = top.cross(ahead).normalized();
    const Eigen::Vector3d direction = right.cross(top) + 0.4 * right + 0.35 * top;
    return sphere.center + distance * direction.normalized();
}

Eigen::Matrix4f pinhole_projection(const cv::Matx33d& camera_matrix, cv::Size size) {
    const double fx = camera_matrix(0, 0);
    const double fy = camera_matrix(1, 1);
    if (size.empty()) {
        throw std::invalid_argument("a camera's width and height must be positive");
    }
    if (!(fx > 0 && fy > 0)) {
        throw std::invalid_argument("a camera's focal lengths must be positive");
    }
    if (camera_matrix.row(2) != cv::Matx13d(0, 0, 1)) {
        throw std::invalid_argument(
            "a camera matrix's last row must be (0, 0, 1): is it transposed?");
    }
    if (camera_matrix(1, 0) != 0) {
        throw std::invalid_argument("a camera matrix's second row must begin with 0");
    }
    // OpenCV counts from the first pixel's centre, and the viewport from its corner.
    const double cx = camera_matrix(0, 2) + 0.5;
    const double cy = camera_matrix(1, 2) + 0.5;
    Eigen::Matrix4d matrix;
    matrix << 2 * fx / size.width, -2 * camera_matrix(0, 1) / size.width, 1 - 2 * cx / size.width,
        0,                                                     //
        0, 2 * fy / size.height, 2 * cy / size.height - 1, 0,  //
        0, 0, 0, 0,  // z = 0 is always between the near and far planes.
        0, 0, -1, 0;
    return matrix.cast<float>();
}

cv::Matx33d framing_matrix(cv::Size size) {
    const double focal = size.height / (2 * std::tan(radians(framing_fov_degrees) / 2));
    return {focal, 0, (size.width - 1) / 2.0, 0, focal, (size.height - 1) / 2.0, 0, 0, 1};
}

Camera framing_camera(const Mesh& mesh, cv::Size size, const Eigen::Vector3d& up) {
    const Sphere sphere = bounding_sphere(mesh.positions, mesh.triangles);
    const Eigen::Matrix4f projection = pinhole_projection(framing_matrix(size), size);
    const Eigen::Vector3d eye = framing_eye(sphere, framing_fov_degrees, size.aspectRatio(), up);
    return {(look_along(sphere.center - eye, up) * translation(-eye)).cast<float>(), projection};
}

Camera calibrated_camera(const Mesh& mesh, cv::Size size, const cv::Matx33d& camera_matrix,
                         const cv::Vec3d& rvec, const cv::Vec3d& tvec) {
    if (!(cv::checkRange(camera_matrix) && cv::checkRange(rvec) && cv::checkRange(tvec))) {
        throw std::invalid_argument("a camera's matrix, rvec and tvec must be finite");
    }
    // OpenCV's camera looks down +z with y down.
    return {(scaling({1, -1, -1}) * make_pose(rvec, tvec) * translation(mesh.origin)).cast<float>(),
            pinhole_projection(camera_matrix, size)};
}

}  // namespace rst
