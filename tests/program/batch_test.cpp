// Many models in one run.
#include "tests/program/program.hpp"
#include "tests/support/drawing.hpp"

namespace rst::test {
namespace {

// A triangle of this colour, with each channel 0 or 1.
std::string triangle_of(const std::string& rgb) {
    return "v 0 0 0 " + rgb + "\nv 1 0 0 " + rgb + "\nv 0 1 0 " + rgb + "\nf 1 2 3\n";
}

cv::Vec3b brightest(const cv::Mat3b& picture) {
    cv::Mat3b row, pixel;
    cv::reduce(picture, row, 0, cv::REDUCE_MAX);
    cv::reduce(row, pixel, 1, cv::REDUCE_MAX);
    return pixel(0);
}

TEST_F(Program, ABatchGivesEachModelItsOwnPictureAndGoesOnPastABadOne) {
    folder.write("in/a/part.obj", triangle_of("1 0 0"));
    folder.write("in/b/Part.obj", triangle_of("0 1 0"));
    folder.write("in/a_part.obj", triangle_of("0 0 1"));
    folder.write("in/bad.obj", "v 0 0 0\nf 1 2 3\n");
    folder.write("in/bad.dae", "<COLLADA");
    folder.write("in/notes.txt", "");
    const Outcome outcome = run(
        {"in", RST_HOUSE, "in/a/part.obj", "--into=out/new", "--shading=unlit", "--size=64x48"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_TRUE(contains(outcome.err, "bad.obj: line 2"));
    EXPECT_TRUE(contains(outcome.err, "bad.dae: "));
    EXPECT_EQ(brightest(read("out/new/a_part_2.png")), cv::Vec3b(0, 0, 255));
    EXPECT_EQ(brightest(read("out/new/b_Part.png")), cv::Vec3b(0, 255, 0));
    EXPECT_EQ(brightest(read("out/new/a_part.png")), cv::Vec3b(255, 0, 0));
    EXPECT_TRUE(same_bytes(read("out/new/house.png"),
                           picture({RST_HOUSE, "--shading=unlit", "--size=64x48"})));
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path() / "out/new"), {}), 4);
}

// What Assimp prints is dropped, and all threads share one standard error.
TEST_F(Program, ABatchReportsEveryBadModelWhileAssimpReadsAnother) {
    std::string points, elements;
    for (int i = 0; i < 10000; ++i) {
        points += "v 0 0 0\n";
        elements += "<a/><a/><a/><a/><a/><a/><a/><a/>";
    }
    std::vector<std::string> names;
    for (int i = 100; i < 300; ++i) {
        const bool is_assimps = i % 25 == 0;
        names.push_back(std::to_string(i) + (is_assimps ? ".dae" : ".obj"));
        folder.write("in/" + names.back(), is_assimps ? "<COLLADA>" + elements : points + "f x\n");
    }
    const Outcome outcome = run({"in", "--into=out", "--threads=2"});
    EXPECT_EQ(outcome.status, 2);
    for (const std::string& name : names) {
        ASSERT_TRUE(contains(outcome.err, name + ": "));
    }
}

TEST_F(Program, ABatchReplacesOldPicturesButNoModelsTexture) {
    folder.write("brick.obj", triangle_of("1 0 0"));
    folder.write("old.obj", triangle_of("0 1 0"));
    folder.write("old.png", "an old picture");
    cv::imwrite((folder.path() / "brick.png").string(), cv::Mat3b(2, 2, cv::Vec3b(1, 2, 3)));
    folder.write("wall.mtl", "newmtl m\nmap_Kd brick.png\n");
    folder.write("wall.obj",
                 "mtllib wall.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1");
    const Outcome outcome = run({".", "--into=.", "--shading=unlit", "--size=64x48"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_TRUE(contains(outcome.err, "would overwrite the input"));
    EXPECT_EQ(read("brick.png").size(), cv::Size(2, 2));
    EXPECT_EQ(brightest(read("wall.png")), cv::Vec3b(1, 2, 3));
    EXPECT_EQ(brightest(read("old.png")), cv::Vec3b(0, 255, 0));
}

TEST_F(Program, ABatchThatMeansNothingIsRefusedBeforeAnyFolderIsMade) {
    folder.write("empty/notes.txt", "");
    for (const auto& [arguments, cause] : std::vector<std::pair<Arguments, std::string>>{
             {{"--into=out"}, "needs models"},
             {{"empty", "--into=out"}, "holds no model"},
             {{"empty"}, "give --into"},
             {{RST_HOUSE, "a.png", "--into=out"}, "neither a model nor a folder"},
             {{RST_HOUSE, "--depth=a.npy", "--into=out"}, "does not go with"}}) {
        const Outcome outcome = run(arguments);
        EXPECT_EQ(outcome.status, 2);
        EXPECT_TRUE(contains(outcome.err, cause));
    }
    EXPECT_EQ(files(), std::set<std::string>{"empty"});
}

}  // namespace
}  // namespace rst::test
