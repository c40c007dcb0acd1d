// What Assimp's FBX reader leaves out, and the guard round Assimp.
#include "io/assimp/mend.hpp"
#include "tests/readers/reader_fixture.hpp"

namespace rst::test {
namespace {

std::string fbx_of(const std::string& objects, const std::string& connections) {
    return "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nObjects: {\n"
           "Geometry: 1, \"Geometry::g\", \"Mesh\" {\nVertices: *9 {\na: 0,0,0,1,0,0,0,1,0\n}\n"
           "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\n" +
           objects + "}\nConnections: {\n" + connections + "}\n";
}

std::string node_of(int id, const std::string& properties) {
    return "Model: " + std::to_string(id) +
           ", \"Model::a\", \"Mesh\" {\nVersion: 232\nProperties70: {\n" + properties + "\n}\n}\n";
}

std::string links(const std::vector<std::pair<int, int>>& children_and_parents) {
    std::string text;
    for (const auto& [child, parent] : children_and_parents) {
        text += cv::format("C: \"OO\",%d,%d\n", child, parent);
    }
    return text;
}

TEST_F(Reader, AHiddenFbxNodeHidesItsChildrenUnlessTheyDoNotInherit) {
    const std::string hidden = node_of(2, R"(P: "Visibility", "Visibility", "", "A",0)");
    const std::string tree = links({{2, 0}, {3, 2}, {1, 2}, {1, 3}});
    EXPECT_TRUE(mentions(error_of("m.fbx", fbx_of(hidden + node_of(3, ""), tree)), "hidden"));
    const std::string own =
        node_of(3, R"(P: "Visibility Inheritance","Visibility Inheritance","","",0)");
    EXPECT_EQ(load("m.fbx", fbx_of(hidden + own, tree)).triangles.size(), 1U);
}

TEST_F(Reader, BinaryFbxIsMendedWithoutAChangeOfLength) {
    using namespace std::string_literals;
    const std::string start = "Kaydara FBX Binary  \0"s;
    std::string bytes = start + "a\0\1ModelS a\0\1ModelS S\n\0\0\0VisibilityS\n\0\0\0VisibilityS"s;
    io::assimp::mend_fbx(bytes);
    EXPECT_EQ(bytes, start + "a#00000 S a#00001 S S\n\0\0\0VisibilityS\n\0\0\0Number\0\0\0\0S"s);
}

TEST_F(Reader, ASkinAtRestKeepsItsMeshsMoveWithinItsNode) {
    const std::string identity = ": *16 {\na: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1\n}\n";
    const Mesh mesh = load(
        "m.fbx",
        fbx_of(node_of(2, R"(P: "GeometricTranslation", "Vector3D", "Vector", "",0,0,2)") +
                   node_of(3, "") +
                   "Deformer: 4, \"Deformer::s\", \"Skin\" {\nVersion: 101\n}\n"
                   "Deformer: 5, \"SubDeformer::c\", \"Cluster\" {\nIndexes: *3 {\na: 0,1,2\n}\n"
                   "Weights: *3 {\na: 1,1,1\n}\nTransform" +
                   identity + "TransformLink" + identity + "}\n",
               links({{2, 0}, {3, 0}, {1, 2}, {4, 1}, {5, 4}, {3, 5}})));
    EXPECT_TRUE(is_near(bounds(mesh).max().cast<float>(), {1, 1, 2}));
}

TEST_F(Reader, ACallersOwnGuardHasAllOfAssimpsWorkInOneCall) {
    const std::filesystem::path path =
        folder.write("m.fbx", fbx_of(node_of(2, ""), links({{2, 0}, {1, 2}})));
    int calls = 0;
    LoadCallbacks callbacks;
    callbacks.around_assimp = [&](const std::function<void()>& parse) {
        if (++calls == 1) {
            parse();
        }
    };
    EXPECT_DOUBLE_EQ(surface_area(load_mesh(path, callbacks)), 0.5);
    EXPECT_THROW(load_mesh(path, callbacks), std::runtime_error);  // Not without that call.
    EXPECT_EQ(calls, 2);
}

#ifndef _WIN32
TEST_F(Reader, AFileThatCrashesAssimpIsAnError) {
    std::string nodes;
    for (const char* tag : {"<node>", "</node>"}) {
        for (int i = 0; i < 200000; ++i) {
            nodes += tag;
        }
    }
    EXPECT_TRUE(
        mentions(error_of("deep.dae",
                          "<COLLADA version='1.4.1'><library_visual_scenes><visual_scene id='s'>" +
                              nodes + "</visual_scene></library_visual_scenes></COLLADA>"),
                 "Assimp failed on it"));
}
#endif

}  // namespace
}  // namespace rst::test
