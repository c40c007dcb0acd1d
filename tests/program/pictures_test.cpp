// The pictures and maps that the program saves.
#include <cmath>

#include "tests/program/program.hpp"
#include "tests/support/drawing.hpp"
#include "tests/support/ray_oracle.hpp"

namespace rst::test {
namespace {

const std::string house = RST_HOUSE;  // Its front is the plane z = 1, from x = -1 to 1.

cv::Rect box_round(const cv::Mat& mask) {
    std::vector<cv::Point> pixels;
    cv::findNonZero(mask, pixels);
    cv::Rect box;
    for (const cv::Point& pixel : pixels) {
        box |= cv::Rect(pixel, cv::Size(1, 1));
    }
    return box;
}

// The pixels that differ from the mean of the oracle's samples, leaving out borderline ones.
int misfits(const cv::Mat3b& picture, const Scene& scene, SamplePattern pattern) {
    const RayOracle oracle(scene);
    const std::vector<cv::Point2d> offsets = sample_offsets(pattern);
    int count = 0;
    for (int i = 0; i < scene.size.area(); ++i) {
        const cv::Point2d corner = cv::Point(i % scene.size.width, i / scene.size.width);
        Vector3d mean = Vector3d::Zero();
        for (const cv::Point2d& offset : offsets) {
            if (const Hit hit = oracle.cast(corner + offset); hit.triangle >= 0) {
                mean += oracle.color(hit) / static_cast<double>(offsets.size());
            }
        }
        const auto is_borderline = [&](const cv::Point2d& offset) {
            double spread = 0;
            return oracle.is_borderline(corner + offset, oracle.cast(corner + offset), spread);
        };
        const Vector3d rgb(picture(i)[2], picture(i)[1], picture(i)[0]);
        if ((rgb - mean).cwiseAbs().maxCoeff() > 0.501 &&
            std::none_of(offsets.begin(), offsets.end(), is_borderline)) {
            ++count;
        }
    }
    return count;
}

TEST_F(Program, AFilenameSavesTheCoursesPictureOnEitherKernel) {
    const cv::Mat saved = picture({});
    ASSERT_EQ(saved.size(), cv::Size(700, 700));
    EXPECT_EQ(misfits(saved, bench::course_triangles(), SamplePattern::Grid2x2), 0);
    EXPECT_TRUE(same_bytes(picture({"--kernel", "vector"}), saved));
    EXPECT_TRUE(same_bytes(picture({"--kernel", "vector", "--threads", "3"}), saved));
    EXPECT_EQ(files(), std::set<std::string>{"out.png"});
}

TEST_F(Program, TurnsAboutAnyAxisAtAnySizeWithEachPattern) {
    Scene scene = bench::course_triangles();
    scene.size = {161, 90};
    scene.projection = bench::perspective(45, scene.size, 0.1, 50);
    scene.models[0].topLeftCorner<3, 3>() =
        Eigen::AngleAxisf(-0.5F, Vector3f(1, 2, 3).normalized()).matrix();
    const std::array names{"off", "2x2", "4x4", "rotated"};
    for (std::size_t i = 0; i < names.size(); ++i) {
        const cv::Mat saved = picture(
            {"-r", "-28.64788976", "--axis", "1,2,3", "--size", "161x90", "--aa", names[i]});
        ASSERT_EQ(saved.size(), scene.size);
        EXPECT_EQ(misfits(saved, scene, all_patterns[i]), 0) << names[i];
    }
}

TEST_F(Program, AssignmentOnesWireframeIsWhiteAndSpansItsThreeCorners) {
    const cv::Mat saved = picture({"--scene", "triangle", "--wireframe"});
    // 350 +- 350 x 2.41421 x 2 / 7 is 108.6 and 591.4. The base lies between rows 349 and 350.
    EXPECT_EQ(box_round(lit_pixels(saved)), cv::Rect(108, 108, 484, 242));
    EXPECT_EQ(count_color(saved, {255, 255, 255}), cv::countNonZero(lit_pixels(saved)));
    EXPECT_NEAR(cv::countNonZero(lit_pixels(saved)), 484 + 2 * 241, 4);
}

TEST_F(Program, AModelIsFramedWholeAndLit) {
    for (const Arguments& extra : {Arguments{"--size", "300x80"},
                                   {"--size", "80x300", "-r", "45"},
                                   {"--ortho", "--up", "0,0,1"},
                                   {"--fov", "100"}}) {
        Arguments arguments{house};
        arguments.insert(arguments.end(), extra.begin(), extra.end());
        const cv::Mat saved = picture(arguments);
        const cv::Rect box = box_round(lit_pixels(saved));
        EXPECT_EQ(box & cv::Rect(1, 1, saved.cols - 2, saved.rows - 2), box);
        EXPECT_GT(std::max(box.width, box.height), std::min(saved.cols, saved.rows) / 2);
    }
    const cv::Scalar wall(184, 222, 237);
    EXPECT_GT(count_color(picture({house, "--shading", "unlit"}), wall), 50000);
    EXPECT_EQ(count_color(picture({house}), wall), 0);
}

TEST_F(Program, TheBackgroundIsAColourOrTransparentWithNoDarkFringe) {
    EXPECT_EQ(picture({"--background", "#102030"}).at<cv::Vec3b>(0), cv::Vec3b(48, 32, 16));
    int partly_covered = 0;
    for (const cv::Vec4b& pixel :
         cv::Mat4b(picture({"--scene", "triangle", "--background", "transparent"}))) {
        ASSERT_TRUE(pixel[3] == 0 || pixel == cv::Vec4b(185, 238, 217, pixel[3]));
        partly_covered += pixel[3] % 255 != 0 ? 1 : 0;
    }
    EXPECT_GT(partly_covered, 400);
}

TEST_F(Program, ATurntableIsNumberedPicturesAtEqualAngles) {
    EXPECT_EQ(run({house, "--frames", "3", "--size", "64x64", "100%d.png"}).status, 0);
    EXPECT_EQ(files(),
              (std::set<std::string>{"100%d_0000.png", "100%d_0001.png", "100%d_0002.png"}));
    EXPECT_TRUE(
        same_bytes(read("100%d_0001.png"), picture({house, "-r", "120", "--size", "64x64"})));
}

TEST_F(Program, DepthIdsAndMaskOfACalibratedCameraAreThoseOfTheGeometry) {
    // At 4 units, the front wall's x = -1..1 is 50 pixels wide, centred on column 39.7.
    for (const std::string depth_file : {"d.tiff", "d.pfm", "d.exr", "d.png"}) {
        const Outcome outcome = run({house, "--size", "80x60", "--intrinsics", "100,90,39.7,29.5",
                                     "--pose", "3.141592653589793,0,0,0,0,5", "--aa", "4x4",
                                     "--depth", depth_file, "--ids", "i.tiff", "--mask", "m.png"});
        if (depth_file == "d.exr" && !cv::haveImageWriter(depth_file)) {
            continue;
        }
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        const bool is_png = depth_file == "d.png";
        const cv::Mat depth = read(depth_file);
        const cv::Mat ids = read("i.tiff");
        ASSERT_EQ(depth.type(), is_png ? CV_16UC1 : CV_32FC1);
        ASSERT_EQ(ids.type(), CV_32SC1);
        const cv::Mat mask = read("m.png");
        EXPECT_EQ(box_round(mask.row(40)), cv::Rect(15, 0, 50, 1));
        EXPECT_TRUE(same_bytes(mask, depth != 0));
        EXPECT_TRUE(same_bytes(mask, (ids >= 0) & (ids <= 2)));
        EXPECT_TRUE(same_bytes(~mask, ids == -1));
        EXPECT_LE(cv::norm(cv::Mat(depth - (is_png ? 4000 : 4)), cv::NORM_INF, mask), 1e-5);
    }
}

TEST_F(Program, CamerasAreInTheFilesCoordinatesEvenFarFromTheOrigin) {
    folder.write("site.obj",
                 "v 500000 4000000 10\nv 500009 4000000 10\nv 500000 4000009 10\nf 1 2 3\n");
    ASSERT_EQ(run({"site.obj", "--ortho", "--eye", "500002,4000002,35.125", "--target",
                   "500002,4000002,0", "--depth", "a.tiff"})
                  .status,
              0);
    EXPECT_TRUE(
        contains(run({"--info", "site.obj"}).out, "500000,4000000,10..500009,4000009,10\n"));
    EXPECT_NEAR(read("a.tiff").at<float>(350, 350), 25.125, 1e-4);
    ASSERT_EQ(run({"site.obj", "--intrinsics", "100,100,10,20", "--pose",
                   "0,0,0,-500000.005,-4000000.005,0", "--mask", "b.png"})
                  .status,
              0);
    // The corner lands at (9.95, 19.95), and the sides are 90 pixels long.
    EXPECT_EQ(box_round(read("b.png")), cv::Rect(10, 20, 90, 90));
}

TEST_F(Program, InfoHelpAndVersionAnswerAndDrawNothing) {
    const Outcome info = run({"--info", house});
    // Two gables of 3.6, two walls of 2.8, a floor of 4, and two slopes of 2 sqrt(1.64).
    EXPECT_TRUE(contains(
        info.out, "triangles: 16\nvertices: 10\nbounds: -1,-1,-1..1,1.2,1\narea: 21.9225\n"));
    EXPECT_TRUE(contains(info.out, "materials: 2\n"));
    EXPECT_TRUE(contains(run({"--help"}).out, "Examples:"));
    EXPECT_TRUE(contains(run({"--version"}).out,
                         "vector target: " + vector_target() + "\nmodel formats: obj"));
    EXPECT_TRUE(files().empty());
}

TEST_F(Program, TheDefaultLightsShowABoxOfAnyColour) {
    folder.write("box.off",
                 "OFF8 3 0\n0 0 0\n1 0 0\n0 1 0\n1 1 0\n0 0 1\n1 0 1\n0 1 1\n1 1 1\n"
                 "4 4 5 7 6\n4 5 1 3 7\n4 6 7 3 2\n");
    const auto front_side_and_top = [&](Arguments more) {
        more.insert(more.end(), {"box.off", "--up=0,1,0", "--aa=off", "--ids=ids.npy"});
        const cv::Mat seen = picture(more);
        std::string bytes = contents_of(folder.path() / "ids.npy");
        const cv::Mat ids(700, 700, CV_32S, &bytes[128]);
        const auto level = [&](int face) { return cv::mean(seen, ids == 2 * face)[0]; };
        return std::array{level(0), level(1), level(2)};
    };
    const auto [front, side, top] = front_side_and_top({});
    EXPECT_GE(std::min(top - front, front - side), 20);
    EXPECT_GE(front_side_and_top({"--color=white"})[2], 220);
    EXPECT_GE(front_side_and_top({"--color=black"})[0], 30);
}

// The box is 2 by 4 by 6, and stands on z. At 10 pixels to a unit, each side shows whole.
TEST_F(Program, AViewFramesTheWholeModelFromItsSide) {
    folder.write("box.off",
                 "OFF\n8 6 0\n0 0 0\n2 0 0\n0 4 0\n2 4 0\n0 0 6\n2 0 6\n0 4 6\n2 4 6\n"
                 "4 0 1 5 4\n4 3 2 6 7\n4 2 0 4 6\n4 1 3 7 5\n4 4 5 7 6\n4 1 0 2 3\n");
    int face = 0;
    for (const auto& [view, size] : {std::pair("front", cv::Size(20, 60)),
                                     {"back", {20, 60}},
                                     {"left", {40, 60}},
                                     {"1,0,0", {40, 60}},
                                     {"top", {20, 40}},
                                     {"bottom", {20, 40}}}) {
        EXPECT_EQ(run({"box.off", "--view", view, "--ortho", "--scale=10", "--size=80x80",
                       "--ids=ids.npy"})
                      .err,
                  "");
        std::string bytes = contents_of(folder.path() / "ids.npy");
        const cv::Mat1i ids(80, 80, reinterpret_cast<int*>(&bytes[128]));
        EXPECT_EQ(cv::boundingRect(ids >= 0).size(), size) << view;
        EXPECT_EQ(ids(40, 40) / 2, face++) << view;
    }
    EXPECT_TRUE(contains(run({"box.off", "--ortho", "--eye=1,1,1", "cut.png"}).err, "--view"));
    EXPECT_TRUE(contains(run({"box.off", "--far=0.1", "none.png"}).err, "--far"));
}

// The square's diagonal runs through the pixels' centres, and the one behind is wholly hidden.
TEST_F(Program, EdgesAreVisibleOnesAndLinesShowOnAnyBackground) {
    folder.write("m.obj",
                 "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n"
                 "v -.5 0 -1\nv .5 0 -1\nv 0 .5 -1\nf 5 6 7\n");
    const Arguments view{"m.obj",          "--ortho",      "--scale=10",     "--eye=0,0,5",
                         "--target=0,0,0", "--size=40x40", "--shading=unlit"};
    const auto with = [&](Arguments more) {
        more.insert(more.end(), view.begin(), view.end());
        return cv::Mat3b(picture(more));
    };
    const cv::Mat3b edged = with({"--edges"});
    EXPECT_EQ(cv::countNonZero(lit_pixels(edged)), 400);
    EXPECT_EQ(edged(24, 15)[0], 16);
    EXPECT_NEAR(edged(24, 16)[0], 200 - (1 - std::sqrt(0.5)) * 184, 1);
    EXPECT_EQ(edged(19, 16)[0], 200);
    EXPECT_EQ(with({"--wireframe", "--background=white"})(24, 15), cv::Vec3b(0, 0, 0));
    EXPECT_EQ(with({"--wireframe", "--color=red"})(24, 15), cv::Vec3b(0, 0, 255));
}

}  // namespace
}  // namespace rst::test
