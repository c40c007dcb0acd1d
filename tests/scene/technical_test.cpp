// What engineers ask of a Scene: clipping planes, projected points, and drawings of parts and
// clouds.
#include <gtest/gtest.h>

#include <opencv2/calib3d.hpp>
#include <opencv2/imgproc.hpp>

#include "scene/scene.hpp"

namespace rst::test::technical {
namespace {

using Eigen::Vector3d;

const CalibratedCamera camera_96{{100, 0, 47.5, 0, 100, 47.5, 0, 0, 1}, {96, 96}};

// A strip for each step of the profile, which is given as x and z. It runs along y.
Mesh extruded(const std::vector<cv::Point2d>& profile, double half_length) {
    std::vector<Vector3d> points;
    std::vector<Eigen::Vector3i> faces;
    for (const cv::Point2d& corner : profile) {
        const auto n = static_cast<int>(points.size());
        points.insert(points.end(),
                      {{corner.x, -half_length, corner.y}, {corner.x, half_length, corner.y}});
        if (n > 0) {
            faces.insert(faces.end(), {{n - 2, n - 1, n}, {n, n - 1, n + 1}});
        }
    }
    return make_mesh(points, faces);
}

Frame seen(rst::Scene& scene, const CalibratedCamera& camera) {
    Frame frame;
    scene.render(camera, Frame::Color | Frame::Depth | Frame::TriangleIds, frame);
    return frame;
}

// A ramp lies behind a housing, and a row of points runs along it.
TEST(Planes, CutTheColourTheMapsAndThePointsAlike) {
    for (int kind = 0; kind < 3; ++kind) {
        CalibratedCamera camera = kind == 2 ? orthographic_camera(10, {96, 96}) : camera_96;
        camera.distortion.assign(kind == 1 ? 4 : 0, -0.01);
        std::vector<Vector3d> row(400);
        for (int i = 0; i < 400; ++i) {
            row[i] = {i / 50.0 - 4, 1, i / 50.0 + 5.5};
        }
        rst::Scene scene;
        scene.add(extruded({{-6, 4}, {6, 16}}, 0.5));
        scene.add(make_mesh(row, {}));
        const Frame whole = seen(scene, camera);
        scene.add(extruded({{-9, 1e-4}, {9, 1e-4}}, 9));
        for (const auto& [z_near, z_far] : {std::pair(9.0, 11.0), {1e-3, 11.0}, {9.0, HUGE_VAL}}) {
            camera.z_near = z_near;
            camera.z_far = z_far;
            const Frame cut = seen(scene, camera);
            const cv::Mat inner = (whole.depth > z_near + 0.3) & (whole.depth < z_far - 0.3);
            EXPECT_GT(cv::countNonZero(inner), 100);
            EXPECT_LT(cv::norm(cut.depth, whole.depth, cv::NORM_INF, inner), 1e-4) << kind;
            EXPECT_EQ(cv::countNonZero((cut.depth > 0) &
                                       ((cut.depth < z_near - 0.01) | (cut.depth > z_far + 0.01))),
                      0);
            cv::Mat near_something;
            cv::dilate(cut.depth > 0, near_something, cv::Mat(), {-1, -1}, 2);
            EXPECT_EQ(cv::norm(cut.color, cv::NORM_INF, ~near_something), 0) << kind;
        }
    }
}

TEST(Planes, AFarOneAloneCutsNothingNear) {
    rst::Scene scene;
    scene.add(extruded({{-1e-3, 1e-2}, {0, 1e-2}}, 1e-3));
    scene.add(extruded({{0, 99.99}, {10, 99.99}, {10, 100.01}, {20, 100.01}}, 10));
    CalibratedCamera camera = camera_96;
    camera.z_far = 100;
    const cv::Mat1f depth = seen(scene, camera).depth;
    EXPECT_FLOAT_EQ(depth(48, 43), 1e-2F);
    EXPECT_FLOAT_EQ(depth(48, 53), 99.99F);
    EXPECT_EQ(depth(48, 63), 0);
}

TEST(Project, AgreesWithOpenCv) {
    CalibratedCamera camera = camera_96;
    camera.distortion = {-0.2, 0.05,  0.002, -0.003, 0.01, 0.02, 0.01,
                         0,    0.001, 0,     0.002,  0,    0.01, -0.02};
    const cv::Vec3d rvec(0.1, -0.2, 0.3), tvec(0.2, 0.1, 5);
    camera.pose = make_pose(rvec, tvec);
    std::vector<cv::Point2d> pixels;
    cv::projectPoints(std::vector<cv::Point3d>{{1, -2, 0.5}}, rvec, tvec, camera.matrix,
                      camera.distortion, pixels);
    const std::vector<Vector3d> ours = camera.project({{1, -2, 0.5}, {0, 0, 0}, {0, 0, -9}});
    EXPECT_LT(std::hypot(ours[0].x() - pixels[0].x, ours[0].y() - pixels[0].y), 1e-9);
    EXPECT_DOUBLE_EQ(ours[1].z(), 5);
    EXPECT_TRUE(std::isnan(ours[2].x()));
    // With k1 = -0.05, the radius turns back at 2.58, and 4.4 would land in the middle again.
    camera = {camera.matrix, camera.size, {-0.05, 0, 0, 0}};
    EXPECT_TRUE(std::isnan(camera.project({{4.4, 0, 1}})[0].x()));
}

TEST(Parts, LargeFlatFacesKeepOneNormalAndARodStaysRound) {
    const Mesh roof =
        extruded({{-1, 0}, {0, 0}, {std::cos(0.4887), std::sin(0.4887)}}, 1);  // 28 degrees.
    for (const Eigen::Vector3i& triangle : roof.triangles) {
        EXPECT_TRUE(roof.normals[triangle[0]].isApprox(roof.normals[triangle[1]]));
        EXPECT_TRUE(roof.normals[triangle[0]].isApprox(roof.normals[triangle[2]]));
    }
    std::vector<cv::Point2d> circle;
    for (int i = 0; i <= 24; ++i) {
        circle.emplace_back(std::cos(i * CV_PI / 12), std::sin(i * CV_PI / 12));
    }
    for (const double half_length : {0.05, 1.0, 30.0}) {
        const Mesh rod = extruded(circle, half_length);
        for (std::size_t i = 0; i < rod.positions.size(); ++i) {
            const Eigen::Vector3f outwards(rod.positions[i].x(), 0, rod.positions[i].z());
            EXPECT_TRUE(outwards.x() > 0.99F || std::abs(rod.normals[i].dot(outwards)) > 0.9999F);
        }
    }
}

// From above, a plate has a low step at x = -1 and a crease at x = 1. Each of its faces has a
// diagonal.
TEST(Parts, OutlinesAreSilhouettesStepsAndCreasesAlone) {
    rst::Scene scene;
    scene.settings = {Shading::Unlit, SamplePattern::Grid2x2, {255, 255, 255}};
    scene.settings.outlines = true;
    scene.set_color(scene.add(extruded({{-3, 5}, {-1, 5}, {-1, 5.02}, {1, 5.02}, {3, 6.5}}, 3)),
                    Eigen::Vector3f(255, 255, 255));
    cv::Mat1b grey, expected(96, 96, uchar{0});
    cv::extractChannel(seen(scene, orthographic_camera(10, {96, 96})).color, grey, 0);
    expected(cv::Rect(17, 17, 62, 62)) = 255;
    for (const int left : {19, 39, 59}) {
        expected(cv::Rect(left, 19, 18, 58)) = 0;
    }
    expected.at<uchar>(78, 78) = grey(78, 78) < 255 ? 255 : 0;  // A corner may fall either way.
    EXPECT_EQ(cv::countNonZero((grey < 255) != expected), 0);
    EXPECT_NEAR(grey(48, 37), 135, 1);  // A line is a pixel wide, and lies between two.
}

TEST(Clouds, OneWithoutNormalsIsDarkerWhereItIsFurther) {
    std::vector<Vector3d> points;
    for (int y = -40; y < 40; ++y) {
        for (int x = -40; x < 40; ++x) {
            points.emplace_back(x / 20.0, y / 20.0, x < 0 ? 6 : 9);
        }
    }
    rst::Scene scene;
    scene.add(make_mesh(points, {}));
    const cv::Mat3b color = seen(scene, camera_96).color;
    EXPECT_GT(color(48, 30)[0], color(48, 62)[0] + 50);

    points.emplace_back(1e4, 0, 0);
    scene.remove(0);
    scene.add(make_mesh(points, {}));
    std::string warning;
    const CalibratedCamera camera =
        scene.framing_camera({96, 96}, std::nullopt,
                             {Side::Front, true, [&](const std::string& line) { warning = line; }});
    EXPECT_GT(cv::countNonZero(seen(scene, camera).depth), 2000);
    EXPECT_NE(warning.find("1 stray point"), std::string::npos);
}

}  // namespace
}  // namespace rst::test::technical
