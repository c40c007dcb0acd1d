// The formats that are read through Assimp.
#include <opencv2/imgcodecs.hpp>

#include "tests/readers/reader_fixture.hpp"

namespace rst::test {
namespace {

TEST_F(Reader, ColladaKeepsItsUnitsAndAxesAndMayPadItsNumbers) {
    const Mesh mesh = load("model.dae", R"(<?xml version="1.0"?><COLLADA version="1.4.1">
        <library_effects><effect id="e"><profile_COMMON><technique sid="t"><lambert><diffuse>
          <color>  1 0 0 1  </color>
        </diffuse></lambert></technique></profile_COMMON></effect></library_effects>
        <asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>
        <library_geometries><geometry id="g"><mesh>
          <source id="p"><float_array id="a" count="12">0 0 0 1.5 0 0 <!-- <ph> --> 0 2.5 0 0 0 3.5</float_array>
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
    EXPECT_EQ(mesh.up, Eigen::Vector3d::UnitZ());
}

TEST_F(Reader, ColladaFarFromTheOriginIsExactOrElseWarnsAndItsCamerasAreNotRead) {
    const std::filesystem::path unused = folder.write("a&b.png", "");
    std::string text = R"(<COLLADA version="1.4.1">
        <library_images><image id="i"><init_from>a&amp;b.png</init_from></image></library_images>
        <library_cameras><camera id="c"><optics><technique_common><perspective><znear>x</znear>
          </perspective></technique_common></optics></camera></library_cameras>
        <library_geometries><geometry id="g"><mesh>
          <source id="p"><float_array id="a" count="9">4500000 0 0 4500001.1 0 0 4500000 1 0</float_array>
            <technique_common><accessor source="#a" count="3" stride="3">
              <param name="X" type="float"/><param name="Y" type="float"/>
              <param name="Z" type="float"/></accessor></technique_common></source>
          <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
          <triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/>
            <p>0 1 2</p></triangles></mesh></geometry></library_geometries>
        <library_visual_scenes><visual_scene id="s"><node><instance_camera url="#c"/>
          <instance_geometry url="#g"/></node></visual_scene></library_visual_scenes>
        <scene><instance_visual_scene url="#s"/></scene></COLLADA>)";
    EXPECT_NEAR(bounds(load("far.dae", text)).max().x(), 4500001.1, 1e-6);
    EXPECT_EQ(warnings, "");
    bool is_reported = false;
    load_mesh(folder.path() / "far.dae",
              {{}, {}, [&](const std::filesystem::path& file) { is_reported |= file == unused; }});
    EXPECT_TRUE(is_reported);
    load("far.dae",
         text.insert(text.find("<instance_camera"), "<translate>3000000.1 0 0</translate>"));
    EXPECT_TRUE(mentions(warnings, "far from the origin"));
}

TEST_F(Reader, ColladaUsesTheBoundSetOfCoordinatesAndAConstantsEmission) {
    cv::imwrite((folder.path() / "t.png").string(), cv::Mat3b(2, 2, cv::Vec3b(1, 2, 3)));
    const auto source = [](const char* id, const char* numbers) {
        return cv::format(R"(<source id="%s"><float_array id="%sa" count="9">%s</float_array>
            <technique_common><accessor source="#%sa" count="3" stride="3"><param name="X" type="float"/>
            <param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>)",
                          id, id, numbers, id);
    };
    for (const int set : {1, 2}) {
        const Mesh mesh = load(
            "sets.dae",
            R"(<COLLADA version="1.4.1">
            <library_images><image id="i"><init_from>t.png</init_from></image></library_images>
            <library_effects><effect id="e"><profile_COMMON><technique sid="t"><constant><emission>
              <texture texcoord='CHANNEL1' texture="i"/>
            </emission></constant></technique></profile_COMMON></effect></library_effects>
            <library_materials><material id="m"><instance_effect url="#e"/></material></library_materials>
            <library_geometries><geometry id="g"><mesh>)" +
                source("p", "0 0 0 1 0 0 0 1 0") + source("q", "0 0 0 2 0 0 0 2 0") + R"(
              <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
              <triangles count="1" material="s"><input semantic="VERTEX" source="#v" offset="0"/>
                <input semantic="TEXCOORD" source="#p" offset="0" set="1"/>
                <input semantic="TEXCOORD" source="#q" offset="0" set="2"/>
                <p>0 1 2</p></triangles></mesh></geometry></library_geometries>
            <library_visual_scenes><visual_scene id="s"><node><instance_geometry url="#g">
              <bind_material><technique_common><instance_material symbol="s" target="#m">
                <bind_vertex_input semantic="CHANNEL1" input_semantic="TEXCOORD" input_set=")" +
                std::to_string(set) + R"("/></instance_material></technique_common></bind_material>
              </instance_geometry></node></visual_scene></library_visual_scenes>
            <scene><instance_visual_scene url="#s"/></scene></COLLADA>)");
        EXPECT_EQ(mesh.tex_coords.at(mesh.triangles.at(0)[1]).x(), static_cast<float>(set));
        EXPECT_TRUE(mesh.materials.at(0).unlit);
        EXPECT_EQ(mesh.materials[0].texture.at<cv::Vec4b>(0, 0), cv::Vec4b(1, 2, 3, 255));
    }
}

}  // namespace
}  // namespace rst::test
