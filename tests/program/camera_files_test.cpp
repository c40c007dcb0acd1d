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

TEST_F(CameraFile, WhatWouldBeMisreadIsNamed) {
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {plain + "distortion_model: equidistant\n", "equidistant"},
             {plain + "D: {k1: 0.1, k2: 0, k3: 0, k4: 0.01}\n", "k4"},
             {plain + "D: {k1: 0.1, k2: 0, k3: 0, k4: 0}\n", "k4"},
             {plain + "D: [0.1, 0, 0, 0]\n", "add a fifth"},
             {plain + "D: [0.1, 0, 0, 0, 0]\nsensor: {optics: {kind: Fisheye}}\n", "Fisheye"},
             {plain + "D: [0.1, 0, 0, 0, 0]\nmodel: Inverse Brown Conrady\n", "Inverse"},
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
