// Cameras for a mesh: one that frames it, and OpenCV's calibrated pinhole. All are pure functions.
#pragma once

#include <Eigen/Core>
#include <opencv2/core.hpp>

#include "../mesh/mesh.hpp"

namespace rst {

/// For rasterizer::set_view and set_projection. Neither clips the mesh at a near or far plane.
struct Camera {
    Eigen::Matrix4f view;
    Eigen::Matrix4f projection;
};

/// Shows the whole mesh in a frame of this size, however it turns about its centre: from the
/// front, a little to the right and above. The front is +z, or -y where `up` is z. Throws
/// std::invalid_argument for an empty size or a zero `up`.
Camera framing_camera(const Mesh& mesh, cv::Size size, const Eigen::Vector3d& up);
/// With the mesh's own `up`.
inline Camera framing_camera(const Mesh& mesh, cv::Size size) {
    return framing_camera(mesh, size, mesh.up);
}

/// A point of the model file lands where cv::projectPoints puts it, without distortion. As there,
/// (0, 0) is the centre of the top left pixel, and `rvec` is in radians. Unlike there, skew counts.
/// Of the mesh, only `origin` is read: pass Mesh() for positions of your own. Throws
/// std::invalid_argument for an empty size, a number that is not finite, a focal length that is
/// not positive, or a matrix whose last row is not (0, 0, 1).
Camera calibrated_camera(const Mesh& mesh, cv::Size size, const cv::Matx33d& camera_matrix,
                         const cv::Vec3d& rvec, const cv::Vec3d& tvec);

}  // namespace rst
