// The files that a model is made of, and their names in Chinese.
#include <set>

#include "tests/readers/reader_fixture.hpp"

namespace rst::test {
namespace {

namespace fs = std::filesystem;

const std::string faces = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";
const std::string one_pixel = "P3 1 1 255 10 20 30\n";

TEST_F(Reader, ChineseNamesAreFoundInUtf8AndInGbk) {
    folder.write("作业/贴图/木头.ppm", one_pixel);
    // In GBK, 木头 happens to be valid UTF-8, and the others do not.
    const std::string gbk_material = "\xB2\xC4\xD6\xCA";
    const std::string gbk_wood = "\xC4\xBE\xCD\xB7";
    for (const auto& [material, texture] : std::vector<std::pair<std::string, std::string>>{
             {"材质", "贴图/木头"},
             {"材质", "%E8%B4%B4%E5%9B%BE/%E6%9C%A8%E5%A4%B4"},
             {gbk_material, "D:\\\xCC\xF9\xCD\xBC\\" + gbk_wood},
             {gbk_material, "%CC%F9%CD%BC/" + gbk_wood}}) {
        std::string library = "newmtl " + material;
        folder.write("作业/材质.mtl", library.append("\nmap_Kd ").append(texture).append(".ppm\n"));
        std::string model = "mtllib " + material;
        const Mesh mesh = load("作业/模型.obj",
                               model.append(".mtl\nusemtl ").append(material).append("\n" + faces));
        EXPECT_EQ(warnings, "");
        ASSERT_EQ(mesh.materials.size(), 1U);
        EXPECT_EQ(mesh.materials[0].name, "材质");
        EXPECT_EQ(mesh.materials[0].texture.size(), cv::Size(1, 1));
    }
    folder.write("木头.ppm", one_pixel);
    folder.write("a.mtl", "newmtl m\nmap_Kd " + gbk_wood + ".ppm\n");
    EXPECT_FALSE(load("a.obj", "mtllib a.mtl\nusemtl m\n" + faces).materials[0].texture.empty());
}

TEST_F(Reader, MessagesAreUtf8WhateverTheFileHolds) {
    load("模型.obj", "mtllib \xB2\xC4\xD6\xCA.mtl\nmtllib \xFF.mtl\n" + faces);
    EXPECT_TRUE(mentions(warnings, "模型.obj: material file '材质.mtl'"));
    EXPECT_TRUE(mentions(warnings, "'?.mtl'"));
    EXPECT_TRUE(mentions(error_of("模型.obj", "v 1 2 三\n"), "'三' is not a number"));
}

TEST_F(Reader, PicturesComeOnlyFromTheModelsFolderAndNeighboursMeantForItUnlessAssetsAllowMore) {
    const fs::path far = folder.write("far/a.ppm", one_pixel).parent_path();
    folder.write("kit/maps/b.ppm", one_pixel);
    const fs::path model = folder.write("kit/model/m.obj", "mtllib m.mtl\nusemtl m\n" + faces);
    const auto has_texture = [&](const std::string& name, const fs::path& assets = {}) {
        folder.write("kit/model/m.mtl", "newmtl m\nmap_Kd " + name);
        warnings.clear();
        return !load_mesh(model, {[&](const std::string& line) { warnings += line; }}, assets)
                    .materials.at(0)
                    .texture.empty();
    };
    EXPECT_TRUE(has_texture("../maps/b.ppm"));
    EXPECT_EQ(warnings, "");
    for (const char* name : {"photo.ppm", "Pictures/photo.ppm", "other/maps/photo.ppm"}) {
        folder.write("kit/" + std::string(name), one_pixel);
        EXPECT_FALSE(has_texture("../" + std::string(name)));
        EXPECT_TRUE(mentions(warnings, "--assets"));
    }
    std::vector<std::string> names{"../../far/a.ppm", (far / "a.ppm").u8string()};
#ifndef _WIN32
    fs::create_symlink(far / "a.ppm", model.parent_path() / "link.ppm");
    names.emplace_back("link.ppm");
#endif
    for (const std::string& name : names) {
        EXPECT_FALSE(has_texture(name));
        EXPECT_TRUE(mentions(warnings, "--assets " + fs::canonical(far).u8string() + " "));
        EXPECT_TRUE(has_texture(name, far));
        EXPECT_EQ(warnings, "");
    }
    folder.write("kit/model/c.ppm", one_pixel);
    EXPECT_TRUE(has_texture("gone/c.ppm"));
    EXPECT_TRUE(mentions(warnings, "stands in"));
}

TEST_F(Reader, EveryFileOfAModelIsReportedOnceEvenIfItIsNotDrawn) {
    const std::set<fs::path> expected{
        folder.write("a.obj", "mtllib a.mtl\nmtllib a.mtl\nusemtl m\n" + faces),
        folder.write("a.mtl",
                     "newmtl m\nmap_Kd a.ppm\nbump -bm 2 b.ppm\nnewmtl n\nmap_Kd c.ppm\nmap_d "
                     "no\nmap_Kd -s x my d.ppm"),
        folder.write("my d.ppm", one_pixel),
        folder.write("a.ppm", one_pixel),
        folder.write("b.ppm", one_pixel),
        folder.write("c.ppm", "damaged")};
    std::multiset<fs::path> files;
    load_mesh(folder.path() / "a.obj", {{}, {}, [&](const fs::path& file) { files.insert(file); }});
    EXPECT_EQ(files, std::multiset<fs::path>(expected.begin(), expected.end()));
}

}  // namespace
}  // namespace rst::test
