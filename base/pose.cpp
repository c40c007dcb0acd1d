// Makes poses, and names the usual slips in one: a transposed matrix, a scale, and a mirror.
#include "base/pose.hpp"

#include <Eigen/LU>

#include "base/transforms.hpp"

namespace rst {

Eigen::Matrix4d make_pose(const cv::Vec3d& rvec, const cv::Vec3d& tvec) {
    check_argument(cv::checkRange(rvec), "rvec", "a value is not finite");
    check_argument(cv::checkRange(tvec), "tvec", "a value is not finite");
    const Eigen::Vector3d axis(rvec[0], rvec[1], rvec[2]);
    const Eigen::Matrix4d turn = axis.isZero(0) ? Eigen::Matrix4d::Identity()
                                                : rotation(axis, axis.stableNorm() / radians(1));
    return translation({tvec[0], tvec[1], tvec[2]}) * turn;
}

void check_object_pose(const Eigen::Matrix4d& pose, const std::string& name) {
    check_argument((pose.array().abs() < 1e30).all(), name,
                   "a value is not finite, or is past the limit of 1e30");
    check_argument((pose.row(3) - Eigen::RowVector4d(0, 0, 0, 1)).isZero(1e-6), name,
                   "its last row must be 0 0 0 1; is it transposed?");
    const Eigen::Matrix3d axes = pose.topLeftCorner<3, 3>();
    check_argument(axes.colwise().norm().minCoeff() > 1e-30 &&
                       std::abs(axes.colwise().normalized().determinant()) > 1e-9,
                   name, "its first three columns flatten space, so it has no inverse");
}

void check_camera_pose(const Eigen::Matrix4d& pose, const std::string& name) {
    check_object_pose(pose, name);
    // Each entry may be off by 0.01, as in BOP's LM-O.
    const Eigen::Matrix3d turn = pose.topLeftCorner<3, 3>();
    check_argument(
        (turn.transpose() * turn - Eigen::Matrix3d::Identity()).cwiseAbs().maxCoeff() < 0.04, name,
        "its first three columns are no rotation; a matrix goes by rows, each with its "
        "translation last");
    check_argument(turn.determinant() > 0, name, "it mirrors, which no rotation does");
}

}  // namespace rst
