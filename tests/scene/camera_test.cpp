// The calibrated camera against cv::projectPoints, and the framing camera against the frame.
#include "scene/camera.hpp"

#include <cmath>
#include <opencv2/calib3d.hpp>

#include "base/transforms.hpp"
#include "scene/mesh_buffers.hpp"
#include "tests/support/drawing.hpp"
#include "tests/support/refuses.hpp"

namespace rst::test {
namespace {

// A sample is inside a triangle exactly if it is inside the one that OpenCV projects, unless it is
// within 1/100 pixel of an edge.
TEST(Camera, EdgesLieWithinAHundredthOfAPixelOfWhereProjectPointsPutsThem) {
    const cv::Size size(320, 240);
    for (int seed = 1; seed <= 12; ++seed) {
        cv::RNG random(seed);
        const cv::Matx33d lens(random.uniform(200.0, 400.0), 0, random.uniform(140.0, 180.0), 0,
                               random.uniform(200.0, 400.0), random.uniform(100.0, 140.0), 0, 0, 1);
        const cv::Vec3d rvec{random.uniform(-2.0, 2.0), random.uniform(-2.0, 2.0), 0.3 * seed};
        Mesh mesh;
        mesh.origin = seed % 2 == 0 ? Vector3d(5e5, -4e6, 300) : Vector3d::Zero();
        mesh.triangles = {{0, 1, 2}};
        cv::Matx33d turn;
        cv::Rodrigues(rvec, turn);
        const cv::Vec3d tvec = cv::Vec3d(0.1, -0.2, 4) - turn * cv::Vec3d(mesh.origin.data());
        std::vector<cv::Point3d> points;
        for (int i = 0; i < 3; ++i) {
            mesh.positions.push_back(random_vector(random, -1.5F, 1.5F));
            const Vector3d point = mesh.origin + mesh.positions[i].cast<double>();
            points.emplace_back(point.x(), point.y(), point.z());
        }
        std::vector<cv::Point2d> corners;
        cv::projectPoints(points, rvec, tvec, lens, cv::noArray(), corners);

        rasterizer r(size.width, size.height);
        const Camera camera = calibrated_camera(mesh, size, lens, rvec, tvec);
        r.set_view(camera.view);
        r.set_projection(camera.projection);
        draw(r, load_buffers(r, mesh, Shading::Unlit));
        const cv::Mat1f depth = r.depth();
        EXPECT_GT(cv::countNonZero(depth), 50);

        const double winding =
            (corners[1] - corners[0]).cross(corners[2] - corners[0]) > 0 ? 1 : -1;
        const cv::Vec3d first = turn * cv::Vec3d(points[0]) + tvec;
        const cv::Vec3d normal =
            turn * cv::Vec3d((points[1] - points[0]).cross(points[2] - points[0]));
        for (int i = 0; i < size.area(); ++i) {
            const cv::Point2d pixel = cv::Point(i % size.width, i / size.width);
            double inside = 1e9;
            for (int e = 0; e < 3; ++e) {
                const cv::Point2d edge = corners[(e + 1) % 3] - corners[e];
                inside =
                    std::min(inside, winding * edge.cross(pixel - corners[e]) / cv::norm(edge));
            }
            const double z =
                normal.dot(first) / normal.dot(lens.inv() * cv::Vec3d(pixel.x, pixel.y, 1));
            if (std::abs(inside) > 0.01) {
                ASSERT_NEAR(depth(i), inside > 0 ? z : 0, inside > 0 ? 1e-4 * z : 0) << pixel;
            }
        }
    }
}

TEST(Camera, WhatIsNoCameraIsRefused) {
    const Mesh mesh;
    const cv::Size size(640, 480);
    const cv::Matx33d lens(600, 0, 319.5, 0, 600, 239.5, 0, 0, 1);
    const cv::Matx33d mirrored = cv::Matx33d::diag({-1, 1, 1}) * lens;
    const cv::Vec3d not_finite(0, NAN, 0);
    EXPECT_TRUE(refuses([&] { calibrated_camera(mesh, size, lens.t(), {}, {}); }, "transposed"));
    EXPECT_TRUE(refuses([&] { calibrated_camera(mesh, size, mirrored, {}, {}); }, "focal"));
    EXPECT_TRUE(refuses([&] { calibrated_camera(mesh, size, lens, not_finite, {}); }, "finite"));
    EXPECT_TRUE(refuses([&] { calibrated_camera(mesh, size, lens, {}, not_finite); }, "finite"));
    EXPECT_TRUE(refuses([&] { calibrated_camera(mesh, {0, 0}, lens, {}, {}); }, "size"));
    EXPECT_TRUE(refuses([&] { framing_camera(mesh, {0, 0}); }, "size"));
    EXPECT_TRUE(refuses([&] { framing_camera(mesh, size, Vector3d::Zero()); }, "up"));
}

TEST(MeshBuffers, LightingAMeshWithoutNormalsNamesBothCures) {
    Mesh mesh;
    mesh.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    mesh.triangles = {{0, 1, 2}};
    rasterizer r(8, 8);
    EXPECT_TRUE(refuses([&] { load_buffers(r, mesh); }, "Mesh::normals, or pass Shading::Unlit"));
}

TEST(Camera, FramingShowsTheWholeMeshAtAnyAspectScaleAndTurn) {
    for (const cv::Size& size : {cv::Size(200, 40), cv::Size(40, 200), cv::Size(90, 90)}) {
        for (const float scale : {1e-12F, 1.0F, 1e12F}) {
            Mesh mesh;
            mesh.positions = {{-3, -1, -1}, {3, 1, -1}, {3, -1, 1}, {-3, 1, 1}};
            mesh.triangles = {{0, 1, 2}, {0, 1, 3}, {0, 2, 3}, {1, 2, 3}};
            for (Vector3f& position : mesh.positions) {
                position *= scale;
            }
            rasterizer r(size.width, size.height);
            const MeshBuffers buffers = load_buffers(r, mesh, Shading::Unlit);
            r.set_view(framing_camera(mesh, size).view);
            r.set_projection(framing_camera(mesh, size).projection);
            for (int degrees = 0; degrees < 360; degrees += 25) {
                r.clear(both_buffers);
                r.set_model(rotation({1, 2, 3}, degrees).cast<float>());
                draw(r, buffers);
                const cv::Mat lit = lit_pixels(r.image());
                const cv::Rect inner(1, 1, size.width - 2, size.height - 2);
                ASSERT_GT(cv::countNonZero(lit), 60);
                ASSERT_EQ(cv::countNonZero(lit), cv::countNonZero(lit(inner)));
            }
        }
    }
}

}  // namespace
}  // namespace rst::test
