// --check, --aa coverage and --explain, from the command line.
#include "tests/check/homework.hpp"
#include "tests/program/program.hpp"
#include "tests/support/drawing.hpp"

namespace rst::test {
namespace {

// The tags that a check printed, and its status.
std::string verdict(const Outcome& outcome) {
    std::istringstream lines(outcome.out);
    std::string tags;
    for (std::string line; std::getline(lines, line);) {
        tags += line.substr(0, line.find(':')) + " ";
    }
    return tags + std::to_string(outcome.status);
}

TEST_F(Program, CheckKnowsEachOfOurOwnModes) {
    const std::vector<std::pair<std::string, std::string>> modes{{"2x2", "right 0"},
                                                                 {"4x4", "right 0"},
                                                                 {"rotated", "right 0"},
                                                                 {"off", "no-aa 0"},
                                                                 {"coverage", "black-edge 1"}};
    for (const auto& [mode, expected] : modes) {
        picture({"--aa", mode, "-r", "10"});
        EXPECT_EQ(verdict(run({"--check", "out.png", "-r", "10"})), expected);
    }
    EXPECT_EQ(verdict(run({"--check", "out.png"})), "unexplained 1");
    picture({"--scene", "triangle", "--wireframe", "-r", "20"});
    EXPECT_EQ(
        verdict(run({"--check", "out.png", "--scene", "triangle", "--wireframe", "-r", "20"})),
        "right 0");
}

TEST_F(Program, CheckNamesEachOfSeveralPicturesAndGoesOnPastABadOne) {
    homework::Program swapped;
    swapped.saves_rgb = true;
    cv::imwrite((folder.path() / "a.png").string(), homework::filled({}));
    cv::imwrite((folder.path() / "b.png").string(), homework::filled(swapped));
    cv::imwrite((folder.path() / "shot.png").string(), cv::Mat3b::zeros(730, 702));
    EXPECT_EQ(verdict(run({"--check", "a.png", "b.png"})),
              "== a.png right == b.png channels-swapped 1");
    const Outcome outcome = run({"--check", "shot.png", "a.png"});
    EXPECT_EQ(verdict(outcome), "== a.png right 2");
    EXPECT_TRUE(contains(outcome.err, "702"));
}

TEST_F(Program, CheckNeverWritesToThePicture) {
    picture({"--fov", "50"});
    const std::string before = contents_of(folder.path() / "out.png");
    EXPECT_EQ(run({"--check", "out.png", "--report", "./out.png"}).status, 2);
    const Outcome outcome = run({"--check", "out.png", "--report", "report.png"});
    EXPECT_EQ(verdict(outcome), "wrong-fov 1");
    EXPECT_TRUE(contains(outcome.out, "50"));
    EXPECT_GE(read("report.png").cols, 3 * 700);
    EXPECT_EQ(contents_of(folder.path() / "out.png"), before);
}

TEST_F(Program, CoverageDarkensThe105PixelsWhereTheTrianglesCross) {
    const cv::Mat right = picture({});
    const cv::Mat seamed = picture({"--aa", "coverage"});
    EXPECT_EQ(cv::countNonZero(lit_pixels((right - seamed) > 1)), 105);
    EXPECT_EQ(cv::countNonZero(lit_pixels((seamed - right) > 1)), 0);
}

TEST_F(Program, ExplainTellsWhichTriangleWonEachSampleOfAPixelOnTheSeam) {
    // The near triangle's right edge is x - y = 241.42. Only (x + 0.75, y + 0.25) lies beyond it.
    const Outcome outcome = run({"--explain", "541,300"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_TRUE(contains(outcome.out, "triangle 0: corners (591.42, 350.00) (350.00, 108.58)"));
    EXPECT_TRUE(contains(outcome.out, "sample 0 at (541.250, 300.250): edges"));
    EXPECT_TRUE(contains(outcome.out, "sample 0: triangle 0 won at depth 7, colour 217,238,185"));
    EXPECT_TRUE(contains(outcome.out, "sample 1: triangle 1 won at depth 10, colour 185,217,238"));
    EXPECT_TRUE(contains(outcome.out, "resolved colour: 209,233,198"));
    EXPECT_TRUE(files().empty());
}

}  // namespace
}  // namespace rst::test
