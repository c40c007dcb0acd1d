// Calibrations as ROS and Python save them.
#include "tests/program/program.hpp"
#include "tests/support/drawing.hpp"

namespace rst::test {
namespace {

class CameraFile : public Program {
protected:
    Outcome run_on(const std::string& text) const {
        folder.write("square.obj", "v -1 -1 4\nv 1 -1 4\nv 1 1 4\nv -1 1 4\nf 1 2 3 4\n");
        folder.write("camera.yaml", text);
        return run({"square.obj", "--camera=camera.yaml", "--mask=mask.png"});
    }
    cv::Mat mask_of(const std::string& text) const {
        EXPECT_EQ(run_on(text).err, "");
        return read("mask.png");
    }

    const std::string matrix = "K: [40, 0, 31.5, 0, 40, 23.5, 0, 0, 1]\n";
    const std::string plain = matrix + "width: 64\nheight: 48\n";
};

TEST_F(CameraFile, EverySpellingIsTheSameCamera) {
    const cv::Mat expected = mask_of(plain + "D: [-0.1, 0, 0, 0, 0]\n");
    for (const std::string& text :
         {plain + "D: [-0.1, 0, 0, 0]\nname: fisheye\nlens: {distortion_model: plumb_bob}\n",
          std::string("resolution: [64, 48]\nintrinsics: [40, 40, 31.5, 23.5]\ndistortion_model: "
                      "radial-tangential\ndistortion_coefficients: [-0.1, 0, 0, 0]\n"),
          std::string(
              "%YAML:1.0\nCamera.type: PinHole\nCamera1.fx: 40\nCamera1.fy: 40\nCamera1.cx: "
              "31.5\nCamera1.cy: 23.5\nCamera1.k1: -0.1\nCamera.width: 64\nCamera.height: 48\n"),
          std::string("color: {width: 64, height: 48, fx: 40, fy: 40, ppx: 31.5, ppy: 23.5, model: "
                      "distortion.inverse_brown_conrady, coeffs: [-0.1, 0, 0, 0, 0]}"),
          std::string("image_width: 9\nimage_height: 9\ndepth: {fx: 40, fy: 40, cx: 31.5, cy: "
                      "23.5, k1: -0.1, resolution: [64, 48]}"),
          plain + "k1: -0.1\ncamera_model: Pinhole\nxi: 0\nfisheye: false\n",
          matrix + "dist: [[-0.1, 0, 0, 0, 0]]\nimage_size: !!python/tuple [48, 64, 3]\n",
          std::string("{\n\t\"name\": \"\\ud83d\\udcf7 a\\/b\", \"error\": NaN,\n// by "
                      "OpenCV\n\t\"fx\":40, "
                      "\"fy\":40, \"cx\":31.5, \"cy\":23.5, \"width\":64, \"height\":48, "
                      "\"distortion\": {\"k1\": -1e-1}}")}) {
        EXPECT_TRUE(same_bytes(mask_of(text), expected)) << text;
    }
}

// The square covers columns 22 to 41 and rows 14 to 33 of the sensor.
TEST_F(CameraFile, RosRegionsAndBinningMakeThePicture) {
    const cv::Mat mask = mask_of(plain +
                                 "D: [0, 0, 0, 0, 0]\nbinning_x: 2\nbinning_y: 2\n"
                                 "roi: {x_offset: 10, y_offset: 4, width: 40, height: 36}\n");
    cv::Mat1b expected(18, 20, uchar{0});
    expected(cv::Rect(6, 5, 10, 10)) = 255;
    EXPECT_TRUE(same_bytes(mask, expected));
}

// Through the second camera, the square is 10 pixels wide.
TEST_F(CameraFile, OneOfSeveralCamerasMustBeNamed) {
    const Outcome unnamed = run_on(
        "resolution: [64, 48]\n"
        "cam0: {intrinsics: [40, 40, 31.5, 23.5], distortion_model: equidistant, "
        "distortion_coeffs: [0.1, 0, 0, 0]}\n"
        "cam1: {intrinsics: [20, 20, 31.5, 23.5], distortion_model: radtan, distortion_coeffs: [0, "
        "0, 0, 0]}\n");
    EXPECT_EQ(unnamed.status, 2);
    EXPECT_TRUE(contains(unnamed.err, "'cam0', 'cam1'"));
    const auto named = [&](const char* name) {
        return run(
            {"square.obj", "--camera=camera.yaml", "--camera-name", name, "--mask=mask.png"});
    };
    EXPECT_TRUE(contains(named("cam0").err, "equidistant"));
    EXPECT_TRUE(contains(named("cam2").err, "no camera named 'cam2'"));
    EXPECT_EQ(named("cam1").err, "");
    EXPECT_EQ(cv::countNonZero(read("mask.png")), 100);
}

TEST_F(CameraFile, WhatWouldBeMisreadIsNamed) {
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {plain + "distortion_model: equidistant\n", "equidistant"},
             {plain + "D: {k1: 0.1, k2: 0, k3: 0, k4: 0.01}\n", "k4"},
             {plain + "D: {k1: 0.1, k2: 0, k3: 0, k4: 0}\n", "k4"},
             {plain + "D: [0.1, 0, 0, 0]\n", "add a fifth"},
             {plain + "D: [0.1, 0, 0, 0, 0]\nsensor: {optics: {kind: Fisheye}}\n", "Fisheye"},
             {plain + "D: [0.1, 0, 0, 0, 0]\nmodel: distortion.ftheta\n", "ftheta"},
             {"Camera.type: KannalaBrandt8\nCamera1.fx: 40\nCamera1.fy: 40\nCamera1.cx: "
              "31\nCamera1.cy: 23\n",
              "Kannala"},
             {"IntrinsicMatrix: [40, 0, 0, 0, 40, 0, 32.5, 24.5, 1]\n", "transposed"},
             {plain + "D: [0, 0, 0, 0, 0]\nD: [0.1, 0, 0, 0, 0]\n", "'D' is given twice"},
             {plain + "RadialDistortion: [0.1, 0]\n", "'RadialDistortion', which is not read"},
             {plain + "k1: 0.1\nTangentialDistortion: [0.01, 0]\n", "Tangential"},
             {plain + "lens: {k1: 0.1}\n", "'k1', which is not read"},
             {plain + "D: {alpha: 0.5}\n", "alpha"},
             {plain + "D: [0.1, null, 0, 0, 0]\n", "lacks one"},
             {plain + "D: !!python/object/apply:numpy.core.multiarray._reconstruct {}\n", "tolist"},
             {matrix + "image_size: [48, 64]\n", "height first"},
             {plain + "D: [0, 0\n", "line"}}) {
        const Outcome outcome = run_on(text);
        EXPECT_EQ(outcome.status, 2);
        EXPECT_TRUE(contains(outcome.err, cause));
    }
}

}  // namespace
}  // namespace rst::test
