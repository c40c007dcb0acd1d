// What formats leave to exporters' habits: twin faces, opacities, and scans without normals.
#include "tests/readers/reader_fixture.hpp"

namespace rst::test {
namespace {

const std::string five_points = "v 0 0 0\nv 2 0 1\nv 2 2 2\nv 0 2 1\nv 5 5 5\n";

TEST_F(Reader, TwinFacesAreOneSidedHoweverTheyAreCutOrNumbered) {
    for (const char* faces : {"f 1 2 3 4\nf 4 3 2 1\n", "f 1 2 3\nf 1 3 4\nf 2 1 4\nf 2 4 3\n",
                              "f 1 2 3 4\nf 9 8 7 6\n"}) {
        EXPECT_EQ(load("twins.obj", five_points + five_points + faces + "f 1 2 5\n").one_sided,
                  (std::vector{true, true, true, true, false}))
            << faces;
    }
    EXPECT_TRUE(load("same.obj", five_points + "f 1 2 3\nf 2 3 1\n").one_sided.empty());
    EXPECT_TRUE(load(sample("base.obj")).one_sided.empty());
}

TEST_F(Reader, MirrorImagesAreNoTwins) {
    // A slanted octahedron, in which each face is the opposite one with its signs changed.
    const Mesh mesh =
        load("a.obj",
             "v 3 1 1\nv 1 3 1\nv 1 1 3\nv -3 -1 -1\nv -1 -3 -1\nv -1 -1 -3\n"
             "f 1 2 3\nf 2 4 3\nf 4 5 3\nf 5 1 3\nf 2 1 6\nf 4 2 6\nf 5 4 6\nf 1 5 6\n");
    EXPECT_TRUE(mesh.one_sided.empty());
}

TEST_F(Reader, TwinsThatShareANormalAreEachLitFromTheirOwnSide) {
    const Mesh mesh = load(
        "twins.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nvn 0 3 4\nf 1//1 2//1 3//1\nf 3//1 2//1 1//1\n");
    for (int corner = 0; corner < 3; ++corner) {
        EXPECT_TRUE(is_near(mesh.normals.at(mesh.triangles.at(0)[corner]), {0, 0.6F, 0.8F}));
        EXPECT_TRUE(is_near(mesh.normals.at(mesh.triangles.at(1)[corner]), {0, 0, -1}));
    }
}

TEST_F(Reader, AnOpacityOfZeroEverywhereMeansOpaque) {
    const auto opacities = [&](const std::string& first, const std::string& second) {
        folder.write("m.mtl", "newmtl a\n" + first + "\nnewmtl b\n" + second + "\n");
        const Mesh mesh = load(
            "m.obj", "mtllib m.mtl\n" + five_points + "usemtl a\nf 1 2 3 4\nusemtl b\nf 1 2 5\n");
        return Eigen::Vector2f(mesh.materials.at(0).opacity, mesh.materials.at(1).opacity);
    };
    EXPECT_TRUE(is_near(opacities("Tr 0.25", "Tr 1\nd 1"), {0.75, 1}));
    EXPECT_TRUE(is_near(opacities("d 0", ""), {0, 1}));
    EXPECT_TRUE(mentions(warnings, "not drawn"));
    EXPECT_TRUE(is_near(opacities("d 0", "d 0"), {1, 1}));
    EXPECT_EQ(warnings, "");
    EXPECT_TRUE(is_near(opacities("d 0", "d 0.25"), {1, 0.75}));
    EXPECT_TRUE(mentions(warnings, "opacity of 0"));
    EXPECT_TRUE(is_near(opacities("Tr 1", "Tr 1"), {1, 1}));
    const Mesh partly_bare =
        load("m.obj", "mtllib m.mtl\n" + five_points + "f 1 2 5\nusemtl a\nf 1 2 3 4\n");
    EXPECT_EQ(partly_bare.materials.at(0).opacity, 1);
}

TEST_F(Reader, FaceColoursWinOverAFillerAtTheVertices) {
    const std::string colour = "property uchar red\nproperty uchar green\nproperty uchar blue\n";
    const Mesh mesh =
        load("m.ply",
             "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float "
             "y\nproperty float z\n" +
                 colour + "element face 1\nproperty list uchar int vertex_indices\n" + colour +
                 "end_header\n0 0 0 192 192 192\n1 0 0 192 192 192\n0 1 0 192 192 192\n3 0 1 2 200 "
                 "10 20\n");
    EXPECT_TRUE(is_near(mesh.colors.at(0), {200, 10, 20}));
}

TEST_F(Reader, SmoothingGroupsHoldWhateverTheAngle) {
    const auto vertices = [&](const std::string& first, const std::string& second) {
        // A fold of 90 degrees.
        return load("m.obj", "v 0 0 0\nv 0 1 0\nv 1 0 0\nv 0 0 1\n" + first + "\nf 1 3 2\n" +
                                 second + "\nf 1 2 4\n")
            .positions.size();
    };
    EXPECT_EQ(vertices("s 1", ""), 4U);
    EXPECT_EQ(vertices("s 1", "s 2"), 6U);
    EXPECT_EQ(vertices("", ""), 6U);
}

TEST_F(Reader, ARoughScanIsSmoothAllOver) {
    constexpr int side = 40;
    cv::RNG random(1);
    std::vector<Eigen::Vector3d> points;
    std::vector<Eigen::Vector3i> faces;
    for (int i = 0; i < side * side; ++i) {
        points.emplace_back(i % side, i / side, random.gaussian(0.2));
        if (i % side > 0 && i >= side) {
            faces.insert(faces.end(), {{i, i - 1, i - side - 1}, {i, i - side - 1, i - side}});
        }
    }
    EXPECT_EQ(make_mesh(points, faces).positions.size(), points.size());
}

TEST_F(Reader, TooManyFacesAreRefusedFromTheHeader) {
    const std::filesystem::path path =
        folder.write("huge.ply",
                     "ply\nformat binary_little_endian 1.0\nelement face 101000000\n"
                     "property list uchar int vertex_indices\nend_header\n");
    std::filesystem::resize_file(path, 102'000'000);
    EXPECT_TRUE(mentions(error_of(path), "limit of 100 million"));
}

TEST_F(Reader, APointerOfGitLfsIsNamedInEveryFormat) {
    const std::string pointer =
        "version https://git-lfs.github.com/spec/v1\noid sha256:" + std::string(64, 'a') +
        "\nsize 5000000\n";
    for (const std::string& format : model_formats()) {
        EXPECT_TRUE(mentions(error_of("scan." + format, pointer), "git lfs pull"));
    }
}

TEST_F(Reader, FacesThatMayBeLostAreReadOrNamed) {
    const auto load_quietly = [&](const std::string& name, const std::string& text) {
        warnings.clear();
        return load_mesh(folder.write(name, text),
                         {[&](const std::string& line) { warnings += line; }});
    };
    EXPECT_TRUE(load_quietly("m.obj", five_points).triangles.empty());
    EXPECT_TRUE(mentions(warnings, "cut short"));
    const auto ply = [](const std::string& name) {
        return "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
               "property float z\nelement " +
               name +
               " 1\nproperty list uchar int vertex_indices\nend_header\n0 0 0\n1 0 0\n0 1 0\n3 0 1 "
               "2\n";
    };
    EXPECT_EQ(load("m.ply", ply("polygons")).triangles.size(), 1U);
    EXPECT_TRUE(load_quietly("m.ply", ply("facet")).triangles.empty());
    EXPECT_TRUE(mentions(warnings, "'facet'"));

    const std::string square = "\n0 0 0\n1 0 0\n1 1 0\n0 1 0\n3 0 1 2\n3 0 2 3\n";
    EXPECT_DOUBLE_EQ(surface_area(load("m.off", "OFF 4 2 0" + square)), 1);
    EXPECT_TRUE(mentions(error_of("m.off", "OFF 5 1 0" + square), "too many vertices"));
    EXPECT_TRUE(mentions(error_of("m.off", "OFF 3 3 0" + square), "no face"));
}

TEST_F(Reader, OffsAlphasCountUnlessAllAreZero) {
    const auto with_alphas = [&](const std::string& first, const std::string& rest) {
        return load("m.off", "COFF 3 1 0\n0 0 0 255 0 0 " + first + "\n1 0 0 255 0 0 " + rest +
                                 "\n0 1 0 255 0 0 " + rest + "\n3 0 1 2\n");
    };
    const Mesh mesh = with_alphas("51", "255");
    EXPECT_EQ(mesh.opacities, (std::vector<float>{0.2F, 1, 1}));
    EXPECT_TRUE(mesh.materials.at(mesh.parts.at(0).material).blends);
    EXPECT_TRUE(with_alphas("1", "1").opacities.empty());
    EXPECT_TRUE(with_alphas("0", "0").opacities.empty());
}

TEST_F(Reader, AnStlWithOnlyTheTopBitOnEveryFacetHasNoColours) {
    std::string bytes(84 + 50, '\0');
    bytes[80] = 1;
    bytes.back() = '\x80';
    bytes[84 + 24 + 3] = bytes[84 + 40 + 3] = '\x40';  // Two corners are 2 along x and y.
    EXPECT_TRUE(load("m.stl", bytes).colors.empty());
}

TEST_F(Reader, OneStatementMayNameSeveralLibrariesByTheirPaths) {
    folder.write("a.mtl", "newmtl a\nKd 1 0 0\n");
    folder.write("b.mtl", "newmtl b\nKd 0 1 0\n");
    EXPECT_EQ(load("m.obj", "mtllib ./a.mtl ./b.mtl\n" + five_points +
                                "usemtl a\nf 1 2 3\nusemtl b\nf 1 3 4\n")
                  .materials.size(),
              2U);
    EXPECT_EQ(warnings, "");
}

}  // namespace
}  // namespace rst::test
