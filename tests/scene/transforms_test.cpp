// The lecture's transformations.
#include "base/transforms.hpp"

#include <stdexcept>

#include "tests/support/drawing.hpp"

namespace rst::test {
namespace {

Vector3d apply(const Eigen::Matrix4d& matrix, const Vector3d& point) {
    return (matrix * point.homogeneous()).hnormalized();
}

Eigen::Matrix4d projection(double z_near, double z_far) {
    const ViewBox box = frustum_box(90, 2, z_near, z_far);
    return scale_to_unit_cube(box) * move_to_origin(box) * squash_frustum(box);
}

TEST(Transforms, AssignmentZerosPointLandsWhereTheCourseSays) {
    const Vector3d point = apply(translation({1, 2, 0}) * rotation({0, 0, 1}, 45), {2, 1, 0});
    EXPECT_TRUE(point.isApprox(Vector3d(1.70711, 4.12132, 0), 1e-5));
}

TEST(Transforms, RodriguesFormulaAgreesWithEigensQuaternions) {
    cv::RNG random(1);
    for (int i = 0; i < 50; ++i) {
        const Vector3d axis = random_vector(random, -9, 9).cast<double>();
        const double degrees = random.uniform(-720.0, 720.0);
        const Eigen::Quaterniond turn(Eigen::AngleAxisd(radians(degrees), axis.normalized()));
        EXPECT_TRUE(apply(rotation(axis, degrees), {1, 2, 3}).isApprox(turn * Vector3d(1, 2, 3)));
    }
}

TEST(Transforms, LookAlongPutsTheGazeOnMinusZAndKeepsUpUpright) {
    const Eigen::Matrix4d view = look_along({3, 0, 4}, {1, 5, 0});
    EXPECT_TRUE(apply(view, {3, 0, 4}).isApprox(Vector3d(0, 0, -5)));
    EXPECT_NEAR(apply(view, {1, 5, 0}).x(), 0, 1e-12);
    EXPECT_GT(apply(view, {1, 5, 0}).y(), 0);
    EXPECT_NEAR(view.determinant(), 1, 1e-12);
}

TEST(Transforms, TheFrustumBecomesTheUnitCubeUprightForEitherSignOfNearAndFar) {
    for (const double sign : {1.0, -1.0}) {
        const Eigen::Matrix4d matrix = projection(sign, 10 * sign);
        EXPECT_TRUE(apply(matrix, {2, 1, -1}).isApprox(Vector3d(1, 1, 1)));
        EXPECT_TRUE(apply(matrix, {-20, 10, -10}).isApprox(Vector3d(-1, 1, -1)));
    }
}

TEST(Transforms, WhatHasNoMeaningIsRefused) {
    EXPECT_THROW(rotation({0, 0, 0}, 10), std::invalid_argument);
    EXPECT_THROW(look_along({0, 1, 0}, {0, 2, 0}), std::invalid_argument);
    EXPECT_THROW(frustum_box(180, 1, 1, 2), std::invalid_argument);
    EXPECT_THROW(frustum_box(45, 1, -1, 2), std::invalid_argument);
}

}  // namespace
}  // namespace rst::test
