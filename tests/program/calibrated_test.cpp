// --poses, --camera, --distortion, --normals and photographs.
#include "tests/program/program.hpp"
#include "tests/support/drawing.hpp"

namespace rst::test {
namespace {

class Calibrated : public Program {
protected:
    Calibrated() {
        folder.write("square.obj", "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n");
    }

    Outcome run_with(Arguments more) const {
        more.insert(more.end(),
                    {"square.obj", "--intrinsics", "100,100,31.5,23.5", "--size", "64x48"});
        return run(more);
    }
};

TEST_F(Calibrated, APhotographMustSuitTheCameraAndIsTurnedAsItsExifSays) {
    std::vector<uchar> png;
    cv::imencode(".png", cv::Mat3b(64, 48, cv::Vec3b(1, 2, 3)), png);
    const Arguments over{"square.obj", "--intrinsics=100,100,31.5,23.5", "--pose=0,0,0,0,0,10",
                         "--background=photo.png", "out.png"};
    std::string bytes(png.begin(), png.end());
    folder.write("photo.png", bytes);
    EXPECT_TRUE(contains(run(over).err, "calibrated at another"));
    // Orientation 6, with the chunk's checksum.
    folder.write(
        "photo.png",
        bytes.insert(
            33,
            "\0\0\0\032eXIfMM\0*\0\0\0\010\0\1\1\022\0\3\0\0\0\1\0\6\0\0\0\0\0\0\326\147\113\151",
            38));
    EXPECT_EQ(run(over).err, "");
    EXPECT_EQ(read("out.png").size(), cv::Size(64, 48));
}

TEST_F(Calibrated, TheLimitOnSamplesHoldsUnderALens) {
    EXPECT_TRUE(
        contains(run({"square.obj", "--intrinsics=9000,9000,8000,8000", "--size=16384x16384",
                      "--distortion=0.1,0,0,0", "--aa=4x4", "out.png"})
                     .err,
                 "past the limit"));
}

TEST_F(Calibrated, ABadPoseIsNamedBeforeAnythingIsWritten) {
    for (const char* bad :
         {"0 0 0 0 5", "0 0 0 0 0 nan", "0,0,,0,0,0,5", "2 0 0 0 0 2 0 0 0 0 2 5",
          "1 0 0 0 0 1 0 0 0 0 1 0 0 0 5 1", "1 0 0 0 1 0 0 0 1 0 0 5", "#DIV/0!,0,0,0,0,5"}) {
        folder.write("poses.txt", std::string("0 0 0 0 0 10\n") + bad);
        const Outcome outcome = run_with({"--poses", "poses.txt", "view.png"});
        EXPECT_EQ(outcome.status, 2);
        EXPECT_TRUE(contains(outcome.err, "poses.txt: line 2: "));
        EXPECT_EQ(files().size(), 2U);
    }
}

TEST_F(Calibrated, FramesThatShowNothingAreCounted) {
    folder.write("poses.txt", "0 0 0 0 0 10\n0 0 0 0 0 -10\n0 0 0 99 0 10\n");
    EXPECT_TRUE(contains(run_with({"--poses", "poses.txt", "view.png"}).err,
                         "in 2 of the frames, first in number 1"));
}

TEST_F(Calibrated, APhotographOfAnyDepthKeepsItsColours) {
    const cv::Mat3f floats(48, 64, cv::Vec3f(0.2F, 0.4F, 0.8F));
    cv::imwrite((folder.path() / "photo.pfm").string(), floats);
    cv::imwrite((folder.path() / "photo.png").string(), cv::Mat3w(floats * 65535));
    for (const char* name : {"photo.pfm", "photo.png"}) {
        EXPECT_EQ(picture({"square.obj", "--background", name}).at<cv::Vec3b>(0, 0),
                  cv::Vec3b(51, 102, 204));
    }
}

TEST_F(Calibrated, ACalibrationFileIsTheSameAsItsNumbers) {
    EXPECT_EQ(run_with({"--distortion", "-0.5,0,0,0,0", "--pose", "0,0,0,0,0,4", "--mask",
                        "expected.png"})
                  .err,
              "");
    // The side at x = 0.25 lands at 25 (1 - 0.5 / 16) = 24.2 pixels from the middle.
    EXPECT_EQ(cv::countNonZero(read("expected.png").row(24)), 48);
    for (const char* name : {"camera.yml", "camera.xml"}) {
        cv::FileStorage storage((folder.path() / name).string(), cv::FileStorage::WRITE);
        storage << "image_width" << 64 << "image_height" << 48 << "camera_matrix"
                << cv::Mat(cv::Matx33d(100, 0, 31.5, 0, 100, 23.5, 0, 0, 1))
                << "distortion_coefficients" << cv::Mat(cv::Vec<double, 5>(-0.5, 0, 0, 0, 0));
    }
    folder.write(
        "ros.yaml",
        "image_width: 64\nimage_height: 48\ncamera_matrix:\n  rows: 3\n  cols: 3\n  data: [100, 0, "
        "31.5, 0, 100, 23.5, 0, 0, 1]\n"
        "distortion_model: plumb_bob\ndistortion_coefficients:\n  data: [-0.5, 0, 0, 0, 0]\n");
    for (const char* name : {"camera.yml", "camera.xml", "ros.yaml"}) {
        EXPECT_EQ(
            run({"square.obj", "--camera", name, "--pose", "0,0,0,0,0,4", "--mask", "mask.png"})
                .err,
            "");
        EXPECT_TRUE(same_bytes(read("mask.png"), read("expected.png"))) << name;
    }
    EXPECT_TRUE(
        contains(run({"square.obj", "--camera", "camera.yml", "--size", "32x24", "a.png"}).err,
                 "must agree"));
    EXPECT_TRUE(
        contains(run({"square.obj", "--camera", "square.obj", "a.png"}).err, "square.obj: "));
    EXPECT_TRUE(contains(run_with({"--distortion", "-3,0,0,0", "a.png"}).err, "fold"));
}

// With k1 = -0.5, the square's corner at 0.25, 0.25 lands 25 (1 - 0.5 / 8) = 23.4 pixels from the
// middle, and the middle of its side 24.2.
TEST_F(Calibrated, PosesAndDistortionGoWithEveryWayOfDrawing) {
    folder.write("poses.txt", "0 0 0 0 0 10\n0 0 0 0 0 4\n");
    const auto second_frame = [&](Arguments how) {
        how.insert(how.end(),
                   {"square.obj", "--intrinsics=100,100,31.5,31.5", "--size=64x64",
                    "--distortion=-0.5,0,0,0", "--poses=poses.txt", "--mask=m.png", "v.png"});
        const Outcome outcome = run(how);
        EXPECT_EQ(outcome.err, "");
        EXPECT_EQ(cv::countNonZero(read("m_0001.png").row(32)), 48);
        return std::pair(cv::Mat3b(read("v_0001.png")), outcome.out);
    };
    const cv::Mat3b lines = second_frame({"--wireframe"}).first;
    EXPECT_GT(lines(32, 7)[0] + lines(32, 8)[0], 200);
    EXPECT_EQ(lines(32, 6)[0] + lines(32, 10)[0] + lines(32, 20)[0], 0);
    EXPECT_EQ(second_frame({"--shading=normal"}).first(32, 20), cv::Vec3b(255, 128, 128));
    EXPECT_EQ(second_frame({"--aa=coverage", "--shading=unlit"}).first(32, 20),
              cv::Vec3b::all(200));
    // At the cow's distance of 10, the lights at (20, 20, 20) and (-20, 20, 0) are 1700 and 900
    // away, squared, and meet the normal at cosines of 0.728 and 0.333.
    const double phong = 25.5 + 200 * (500.0 / 1700 * 0.728 + 500.0 / 900 * 0.333);
    EXPECT_NEAR(second_frame({"--shading=phong"}).first(32, 32)[0], phong, 2);
    const std::string story = second_frame({"--explain=20,32"}).second;
    EXPECT_TRUE(contains(story.substr(0, story.find("== frame 1")), "sample 0: background"));
    EXPECT_TRUE(contains(story.substr(story.find("== frame 1")), "won at depth 4,"));
    EXPECT_TRUE(contains(run_with({"--poses", "poses.txt"}).err, "--poses needs a file name"));
}

TEST_F(Calibrated, TheCoursesTrianglesAreSeenThroughALensToo) {
    EXPECT_EQ(run({"--intrinsics=100,100,32,32", "--size=64x64", "--distortion=0.1,0,0,0",
                   "--pose=0,0,0,0,-0.5,10", "--depth=d.tiff"})
                  .err,
              "");
    EXPECT_EQ(read("d.tiff").at<float>(32, 32), 5);  // From behind, the far triangle is first.
}

TEST_F(Calibrated, APhotographShowsThroughAndIsOtherwiseUntouched) {
    cv::Mat3b photograph(48, 64);
    cv::RNG(1).fill(photograph, cv::RNG::UNIFORM, 0, 256);
    cv::imwrite((folder.path() / "photo.png").string(), photograph);
    cv::Mat expected = photograph.clone();
    const cv::Rect square(22, 14, 20, 20);
    expected(square).convertTo(expected(square), CV_8U, 0.6, 0.4 * 200);
    const Arguments over{"square.obj", "--shading=unlit", "--background=photo.png",
                         "--opacity=0.4"};
    for (Arguments camera : {Arguments{"--intrinsics=100,100,31.5,23.5", "--pose=0,0,0,0,0,10"},
                             {"--eye=0,0,10", "--fov=26.99147"}}) {
        camera.insert(camera.end(), over.begin(), over.end());
        EXPECT_TRUE(same_bytes(picture(camera), expected));
    }
    EXPECT_TRUE(
        contains(run({"square.obj", "--background=photo.png", "photo.png"}).err, "overwrite"));
}

TEST_F(Calibrated, NormalsAreFloatsInTheCamerasFrame) {
    EXPECT_EQ(run_with({"--pose", "0,0.6435011,0,0,0,10", "--normals", "n.npy"}).err, "");
    const std::string bytes = contents_of(folder.path() / "n.npy");
    EXPECT_TRUE(contains(bytes.substr(0, 128), "'shape': (48, 64, 3)"));
    cv::Vec3f normal;
    bytes.copy(reinterpret_cast<char*>(normal.val), sizeof normal,
               128 + sizeof normal * (24 * 64 + 32));
    EXPECT_LT(cv::norm(normal - cv::Vec3f(-0.6F, 0, -0.8F)), 1e-6);
    for (const char* name : {"n.pfm", "n.tiff"}) {
        EXPECT_EQ(run({"square.obj", "--eye", "0,3,4", "--normals", name}).err, "");
        EXPECT_LT(cv::norm(read(name).at<cv::Vec3f>(350, 350) - cv::Vec3f(-0.8F, 0.6F, 0)), 1e-6)
            << name;
    }
}

}  // namespace
}  // namespace rst::test
