// Many models in one run.
#ifdef __linux__
#include <linux/capability.h>
#include <sys/prctl.h>
#endif

#include "tests/program/program.hpp"
#include "tests/support/drawing.hpp"

namespace rst::test {
namespace {

// A triangle of this colour, with each channel 0 or 1.
std::string triangle_of(const std::string& rgb) {
    return "v 0 0 0 " + rgb + "\nv 1 0 0 " + rgb + "\nv 0 1 0 " + rgb + "\nf 1 2 3\n";
}

// Root reads any folder, whatever its permissions say.
void without_roots_rights() {
#ifdef __linux__
    prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE);
    prctl(PR_CAPBSET_DROP, CAP_DAC_READ_SEARCH);
#endif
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

TEST_F(Program, ABatchWithOverwriteReplacesOldPicturesButNoModelsTexture) {
    folder.write("brick.obj", triangle_of("1 0 0"));
    folder.write("old.obj", triangle_of("0 1 0"));
    folder.write("old.png", "an old picture");
    cv::imwrite((folder.path() / "brick.png").string(), cv::Mat3b(2, 2, cv::Vec3b(1, 2, 3)));
    folder.write("wall.mtl", "newmtl m\nmap_Kd brick.png\n");
    folder.write("wall.obj",
                 "mtllib wall.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1");
    const Outcome outcome =
        run({".", "--into=.", "--overwrite", "--shading=unlit", "--size=64x48"});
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

TEST_F(Program, ABatchLeavesExistingFilesAndSaysSoInOneLine) {
    for (const std::string name : {"a", "b", "c"}) {
        folder.write(name + ".obj", triangle_of("1 0 0"));
    }
    const std::filesystem::path photograph = folder.write("a.png", "a photograph");
    folder.write("b.png", "another");
    const Outcome outcome = run({".", "--into=.", "--size=8x8"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_EQ(outcome.err,
              "Rasterizer: './a.png' and 1 more exist already, and are left as they are; "
              "--overwrite replaces them\n");
    EXPECT_EQ(contents_of(photograph), "a photograph");
    EXPECT_EQ(read("c.png").size(), cv::Size(8, 8));
}

TEST_F(Program, ABatchWithOverwriteSparesWhatADamagedModelNames) {
    folder.write("bad.mtl", "newmtl m\nmap_Kd a.png\n");
    folder.write("bad.obj", "v x\nmtllib bad.mtl\n");
    folder.write("bad.gltf", R"({"images": [{"uri": "b.png"}, )");
    folder.write("bad.ply", "ply\nformat none\ncomment TextureFile c.png\n");
    folder.write("bad.dae", "<init_from>d.png</");
    for (const std::string name : {"a", "b", "c", "d"}) {
        folder.write(name + ".obj", triangle_of("1 0 0"));
        folder.write(name + ".png", "a texture");
    }
    EXPECT_EQ(run({".", "--into=.", "--overwrite", "--size=8x8"}).status, 2);
    for (const std::string name : {"a", "b", "c", "d"}) {
        EXPECT_EQ(contents_of(folder.path() / (name + ".png")), "a texture") << name;
    }
}

TEST_F(Program, NoPictureTakesANameUnderWhichATextureWasSought) {
    const std::string model =
        "mtllib m.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1";
    for (const std::string texture : {"1/textures/chair.png", "2/chair.PNG", "3/missing.png"}) {
        const std::string own = texture.substr(0, 2);
        folder.write(own + "chair.obj", model);
        folder.write(own + "m.mtl", "newmtl m\nmap_Kd chair.png\n");
        folder.write(texture, "P3 1 1 255 10 20 30\n");
        for (const std::string& output : {own + "chair.png", "--into=" + own, own + "CHAIR.png"}) {
            EXPECT_TRUE(contains(run({own + "chair.obj", output}).err, "_render.png")) << output;
        }
    }
    // This name was never tried, as the texture is where its path says.
    folder.write("1/m.mtl", "newmtl m\nmap_Kd -s 1 1 Textures\\chair.png\n");
    EXPECT_EQ(run({"1/chair.obj", "1/chair.png"}).err, "");
    // In a batch, it may be another model that looks for it.
    folder.write("4/a.obj", triangle_of("1 0 0"));
    folder.write("4/z.obj", model);
    folder.write("4/m.mtl", "newmtl m\nmap_Kd a.png\n");
    EXPECT_TRUE(contains(run({"4", "--into=4"}).err, "4/a_render.png"));
    EXPECT_TRUE(read("4/a.png").empty());
}

TEST_F(Program, ABatchFollowsLinksToFoldersOnceAndNamesThoseThatItCannotRead) {
    namespace fs = std::filesystem;
    folder.write("in/own/a.obj", triangle_of("1 0 0"));
    folder.write("elsewhere/b.obj", triangle_of("1 0 0"));
    for (const auto& [link, target] : {std::pair("in/linked", "../elsewhere"),
                                       {"in/again", "own"},
                                       {"in/up", ".."},
                                       {"in/gone", "nowhere"}}) {
        fs::create_directory_symlink(target, folder.path() / link);
    }
    const Outcome outcome = run({"in", "--into=out", "--size=8x8"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_TRUE(contains(outcome.err, "'in/up' leads to a folder above"));
    EXPECT_TRUE(contains(outcome.err, "'in/gone' is passed over"));
    EXPECT_FALSE(read("out/a.png").empty() || read("out/b.png").empty());
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path() / "out"), {}), 2);

    fs::permissions(folder.path() / "in/own", fs::perms::none);
    const Outcome denied = run({"in", "--into=more", "--size=8x8"}, without_roots_rights);
    fs::permissions(folder.path() / "in/own", fs::perms::owner_all);
    EXPECT_EQ(denied.status, 2);
    EXPECT_TRUE(contains(denied.err, "cannot read the folder 'in/own'"));
    EXPECT_FALSE(read("more/b.png").empty());
}

}  // namespace
}  // namespace rst::test
