// The formats that are read through Assimp.
#include "tests/readers/reader_fixture.hpp"

namespace rst::test {
namespace {

double signed_volume(const Mesh& mesh) {
    double volume = 0;
    for (const Eigen::Vector3i& t : mesh.triangles) {
        volume += mesh.positions[t[0]].dot(mesh.positions[t[1]].cross(mesh.positions[t[2]])) / 6;
    }
    return volume;
}

class Gltf : public Reader {
protected:
    /// The tetrahedron, with UVs and an embedded red pixel. Its first corner has the UV
    /// (0.25, 0.1), and the scene holds node 0.
    Mesh load_gltf(const std::string& nodes, const std::string& material) {
        std::filesystem::copy_file(sample("my buf.bin"), folder.path() / "data.bin",
                                   std::filesystem::copy_options::skip_existing);
        return load("model.gltf", R"({"asset": {"version": "2.0"}, "scene": 0,
            "extensionsUsed": ["KHR_texture_transform"],
            "scenes": [{"nodes": [0]}], "nodes": [)" +
                                      nodes + R"(],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 2},
                                        "indices": 1, "material": 0}]}],
            "buffers": [{"byteLength": 176, "uri": "data.bin"}],
            "bufferViews": [{"buffer": 0, "byteLength": 48},
                            {"buffer": 0, "byteOffset": 48, "byteLength": 24},
                            {"buffer": 0, "byteOffset": 72, "byteLength": 32},
                            {"buffer": 0, "byteOffset": 104, "byteLength": 69}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                          {"bufferView": 1, "componentType": 5123, "count": 12, "type": "SCALAR"},
                          {"bufferView": 2, "componentType": 5126, "count": 4, "type": "VEC2"}],
            "images": [{"bufferView": 3, "mimeType": "image/png"}],
            "samplers": [{"wrapS": 33071, "wrapT": 10497}],
            "textures": [{"source": 0, "sampler": 0}], "materials": [)" +
                                      material + "]}");
    }

    const std::string one_node = R"({"mesh": 0})";
};

TEST_F(Gltf, EscapedFileNamesAreFound) {
    const Mesh plain = load(sample("bin_pct.gltf"));
    expect_the_tetrahedron(plain);
    EXPECT_EQ(plain.parts.at(0).material, -1);
    EXPECT_FALSE(load(sample("tex_pct.gltf")).materials.at(0).texture.empty());
    EXPECT_EQ(warnings, "");
}

TEST_F(Gltf, AMirroredNodeStillFacesOutwards) {
    EXPECT_NEAR(signed_volume(load(sample("mirror.gltf"))), 1.5 * 2.5 * 3.5 / 6, 1e-5);
}

TEST_F(Gltf, WhatAssimpWouldDropInSilenceIsAnError) {
    EXPECT_TRUE(mentions(error_of(sample("oor.gltf")), "vertex"));
    EXPECT_TRUE(mentions(error_of(sample("gpu_inst.gltf")), "'EXT_mesh_gpu_instancing'"));
}

TEST_F(Gltf, ACutGlbFileAndUtf16TextAreRefusedAsSuch) {
    const std::string header("glTF\2\0\0\0\0\1\0\0\2\0\0\0JSON{}", 22);
    EXPECT_TRUE(mentions(error_of("a.glb", header), "cut short"));
    EXPECT_TRUE(mentions(error_of("a.gltf", std::string("\xFF\xFE{\0}\0", 6)), "UTF-16"));
}

TEST_F(Gltf, InstancesTakeTheTransformsOfAllTheirAncestors) {
    const Mesh mesh = load_gltf(R"({"scale": [2, 2, 2], "children": [1, 2]}, {"mesh": 0},
                                   {"mesh": 0, "translation": [10, 0, 0]})",
                                "{}");
    EXPECT_EQ(mesh.triangles.size(), 8U);
    EXPECT_NEAR(surface_area(mesh), 2 * tetrahedron_area(3, 5, 7), 1e-4);
    EXPECT_NEAR(bounds(mesh).max().x(), 23, 1e-5);
}

TEST_F(Gltf, LinearFactorsBecomeDisplayColoursAndEmbeddedTexturesAreDecoded) {
    const Mesh mesh = load_gltf(one_node, R"({"pbrMetallicRoughness": {
        "baseColorFactor": [1, 0.2140, 0, 1], "baseColorTexture": {"index": 0}}})");
    const Material& material = mesh.materials.at(0);
    EXPECT_TRUE(is_near(material.color, {255, 127.5, 0}, 0.1F));
    ASSERT_FALSE(material.texture.empty());
    EXPECT_EQ(material.texture.at<cv::Vec4b>(0, 0), cv::Vec4b(0, 0, 255, 255));
    EXPECT_EQ(material.wrap_u, Wrap::Clamp);
    EXPECT_EQ(material.wrap_v, Wrap::Repeat);
    EXPECT_TRUE(is_near(mesh.tex_coords[mesh.triangles[0][0]], {0.25F, 0.9F}));
}

TEST_F(Gltf, TheAlphaModeSetsTheCutoff) {
    EXPECT_EQ(load_gltf(one_node, "{}").materials.at(0).alpha_cutoff, 0);
    const Mesh masked = load_gltf(one_node, R"({"alphaMode": "MASK", "alphaCutoff": 0.25})");
    EXPECT_EQ(masked.materials.at(0).alpha_cutoff, 0.25F);
}

TEST_F(Gltf, ATextureTransformScalesThenTurnsThenShifts) {
    const Mesh mesh = load_gltf(one_node, R"({"pbrMetallicRoughness": {"baseColorTexture": {
        "index": 0, "extensions": {"KHR_texture_transform":
            {"offset": [0.3, 0.7], "rotation": 0.5, "scale": [2, 3]}}}}})");
    const float u = 0.3F + std::cos(0.5F) * 2 * 0.25F + std::sin(0.5F) * 3 * 0.1F;
    const float v_from_top = 0.7F - std::sin(0.5F) * 2 * 0.25F + std::cos(0.5F) * 3 * 0.1F;
    EXPECT_TRUE(is_near(mesh.tex_coords[mesh.triangles[0][0]], {u, 1 - v_from_top}));
}

TEST_F(Reader, ColladaKeepsItsUnitsAndAxesAndMayPadItsNumbers) {
    const Mesh mesh = load("model.dae", R"(<?xml version="1.0"?><COLLADA version="1.4.1">
        <library_effects><effect id="e"><profile_COMMON><technique sid="t"><lambert><diffuse>
          <color>  1 0 0 1  </color>
        </diffuse></lambert></technique></profile_COMMON></effect></library_effects>
        <asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>
        <library_geometries><geometry id="g"><mesh>
          <source id="p"><float_array id="a" count="12">0 0 0 1.5 0 0 0 2.5 0 0 0 3.5</float_array>
            <technique_common><accessor source="#a" count="4" stride="3">
              <param name="X" type="float"/><param name="Y" type="float"/>
              <param name="Z" type="float"/></accessor></technique_common></source>
          <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
          <triangles count="4"><input semantic="VERTEX" source="#v" offset="0"/>
            <p>0 2 1 0 1 3 0 3 2 1 2 3</p></triangles></mesh></geometry></library_geometries>
        <library_visual_scenes><visual_scene id="s">
          <node id="n"><instance_geometry url="#g"/></node></visual_scene></library_visual_scenes>
        <scene><instance_visual_scene url="#s"/></scene></COLLADA>)");
    expect_the_tetrahedron(mesh);
    EXPECT_EQ(mesh.file_vertex_count, 4U);
}

}  // namespace
}  // namespace rst::test
