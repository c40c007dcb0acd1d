// Files of poses, as NumPy, pandas and spreadsheets save them.
#include "tests/program/program.hpp"

namespace rst::test {
namespace {

class Poses : public Program {
protected:
    Outcome run_on(const std::string& text, Arguments more = {}) const {
        folder.write("square.obj", "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n");
        folder.write("poses.txt", text);
        more.insert(more.end(), {"square.obj", "--intrinsics=100,100,31.5,23.5", "--size=64x48",
                                 "--poses=poses.txt", "--depth=z.tiff"});
        return run(more);
    }

    // The depth in the middle of each frame.
    std::vector<float> depths_from(const std::string& text, const Arguments& more = {}) const {
        EXPECT_EQ(run_on(text, more).err, "") << text;
        std::vector<float> depths;
        for (const std::string& name : files()) {
            if (name[0] == 'z') {
                depths.push_back(read(name).at<float>(24, 32));
                std::filesystem::remove(folder.path() / name);
            }
        }
        return depths;
    }
};

TEST_F(Poses, EachSpellingGivesNumberedFrames) {
    for (const char* text : {
             "\xEF\xBB\xBF# rvec and tvec\r\n0, 0, 0, 0, 0, 7.5\r\n\r\n0\t0\t0\t0\t0\t1.3e1,,\r\n",
             "0;0;0;0,0;0;7,5\n(0, 0, 0), (0,0,13)",
             "1.01 0.01 0 0  0.01 1.01 0 0  0 0 0.99 7.5 # rough\n[1,0,0,0; 0,1,0,0; 0,0,1,13]",
             "[[1,0,0,0], [0,1,0,0], [0,0,1,7.5], [0,0,0,1]]\n1 0 0 0 0 1 0 0 0 0 1 13 0 0 0 1",
             "1 0 0 0\n0 1 0 0\n0 0 1 7.5\n0 0 0 1\n\n[[1. 0. 0. 0.]\n [0. 1. 0. 0.]\n [0. 0. 1. "
             "13.]\n [0. 0. 0. 1.]]",
             "0,1,2,3,4,5\n0,0,0,0,0,7.5\n0,0,0,0,0,13\n",
             ";0;1;2;3;4;5\n0;0,0;0;0;0;0;7,5\n1;0;0;0;0;0;13\n",
             "0,0 0 0\t0,0 0 7,5\n\"0,0\",\"0\",\"0\",\"0\",\"0\",\"13\"",
             ",rx,ry,rz,tx,ty,tz\n0,0,0,0,0,0,7.5\n1,0,0,0,0,0,13\n",
             "picture;tvec_2;tvec_1;tvec_0;rvec_0;rvec_1;rvec_2\na "
             "1.png;7,5;0;0;0;0;0\n\"b;.png\";13;0;0;0;0;0\n",
             "r11 r12 r13 r21 r22 r23 r31 r32 r33 x y z\n1 0 0 0 1 0 0 0 1 0 0 7.5\n1 0 0 0 1 0 0 "
             "0 1 0 0 13",
             "# tx, ty, tz, rx, ry, rz\n0 0 7.5 0 0 0\n0 0 13 0 0 0\n",
         }) {
        EXPECT_EQ(depths_from(text), (std::vector<float>{7.5, 13})) << text;
    }
    EXPECT_EQ(depths_from("0 0 1 0 0 -7.5", {"--invert-poses"}), std::vector<float>{7.5});
}

TEST_F(Poses, WhatWouldBeMisreadIsNamedBeforeAnythingIsSaved) {
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {"1 0 0 0 0 1 0 0 0 0 1 5\n1 0 0 0 0 1",
              "line 2: it has 6 numbers, but the lines before it have 12"},
             {"0,0,0,(0.1),0,5\n", "'(0.1)' may be a spreadsheet's negative"},
             {"0;0;0;( 0,1 );0;5\n", "negative"},
             {"rx,ry,rz,tx,ty,tz\n0,0,0,(0.1),0,5\n", "negative"},
             {"rx,ry,rz,tx,ty,tz\n0,0,0,0,0\n", "names 6 columns"},
             {"x,y,z,roll,pitch,yaw\n0,0,5,0,0,0\n", "Euler"},
             {"tx,ty,tz,qx,qy,qz,qw\n0,0,5,0,0,0,1\n", "Quaternions"},
             {"1 0 0 0\n0 1 0 0\n0 0 1 5\n", "middle of a matrix"},
             {"1 0 0 0\n0 1 0 0\n0 0 1 0\n0 0 5 1\n", "no pose"}}) {
        const Outcome outcome = run_on(text);
        EXPECT_EQ(outcome.status, 2);
        EXPECT_TRUE(contains(outcome.err, cause));
        EXPECT_EQ(files().size(), 2U);
    }
}

}  // namespace
}  // namespace rst::test
