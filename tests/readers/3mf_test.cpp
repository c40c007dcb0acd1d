// 3MF, by its specification and as the slicers write it.
#include <zip.h>

#include <map>
#include <opencv2/imgcodecs.hpp>

#include "base/input.hpp"
#include "tests/readers/reader_fixture.hpp"

namespace rst::test {
namespace {

class ThreeMf : public Reader {
protected:
    // The model's resources and build, and the package's other parts.
    std::filesystem::path pack(const std::string& resources,
                               const std::string& build = "<item objectid='1'/>",
                               std::map<std::string, std::string> parts = {},
                               const std::string& attributes = "") const {
        parts["3D/3dmodel.model"] = "<model " + attributes + "><resources>" + resources +
                                    "</resources><build>" + build + "</build></model>";
        const std::filesystem::path path = folder.path() / "m.3mf";
        zip_t* archive = zip_open(path.u8string().c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
        for (const auto& [name, bytes] : parts) {
            zip_file_add(archive, name.c_str(),
                         zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0);
        }
        zip_close(archive);
        return path;
    }

    // A right triangle with legs of 1, which faces +z.
    static std::string triangle(int id, const std::string& of_face = "",
                                const std::string& of_object = "", const std::string& x = "1") {
        return "<object id='" + std::to_string(id) + "' " + of_object +
               "><mesh><vertices><vertex x='0' y='0' z='0'/><vertex x='" + x +
               "' y='0' z='0'/><vertex x='0' y='1' z='0'/></vertices><triangles>"
               "<triangle v1='0' v2='1' v3='2' " +
               of_face + "/></triangles></mesh></object>";
    }

    static std::string assembly(int id, const std::string& components) {
        return "<object id='" + std::to_string(id) + "'><components>" + components +
               "</components></object>";
    }

    static Eigen::Vector3f color_at(const Mesh& mesh, int face, int corner) {
        return mesh.colors.at(mesh.triangles.at(face)[corner]);
    }
};

TEST_F(ThreeMf, TransformsAreRowVectorsFromTheInsideOutAndAMirrorKeepsTheFront) {
    // x is doubled and mirrored, and then turned to y and moved by 10.
    const Mesh mesh =
        load(pack(assembly(1,
                           "<component q:path='/3D/A%20b.model' objectid='1' transform='-2 0 0 0 1 "
                           "0 0 0 1 0 0 0'/>"),
                  "<item objectid='1' transform='0 1 0 -1 0 0 0 0 1 10 0 0'/>",
                  {{"3d/a B.model", "<model><resources>" + triangle(1) + "</resources></model>"}}));
    EXPECT_TRUE(is_near(bounds(mesh).min().cast<float>(), {9, -2, 0}));
    EXPECT_TRUE(is_near(bounds(mesh).max().cast<float>(), {10, 0, 0}));
    EXPECT_TRUE(is_near(mesh.normals[0], {0, 0, 1}));
    EXPECT_EQ(mesh.up, Eigen::Vector3d::UnitZ());
}

TEST_F(ThreeMf, CornersHaveTheirOwnColoursAndAPlainObjectBesideThemIsGrey) {
    const Mesh mesh =
        load(pack("<m:colorgroup id='5'><m:color color='#FF0000'/><m:color color='#00ff0000'/>"
                  "<m:color color='#000000'/></m:colorgroup>" +
                      triangle(1, "pid='5' p1='0' p2='1' p3='2'") + triangle(2) +
                      triangle(3, "", "pid='5' pindex='2'"),
                  "<item objectid='1'/><item objectid='2'/><item objectid='3'/>"));
    EXPECT_TRUE(is_near(color_at(mesh, 0, 0), {255, 0, 0}));
    EXPECT_TRUE(is_near(color_at(mesh, 0, 1), {0, 255, 0}));
    EXPECT_TRUE(is_near(color_at(mesh, 1, 0), {200, 200, 200}));
    EXPECT_TRUE(is_near(color_at(mesh, 2, 1), {0, 0, 0}));
    EXPECT_TRUE(mesh.opacities.empty());
}

TEST_F(ThreeMf, MaterialsMixAndAPictureLiesOverTheColourBelowIt) {
    std::vector<uchar> png;
    cv::imencode(".png", cv::Mat4b(1, 1, cv::Vec4b(255, 0, 0, 51)), png);
    const Mesh mesh = load(
        pack("<basematerials id='5'><base name='a' displaycolor='#C80000'/><base "
             "displaycolor='#006400'/></basematerials>"
             "<m:compositematerials id='6' matid='5' matindices='0 1'><m:composite values='0.1 "
             "0.3'/></m:compositematerials>"
             "<m:texture2d id='7' path='/t.png' tilestyleu='mirror'/>"
             "<m:texture2dgroup id='8' texid='7'><m:tex2coord u='0.25' v='1'/></m:texture2dgroup>"
             "<m:multiproperties id='9' pids='5 8'><m:multi pindices='0'/></m:multiproperties>" +
                 triangle(1, "pid='6' p1='0'") + triangle(2, "pid='9' p1='0'"),
             "<item objectid='1'/><item objectid='2'/>", {{"t.png", {png.begin(), png.end()}}}));
    EXPECT_TRUE(is_near(mesh.materials.at(0).color, {50, 75, 0}));
    EXPECT_EQ(mesh.materials.at(1).texture.at<cv::Vec4b>(0, 0), cv::Vec4b(51, 0, 160, 255));
    EXPECT_EQ(mesh.materials[1].wrap_u, Wrap::Mirror);
    EXPECT_TRUE(is_near(mesh.tex_coords.at(mesh.triangles.at(1)[0]), {0.25, 1}));
    EXPECT_EQ(warnings, "");
}

TEST_F(ThreeMf, WhatBambuStudioDoesNotPrintIsLeftOutEvenIfItSharesAPartsMesh) {
    const Mesh mesh =
        load(pack(triangle(2) + assembly(1,
                                         "<component objectid='2' transform='9 0 0 0 9 0 0 0 9 0 0 "
                                         "0'/><component objectid='2'/>"),
                  "<item objectid='1'/><item objectid='2' printable='0'/>",
                  {{"Metadata/model_settings.config",
                    "<config><object id='1'><part id='2' subtype='negative_part'/><part id='2' "
                    "subtype='normal_part'/></object></config>"}}));
    EXPECT_DOUBLE_EQ(surface_area(mesh), 0.5);
    EXPECT_TRUE(mentions(warnings, "negative volumes"));
}

TEST_F(ThreeMf, WhatCannotBeReadTrulyIsNamed) {
    const std::string item = "<item objectid='1'/>";
    EXPECT_TRUE(
        mentions(error_of(pack(triangle(1, "", "", "abc"))), "x='abc', which is not a number"));
    EXPECT_TRUE(mentions(error_of(pack(triangle(1, "", "", "1,5"))), "decimal comma"));
    EXPECT_TRUE(mentions(error_of(pack(triangle(1, "", "", "inf"))), "not finite"));
    EXPECT_TRUE(mentions(error_of(pack(triangle(1, "pid='x'"))), "pid='x'"));
    EXPECT_TRUE(mentions(error_of(pack(triangle(1), "<item objectid='1' transform='1 0 0'/>")),
                         "12 numbers"));
    EXPECT_TRUE(mentions(error_of(pack(triangle(2))), "does not have it"));
    EXPECT_TRUE(mentions(error_of(pack(assembly(1, "<component objectid='1'/>"))), "holds itself"));
    EXPECT_TRUE(mentions(
        error_of(pack(triangle(1), item, {}, "xmlns:b='http://a/beams' requiredextensions='b'")),
        "unsupported extension 'http://a/beams'"));
    EXPECT_TRUE(mentions(error_of(pack("<object>")), "damaged or cut short"));
    EXPECT_TRUE(mentions(error_of("text.3mf", "<model/>"), "zip archive"));
    std::string doubling = triangle(40);
    for (int id = 1; id < 40; ++id) {
        const std::string next = "<component objectid='" + std::to_string(id + 1) + "'/>";
        doubling += assembly(id, next + next);
    }
    EXPECT_TRUE(mentions(error_of(pack(doubling)), "limit of 5 million"));
}

TEST_F(ThreeMf, AWrongChecksumAndASizePastTheLimitAreRefused) {
    const std::string bytes = read_whole(pack(triangle(1)));
    const std::size_t directory = bytes.rfind("PK\1\2");
    EXPECT_TRUE(mentions(error_of("a.3mf", std::string(bytes).replace(directory + 16, 4, "1234")),
                         "cannot be unpacked"));
    EXPECT_TRUE(mentions(error_of("a.3mf", std::string(bytes).replace(directory + 27, 1, "\xF0")),
                         "limit of 2 GiB"));
    EXPECT_TRUE(mentions(error_of("a.3mf", bytes.substr(0, bytes.size() - 9)), "cut short"));
}

}  // namespace
}  // namespace rst::test
