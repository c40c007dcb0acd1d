// Cameras for a mesh: one that frames it, and OpenCV's calibrated pinhole. All are pure functions.
#pragma once

#include <Eigen/Core>
#include <opencv2/core.hpp>

#include "mesh.hpp"

namespace rst {

/// For rasterizer::set_view and set_projection. Neither clips the mesh at a near or far plane.
struct Camera {
    Eigen::Matrix4f view;
    Eigen::Matrix4f projection;
};

/// Shows the whole mesh in a frame of this size, however it turns about its centre: from the
/// front, a little to the right and above. The front is +z, or -y where `up` is z.
Camera framing_camera(const Mesh& mesh, cv::Size size,
                      const Eigen::Vector3d& up = Eigen::Vector3d::UnitY());

/// A point of the model file lands where cv::projectPoints puts it, without distortion. As there,
/// (0, 0) is the centre of the top left pixel. `origin` is the mesh's. Throws
/// std::invalid_argument unless the focal lengths are positive.
Camera calibrated_camera(const cv::Matx33d& camera_matrix, const cv::Vec3d& rvec,
                         const cv::Vec3d& tvec, cv::Size size,
                         const Eigen::Vector3d& origin = Eigen::Vector3d::Zero());

}  // namespace rst
