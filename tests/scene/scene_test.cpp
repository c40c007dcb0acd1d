// rst::Scene against rays cast in double, and cv::projectPoints.
#include "scene/scene.hpp"

#include <opencv2/calib3d.hpp>
#include <opencv2/imgproc.hpp>

#include "tests/support/drawing.hpp"
#include "tests/support/ray_oracle.hpp"
#include "tests/support/refuses.hpp"

namespace rst::test {
namespace {

using World = rst::Scene;

constexpr int every_map = 2 * Frame::Points - 1 - Frame::Alpha;
const CalibratedCamera small_camera{{100, 0, 47.5, 0, 100, 31.5, 0, 0, 1}, {96, 64}};

Eigen::Matrix4d shifted(double x, double y, double z) {
    return make_pose({}, {x, y, z});
}

// Two units wide. Its first vertex is not used.
Mesh square_at(const Vector3d& center = Vector3d::Zero()) {
    std::vector<Vector3d> corners{{7, 7, 7}, {-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}};
    for (Vector3d& corner : corners) {
        corner += center;
    }
    return make_mesh(corners, {{1, 2, 3}, {1, 3, 4}});
}

Frame frame_of(World& world, const CalibratedCamera& camera = small_camera,
               int wanted = every_map) {
    Frame frame;
    world.render(camera, wanted, frame);
    return frame;
}

cv::Point2d projection_of(const cv::Point3d& point, const CalibratedCamera& camera) {
    std::vector<cv::Point2d> pixels;
    cv::projectPoints(std::vector{point}, cv::Vec3d(), cv::Vec3d(), camera.matrix,
                      camera.distortion, pixels);
    return pixels[0];
}

const std::vector<std::vector<double>> real_lenses{
    {},
    {-0.35, 0.12, 0.002, -0.003},
    {0.2, -0.05, -0.004, 0.001, 0.02},
    {0.9, 0.3, 0, 0.001, 0.01, 1.2, 0.5, 0.05},
    {-0.2, 0.05, 0, 0, 0, 0, 0, 0, 0.01, -0.004, 0.008, 0.002},
    {-0.2, 0.05, 0, 0, 0, 0, 0, 0, 0.01, -0.004, 0.008, 0.002, 0.03, -0.02}};

TEST(SceneMaps, BelongToEachPixelsTrueRayThroughEveryKindOfLens) {
    cv::RNG random(14);
    Scene soup = empty_scene({2, 2}, 1e-3, 1e3);
    add_soup(soup, random, 150, 3);
    const RayOracle oracle(soup);
    std::vector<Vector3d> vertices;
    vertices.reserve(soup.positions.size());
    for (const Vector3f& position : soup.positions) {
        vertices.emplace_back(position.cast<double>());
    }
    World world;
    world.add(make_mesh(vertices, soup.triangles), make_pose({CV_PI, 0, 0}, {}));
    for (const std::vector<double>& lens : real_lenses) {
        const CalibratedCamera camera{{80, 0, 50.2, 0, 85, 30.7, 0, 0, 1}, {96, 64}, lens};
        const Frame frame = frame_of(world, camera);
        world.settings.kernel = Kernel::Scalar;
        const Frame plain = frame_of(world, camera);
        world.settings.kernel = Kernel::Vector;
        EXPECT_TRUE(same_bytes(frame.points, plain.points) && same_bytes(frame.color, plain.color));
        int judged = 0;
        for (int i = 0; i < camera.size.area(); i += 5) {
            const cv::Point pixel(i % camera.size.width, i / camera.size.width);
            cv::Point3d ray(0, 0, 1);
            for (int step = 0; step < 60; ++step) {
                const cv::Point2d miss = cv::Point2d(pixel) - projection_of(ray, camera);
                ray += cv::Point3d(miss.x, miss.y, 0) / 100;
            }
            const cv::Point2d at(1 + ray.x * soup.projection(0, 0),
                                 1 + ray.y * soup.projection(1, 1));
            const Hit hit = oracle.cast(at);
            if (hit.triangle >= 0 && hit.shares.minCoeff() < 2e-3) {
                continue;
            }
            ASSERT_EQ(frame.triangle_ids.at<int>(pixel), hit.triangle)
                << pixel << " of " << lens.size();
            if (hit.triangle >= 0) {
                ASSERT_NEAR(frame.depth.at<float>(pixel), hit.distance, 1e-5 * hit.distance);
                ASSERT_NEAR(frame.barycentrics.at<cv::Vec3f>(pixel)[1], hit.shares[1], 1e-3);
                ASSERT_LT(
                    cv::norm(projection_of(cv::Point3f(frame.points.at<cv::Vec3f>(pixel)), camera) -
                             cv::Point2d(pixel)),
                    1e-3);
                ASSERT_LT(frame.normals.at<cv::Vec3f>(pixel).dot(frame.points.at<cv::Vec3f>(pixel)),
                          0);
                ++judged;
            }
        }
        EXPECT_GT(judged, 200);
    }
}

TEST(SceneColour, ASpotLandsWhereProjectPointsPutsIt) {
    World world;
    world.settings = {Shading::Unlit, SamplePattern::Grid4x4};
    const cv::Point3d center(41, -27, 100);
    world.add(square_at(), make_pose({0, 0, 0.4}, center));
    for (const std::vector<double>& lens : real_lenses) {
        const CalibratedCamera camera{{300, 0, 160, 0, 300, 120, 0, 0, 1}, {320, 240}, lens};
        cv::Mat alpha;
        cv::extractChannel(frame_of(world, camera, Frame::Alpha).color, alpha, 3);
        const cv::Moments spot = cv::moments(alpha);
        EXPECT_LT(
            cv::norm(cv::Point2d(spot.m10, spot.m01) / spot.m00 - projection_of(center, camera)),
            0.05)
            << lens.size();
    }
}

TEST(SceneObjects, KeepTheirIdsAndOwnTrianglesAsTheyMoveHideAndGo) {
    World world;
    const auto mesh = std::make_shared<const Mesh>(square_at());
    const int far = world.add(mesh, shifted(0, 0, 10));
    const int near = world.add(mesh, shifted(1, 0, 5));
    Frame frame = frame_of(world);
    EXPECT_EQ(cv::countNonZero(frame.object_ids == far), 10 * 20);
    EXPECT_EQ(cv::countNonZero(frame.object_ids == near), 40 * 40);
    EXPECT_EQ(cv::countNonZero(frame.triangle_ids > 1), 0);
    cv::Mat full;
    world.silhouette(small_camera, far, full);
    EXPECT_EQ(cv::countNonZero(full), 20 * 20);

    const uchar* const memory = frame.depth.data;
    world.set_visible(near, false);
    world.set_pose(far, shifted(0, 0, 20));
    world.render(small_camera, every_map, frame);
    EXPECT_EQ(cv::countNonZero(frame.depth == 20), 10 * 10);
    EXPECT_EQ(frame.depth.data, memory);

    World copy = world;
    world.remove(far);
    world.set_visible(near, true);
    EXPECT_EQ(cv::countNonZero(frame_of(world).object_ids == near), 40 * 40);
    world.remove(near);
    EXPECT_EQ(cv::countNonZero(frame_of(world).mask), 0);
    EXPECT_EQ(cv::countNonZero(frame_of(copy).mask), 10 * 10);
    EXPECT_EQ(world.add(mesh), 2);
    EXPECT_TRUE(refuses([&] { world.remove(far); }, "removed"));
}

TEST(SceneObjects, APoseIsInTheFilesCoordinatesHoweverFarOff) {
    World world;
    const int object = world.add(square_at({4.5e6, -3e7, 0}), shifted(-4.5e6, 3e7, 10));
    EXPECT_EQ(cv::countNonZero(frame_of(world).depth == 10), 20 * 20);
    world.set_vertices(object, file_positions(square_at({0, 0, 1e8})));
    world.set_pose(object, shifted(0, 0, 5 - 1e8));
    EXPECT_EQ(cv::countNonZero(frame_of(world).depth == 5), 40 * 40);
}

TEST(SceneObjects, VerticesAndValuesAreInTheFilesOrderAndNormalsFollow) {
    World world;
    const int object = world.add(square_at(), shifted(0, 0, 10));
    std::vector<Vector3d> vertices = world.vertices(object);
    ASSERT_EQ(vertices[0], Vector3d(7, 7, 7));
    cv::Mat1f values(5, 3);
    for (int i = 0; i < 5; ++i) {
        vertices[i].z() = vertices[i].x() * 0.75;
        Vector3f::Map(values[i]) = vertices[i].cast<float>();
    }
    world.set_vertices(object, vertices);
    const Frame frame = frame_of(world);
    cv::Mat coordinates;
    world.interpolate(frame, object, values, coordinates);
    EXPECT_LT(cv::norm(coordinates + cv::Scalar(0, 0, 10), frame.points, cv::NORM_INF, frame.mask),
              1e-5);
    EXPECT_LT(cv::norm(frame.normals - cv::Scalar(0.6, 0, -0.8), cv::NORM_INF, frame.mask), 1e-6);
    EXPECT_GT(cv::countNonZero(frame.mask), 300);
}

TEST(SceneBatch, GivesEachPoseItsOwnFrameAndPassesAnExceptionOn) {
    World world;
    world.settings.threads = 3;
    world.add(square_at());
    std::vector<Eigen::Matrix4d> poses(20);
    for (std::size_t i = 0; i < poses.size(); ++i) {
        poses[i] = shifted(0, 0, 5.0 + static_cast<double>(i));
    }
    std::vector<Frame> frames(poses.size());
    world.render(small_camera, poses, every_map,
                 [&](std::size_t i, Frame& frame) { frames[i] = std::move(frame); });
    for (std::size_t i = 0; i < poses.size(); ++i) {
        EXPECT_EQ(frames[i].depth.at<float>(32, 48), 5.0F + static_cast<float>(i));
    }
    EXPECT_THROW(world.render(small_camera, poses, Frame::Depth,
                              [](std::size_t, Frame&) { throw std::range_error(""); }),
                 std::range_error);
}

TEST(SceneErrors, NameTheArgument) {
    World world;
    const int object = world.add(square_at());
    EXPECT_TRUE(refuses([&] { world.set_pose(object, shifted(1, 2, 3).transpose()); },
                        "pose: its last row"));
    EXPECT_TRUE(refuses([&] { world.set_pose(object, Eigen::Vector4d(2, 2, 0, 1).asDiagonal()); },
                        "no inverse"));
    CalibratedCamera camera = small_camera;
    camera.pose = Eigen::Vector4d(2, 2, 2, 1).asDiagonal();
    EXPECT_TRUE(refuses([&] { frame_of(world, camera); }, "no rotation"));
    camera.pose = Eigen::Vector4d(1, 1, -1, 1).asDiagonal();
    EXPECT_TRUE(refuses([&] { frame_of(world, camera); }, "mirrors"));
    World other;
    other.add(square_at());
    cv::Mat result;
    EXPECT_TRUE(
        refuses([&] { world.interpolate(frame_of(other), object, cv::Mat1f(5, 1), result); },
                "another scene"));
    EXPECT_TRUE(refuses([&] { world.set_vertices(object, {{0, 0, 0}}); }, "vertices: there are 1"));
    EXPECT_TRUE(refuses(
        [&] {
            world.set_vertices(object, {5, Vector3d(NAN, 0, 0)});
        },
        "vertices: number 1"));
    EXPECT_TRUE(refuses(
        [&] {
            frame_of(world, {small_camera.matrix.t(), {9, 9}});
        },
        "camera matrix"));
    EXPECT_TRUE(refuses(
        [&] {
            frame_of(world, {small_camera.matrix, {9, 9}, {1, 2, 3}});
        },
        "distortion: give"));
}

// r (1 - r^2) is at most 2 / sqrt(27). The second lens reaches further too, but only beyond a fold.
TEST(SceneMaps, APixelWithNoRayIsBackground) {
    World world;
    world.settings.background = {10, 20, 30};
    world.add(square_at(), shifted(0, 0, 0.1));
    for (const auto& [k2, radius] : {std::pair(0.0, 38.49), {0.3, 41.02}}) {
        const Frame frame = frame_of(world, {small_camera.matrix, {96, 64}, {-1, k2, 0, 0}});
        for (int i = 0; i < 96 * 64; ++i) {
            const cv::Point pixel(i % 96, i / 96);
            const double beyond = std::hypot(pixel.x - 47.5, pixel.y - 31.5) - radius;
            if (std::abs(beyond) > 0.02) {
                ASSERT_EQ(frame.mask.at<uchar>(pixel) == 0, beyond > 0) << pixel;
                ASSERT_EQ(frame.color.at<cv::Vec3b>(pixel) == cv::Vec3b(30, 20, 10), beyond > 0);
            }
        }
    }
}

TEST(SceneMaps, SkewCountsWithAndWithoutALens) {
    World world;
    world.add(square_at(), shifted(0, 0, 1));
    const cv::Matx33d k(100, 20, 47.5, 0, 100, 31.5, 0, 0, 1);
    for (const double k1 : {0.0, 0.2}) {
        const Frame frame = frame_of(world, {k, {96, 64}, {k1, 0, 0, 0}});
        const cv::Vec3d point = frame.points.at<cv::Vec3f>(60, 10);
        const double scale = 1 + k1 * (point[0] * point[0] + point[1] * point[1]);
        EXPECT_LT(
            cv::norm(k * cv::Vec3d(scale * point[0], scale * point[1], 1) - cv::Vec3d(10, 60, 1)),
            1e-3);
        cv::Mat own;
        world.interpolate(frame, 0, cv::Mat1f({7, -1, 1, 1, -1}), own);
        EXPECT_NEAR(own.at<float>(60, 10), point[0], 1e-5);
    }
}

TEST(SceneMaps, NormalsAreTheFacesOwnUnderAnyPoseUnlessTheMeshHasSome) {
    // A ridge of 2 x 14 degrees, which is lit as smooth.
    Mesh roof =
        make_mesh({{-2, 0, 0.5}, {0, -2, 0}, {0, 2, 0}, {2, 0, 0.5}}, {{0, 2, 1}, {1, 2, 3}});
    const auto normal_of = [](const Mesh& mesh) {
        World world;
        world.settings.culling = Culling::Back;
        world.add(mesh,
                  shifted(0, 0, 20) * Eigen::Matrix4d(Eigen::Vector4d(-1, 1, 3, 1).asDiagonal()));
        return frame_of(world).normals.at<cv::Vec3f>(32, 48);
    };
    EXPECT_LT(cv::norm(normal_of(roof) - cv::Vec3f(0.6F, 0, -0.8F)), 1e-6);
    roof.computed_normals.clear();
    EXPECT_LT(cv::norm(normal_of(roof) - cv::Vec3f(0, 0, -1)), 0.05);
}

TEST(SceneColour, LightsEdgesAndPointsLeaveThePlainLoopsBytes) {
    cv::RNG random(23);
    Scene soup = empty_scene({2, 2}, 1e-3, 1e3);
    add_soup(soup, random, 150, 3);
    add_soup(soup, random, 6, 3000);
    std::vector<Vector3d> vertices(soup.positions.size());
    std::transform(soup.positions.begin(), soup.positions.end(), vertices.begin(),
                   [](const Vector3f& position) { return Vector3d(position.cast<double>()); });
    World world;
    world.add(make_mesh(vertices, soup.triangles), make_pose({CV_PI, 0, 0}, {}));
    world.add(make_mesh(vertices, {}), make_pose({CV_PI, 0, 0}, {0, 0, -0.1}));
    for (int kind = 0; kind < 4; ++kind) {
        world.settings = {kind % 2 == 0 ? Shading::Lit : Shading::Flat};
        world.settings.edges = kind != 1;
        world.settings.light = kind < 2 ? std::optional(Light{{1, 2, 3}, kind == 0}) : std::nullopt;
        const CalibratedCamera camera =
            kind == 3 ? orthographic_camera(20, {96, 64}) : small_camera;
        const Frame frame = frame_of(world, camera);
        world.settings.kernel = Kernel::Scalar;
        const Frame plain = frame_of(world, camera);
        EXPECT_TRUE(same_bytes(frame.color, plain.color) && same_bytes(frame.depth, plain.depth))
            << kind;
        EXPECT_GT(cv::countNonZero(frame.object_ids == 0), 100);
    }
}

TEST(SceneMaps, HaveAllButWhatIsWhollyClear) {
    for (const float opacity : {0.0F, 0.01F, 0.45F}) {
        Mesh pane = square_at();
        pane.materials.emplace_back().opacity = opacity;
        pane.parts[0].material = 0;
        World world;
        world.add(pane, shifted(0, 0, 10));
        EXPECT_EQ(cv::countNonZero(frame_of(world).mask), opacity > 0 ? 400 : 0);
    }
}

// The shader paints each fragment's place in the camera's frame, which cv::projectPoints must take
// back to the pixel.
TEST(Scene, AShaderDrawsAPosedModelThroughALens) {
    World world;
    const int square = world.add(square_at(), make_pose({0.3, 0.4, 0.1}, {0.2, 0.1, 3}));
    world.set_shader(square, [](const Fragment& f) -> Eigen::Vector3f {
        return {128 + 80 * f.position.x(), 128 - 80 * f.position.y(), -50 * f.position.z()};
    });
    CalibratedCamera camera = small_camera;
    camera.distortion = {-0.35, 0.12, 0.002, -0.003};
    const Frame frame = frame_of(world, camera);
    for (const cv::Point pixel : {cv::Point(35, 15), {75, 45}, {50, 50}}) {
        const cv::Vec3d bgr = frame.color.at<cv::Vec3b>(pixel);
        const cv::Point3d point((bgr[2] - 128) / 80, (bgr[1] - 128) / 80, bgr[0] / 50);
        EXPECT_LT(cv::norm(projection_of(point, camera) - cv::Point2d(pixel)), 0.5);
    }
    world.set_shader(square, nullptr);
    const cv::Vec3b grey = frame_of(world).color.at<cv::Vec3b>(32, 48);
    EXPECT_EQ(grey, cv::Vec3b::all(grey[0]));
    EXPECT_TRUE(refuses(
        [&] {
            world.set_shader(world.add(make_mesh({{0, 0, 1}}, {})),
                             [](const Fragment& f) { return f.color; });
        },
        "point cloud"));
}

TEST(Scene, AShaderKnowsEachTriangleByItsNumberInTheMeshAndCanSampleTheScenesTextures) {
    Mesh mesh = square_at({0, 0, 5});
    mesh.materials.resize(2);
    mesh.parts = {{0, 1, 0}, {1, 1, 1}};
    for (const Kernel kernel : {Kernel::Scalar, Kernel::Vector}) {
        World world;
        world.settings.kernel = kernel;
        const tex_buf_id texture = world.load_texture(cv::Mat1b(1, 1, uchar{40}));
        world.set_shader(world.add(mesh), [=](const Fragment& f) -> Eigen::Vector3f {
            return f.sample(texture, {0, 0}) * (1 + f.triangle);
        });
        const cv::Mat3b color = frame_of(world).color;
        EXPECT_EQ(color(20, 60), cv::Vec3b::all(40));
        EXPECT_EQ(color(45, 35), cv::Vec3b::all(80));
    }
}

// The square's left side is 20 pixels from the middle, between columns 27 and 28.
TEST(Scene, AWireframeHasLinesInItsColourAndFacesInItsMaps) {
    World world;
    world.settings.wireframe = true;
    world.set_color(world.add(square_at({0.01, 0, 5})), Eigen::Vector3f(0, 200, 0));
    const Frame frame = frame_of(world);
    EXPECT_EQ(frame.color.at<cv::Vec3b>(40, 28), cv::Vec3b(0, 200, 0));
    EXPECT_EQ(frame.color.at<cv::Vec3b>(40, 32), cv::Vec3b(0, 0, 0));
    EXPECT_EQ(frame.depth.at<float>(40, 32), 5);
}

TEST(Scene, AFrameIsEmptyOnlyIfNoSurfaceShowsEvenOneInTheBackgroundsColour) {
    World world;
    world.settings.shading = Shading::Unlit;
    const int wall = world.add(square_at({0, 0, 1}));
    world.set_color(wall, Eigen::Vector3f(0, 0, 0));
    for (const int wanted : {0, Frame::Color, Frame::Depth, Frame::Normals}) {
        world.set_pose(wall, shifted(0, 0, 0));
        EXPECT_FALSE(frame_of(world, small_camera, wanted | Frame::IsEmpty).is_empty);
        world.set_pose(wall, shifted(0, 0, -2));
        EXPECT_TRUE(frame_of(world, small_camera, wanted | Frame::IsEmpty).is_empty);
    }
}

}  // namespace
}  // namespace rst::test
