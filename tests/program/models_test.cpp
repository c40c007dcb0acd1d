// Models of the kinds that real tools write. Each folder's cases.tsv has the right results, and
// why.
#include <sys/stat.h>

#include <array>
#include <sstream>

#include "tests/program/program.hpp"

namespace rst::test {
namespace {

std::vector<std::string> split(const std::string& text, char separator) {
    std::vector<std::string> parts;
    std::istringstream stream(text);
    for (std::string part; std::getline(stream, part, separator);) {
        parts.push_back(part);
    }
    return parts;
}

testing::AssertionResult is_refusal_of(const std::string& name, const Outcome& outcome) {
    return testing::AssertionResult(outcome.status == 2 && contains(outcome.err, name) &&
                                    outcome.err.size() < 400 &&
                                    std::count(outcome.err.begin(), outcome.err.end(), '\n') == 1)
           << outcome.status << ": " << outcome.err;
}

class Cases : public Program, public testing::WithParamInterface<const char*> {};
INSTANTIATE_TEST_SUITE_P(Folder, Cases, testing::Values("cases", "reported"),
                         [](const auto& each) { return std::string(each.param); });

TEST_P(Cases, AllHold) {
    const std::string home = RST_CASES "/../" + std::string(GetParam()) + "/";
    const std::vector<std::string> lines = split(contents_of(home + "cases.tsv"), '\n');
    ASSERT_GT(lines.size(), 25U);
    for (std::size_t i = 1; i < lines.size(); ++i) {
        const std::vector<std::string> fields = split(lines[i], '\t');
        const std::vector<std::string> right = split(fields.at(2), '=');
        const std::string& kind = right[0];
        SCOPED_TRACE(fields[0] + " " + fields[1]);
        Arguments arguments = split(fields[1], ' ');
        const bool has_camera = !arguments.empty() && arguments[0] == "--camera";
        const std::string subject = has_camera ? arguments[1] : fields[0];
        if (has_camera) {
            arguments[1] = home + subject;
        }
        const bool draws = has_camera || (kind != "triangles" && kind != "refused");
        arguments.insert(arguments.end(), {home + fields[0], draws ? "out.png" : "--info"});
        const Outcome outcome = run(arguments);
        if (kind == "refused") {
            EXPECT_TRUE(is_refusal_of(subject, outcome));
            EXPECT_TRUE(contains(outcome.err, right.at(1)));
            continue;
        }
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        const std::vector<std::string> values = split(right.at(1), ',');
        const auto value = [&](int place) { return std::stoi(values.at(place)); };
        if (kind == "triangles") {
            EXPECT_TRUE(contains(outcome.out, "triangles: " + values[0] + "\n"));
        } else if (kind == "size") {
            EXPECT_EQ(read("out.png").size(), cv::Size(value(0), value(1)));
        } else if (const cv::Vec3b bgr = read("out.png").at<cv::Vec3b>(value(1), value(0));
                   kind == "covered") {
            EXPECT_NE(bgr, cv::Vec3b(30, 20, 10));
        } else {
            EXPECT_LE(
                cv::norm(cv::Vec3i(bgr) - cv::Vec3i(value(4), value(3), value(2)), cv::NORM_INF),
                value(5))
                << bgr;
        }
    }
}

TEST_F(Program, ANearObjectIsNotClippedInAnOrthographicView) {
    folder.write("m.obj", "v -9e4 -9e4 0\nv 9e4 -9e4 0\nv 0 9e4 0\nf 1 2 3\n");
    EXPECT_EQ(run({"m.obj", "--ortho", "--eye=0,0,0.25", "--target=0,0,0", "--depth=d.tiff"}).err,
              "");
    EXPECT_EQ(read("d.tiff").at<float>(350, 350), 0.25);
}

TEST_F(Program, ThousandsOfPartsKeepTheFilesTriangleIds) {
    folder.write("m.mtl", "newmtl 0\nKd 1 0 0\nnewmtl 1\nKd 0 1 0\n");
    std::string model = "mtllib m.mtl\n";
    constexpr int count = 2000;
    for (int i = 0; i < count; ++i) {  // Triangle i holds the centre of pixel i.
        model += cv::format("usemtl %d\nv %d.6 -0.4 1\nv %d.4 -0.4 1\nv %d 0.4 1\nf -1 -2 -3\n",
                            i % 2, i, i + 1, i + 1);
    }
    folder.write("m.obj", model);
    const cv::Mat3b colors = picture({"m.obj", "--intrinsics=1,1,-1,0", "--size=2000x1", "--aa=off",
                                      "--shading=unlit", "--ids=ids.npy"});
    const std::string bytes = contents_of(folder.path() / "ids.npy");
    std::vector<int> ids(count);
    bytes.copy(reinterpret_cast<char*>(ids.data()), count * sizeof(int), 128);
    for (int i = 0; i < count; ++i) {
        ASSERT_EQ(ids[i], i);
        ASSERT_EQ(colors(0, i), i % 2 == 0 ? cv::Vec3b(0, 0, 255) : cv::Vec3b(0, 255, 0));
    }
}

TEST_F(Program, CullOverridesTheFile) {
    const std::string model = RST_CASES "/two_sides.obj";
    const auto middle = [&](const std::string& side) {
        return picture({model, "--shading=unlit", "--eye=0,0,4", "--cull", side})
            .at<cv::Vec3b>(300, 400);
    };
    EXPECT_EQ(middle("back"), cv::Vec3b(50, 100, 200));
    EXPECT_NE(middle("front"), middle("back"));
    EXPECT_EQ(middle("none"), middle("front"));  // The first drawn wins the tie.
}

TEST_F(Program, EndlessNodesAndAPipeForABufferAreRefused) {
    std::string chain;
    for (int i = 0; i < 200000; ++i) {
        chain += "<node>";
    }
    for (int i = 0; i < 200000; ++i) {
        chain += "</node>";
    }
    folder.write("deep.dae",
                 "<COLLADA version='1.4.1'><library_visual_scenes><visual_scene id='s'>" + chain +
                     "</visual_scene></library_visual_scenes></COLLADA>");
    EXPECT_TRUE(is_refusal_of("deep.dae", run({"deep.dae", "--info"})));
    folder.write("pipe.gltf", contents_of(RST_CASES "/../../readers/models/bin_pct.gltf"));
    mkfifo((folder.path() / "my buf.bin").c_str(), 0600);
    EXPECT_TRUE(is_refusal_of("pipe.gltf", run({"pipe.gltf", "--info"})));
}

TEST_F(Program, AMissingBufferOfGltf1IsNamedOnceAloneOrInABatch) {
    folder.write("old.gltf", R"({"asset": {"version": "1.0"}, "scene": "s",
        "scenes": {"s": {"nodes": ["n"]}}, "nodes": {"n": {"meshes": ["m"]}},
        "meshes": {"m": {"primitives": [{"attributes": {"POSITION": "a"}}]}},
        "accessors": {"a": {"bufferView": "v", "componentType": 5126, "count": 3, "type": "VEC3"}},
        "bufferViews": {"v": {"buffer": "b", "byteLength": 36}},
        "buffers": {"b": {"uri": "gone.bin", "byteLength": 36}}})");
    for (const char* output : {"a.png", "--into=out"}) {
        const std::string err = run({"old.gltf", output}).err;
        const std::string warning = "'gone.bin' was not found";
        EXPECT_TRUE(contains(err, warning));
        EXPECT_EQ(err.find(warning), err.rfind(warning));
    }
}

TEST_F(Program, BinaryGltf1IsReadUnlessItIsCutShort) {
    std::string json =
        R"({"asset": {"version": "1.0"}, "scene": "s", "extensionsUsed": ["KHR_binary_glTF"],
        "scenes": {"s": {"nodes": ["n"]}}, "nodes": {"n": {"meshes": ["m"]}},
        "meshes": {"m": {"primitives": [{"attributes": {"POSITION": "a"}}]}},
        "accessors": {"a": {"bufferView": "v", "componentType": 5126, "count": 3, "type": "VEC3"}},
        "bufferViews": {"v": {"buffer": "binary_glTF", "byteLength": 36}},
        "buffers": {"binary_glTF": {"uri": "data:,", "byteLength": 36}}})";
    json.resize(1000, ' ');
    const std::array<int, 4> header{1, 20 + 1000 + 36, 1000, 0};
    const std::array<float, 9> corners{0, 0, 0, 2, 0, 0, 0, 3, 0};
    const std::string bytes = "glTF" +
                              std::string(reinterpret_cast<const char*>(header.data()), 16) + json +
                              std::string(reinterpret_cast<const char*>(corners.data()), 36);
    folder.write("old.glb", bytes);
    EXPECT_TRUE(contains(run({"old.glb", "--info"}).out, "area: 3\n"));
    folder.write("old.glb", bytes.substr(0, bytes.size() - 1));
    EXPECT_TRUE(contains(run({"old.glb", "--info"}).err, "cut short"));
}

}  // namespace
}  // namespace rst::test
