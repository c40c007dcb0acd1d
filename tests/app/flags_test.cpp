// The spellings of flags and values. This calls nothing in OpenCV, so it also runs on libc++.
#include "app/options/flags.hpp"

#include "tests/support/refuses.hpp"

namespace rst::test {
namespace {

using app::read_command_line;
using Arguments = std::vector<std::string>;

app::Options options_of(const Arguments& arguments) {
    return read_command_line(arguments).options;
}

testing::AssertionResult is_refused(const Arguments& arguments, const std::string& cause) {
    return refuses([&] { read_command_line(arguments); }, cause);
}

TEST(Flags, AValueMayBeJoinedOnOrFollowAndANameMayBeCutShort) {
    for (const Arguments& arguments : {Arguments{"-r-7.5"},
                                       {"-r", "-7.5"},
                                       {"--rotate=-7.5"},
                                       {"--rot", "-.75e1"},
                                       {"-r20", "out.png", "--rotate", " -7.5 "}}) {
        EXPECT_EQ(options_of(arguments).angle_degrees, -7.5) << arguments[0];
    }
    EXPECT_EQ(options_of({"--depth", "d.tiff"}).outputs.depth, "d.tiff");
    EXPECT_EQ(options_of({"-h", "--nonsense"}).task, app::Task::Help);
    EXPECT_TRUE(is_refused({"--s", "9x9"}, "--scene, --size, --shading, --strength or --scale"));
    EXPECT_TRUE(is_refused({"--pos", "0,0,0,0,0,1"}, "--pose or --poses"));
}

TEST(Flags, FilesMayComeAnywhereAndAfterTwoDashesMayBeginWithOne) {
    const app::CommandLine line =
        read_command_line({"模型.obj", "--wireframe", "-", "--", "-r.png", "--"});
    EXPECT_EQ(line.files, (std::vector<std::filesystem::path>{std::filesystem::u8path("模型.obj"),
                                                              "-", "-r.png", "--"}));
    EXPECT_EQ(line.given, std::set<std::string>{"--wireframe"});
}

TEST(Flags, SizesAndListsAreReadAsPeopleTypeThem) {
    for (const char* size : {"64x48", "64X48", "64 x 48", "064x48.0", "64×48"}) {
        const cv::Size read = options_of({"--size", size}).size;
        EXPECT_TRUE(read.width == 64 && read.height == 48) << size;
    }
    for (const char* point : {"1,-2,0.5", "+1, -2, .5", "1，-2，5e-1"}) {
        EXPECT_EQ(options_of({"--eye", point}).camera.eye, Eigen::Vector3d(1, -2, 0.5)) << point;
    }
    for (const char* size : {"", "64", "64x", "x48", "0x40", "64x48x2", "64.5x48", "infx2"}) {
        EXPECT_TRUE(is_refused({"--size", size}, "WIDTHxHEIGHT")) << size;
    }
    for (const char* point : {"1,2", "1,2,3,", "1,,3", "1 2 3", "1,2,nan", "1,2,0x3", "1,2,1e31"}) {
        EXPECT_TRUE(is_refused({"--eye", point}, "X,Y,Z")) << point;
    }
}

TEST(Flags, AColourInFractionsIsAmbiguous) {
    EXPECT_TRUE(is_refused({"--background", "1.0,1.0,1.0"}, "ambiguous"));
    EXPECT_TRUE(is_refused({"--background", "0.2,0.5,1"}, "give 51,128,255"));
    EXPECT_TRUE(is_refused({"--background", "1,0,0"}, "255,0,0 for fractions of 1, or '#010000'"));
    for (const char* plain : {"0.0,0.0,0.0", "255.0,1.0,0", "#010101"}) {
        EXPECT_NO_THROW(read_command_line({"--background", plain})) << plain;
    }
}

TEST(Flags, ASlipGetsTheNearestRealName) {
    const std::vector<std::pair<Arguments, std::string>> cases{
        {{"--szie=9x9"}, "--size"},          {{"--wirefrme"}, "--wireframe"},
        {{"--orthographic"}, "--ortho"},     {{"--depth_scale", "1"}, "--depth-scale"},
        {{"--FOV", "9"}, "--fov"},           {{"-size", "9x9"}, "--size"},
        {{"--aa", "rotate"}, "rotated"},     {{"--kernel", "scaler"}, "scalar"},
        {{"--background", "whte"}, "white"}, {{"--background", "transparant"}, "transparent"}};
    for (const auto& [arguments, name] : cases) {
        EXPECT_TRUE(is_refused(arguments, "did you mean " + name + "?"));
    }
    EXPECT_TRUE(is_refused({"--frobnicate"}, "'--frobnicate': --help"));
}

}  // namespace
}  // namespace rst::test
