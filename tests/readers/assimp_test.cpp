// The formats that are read through Assimp.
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
    EXPECT_EQ(mesh.up, Eigen::Vector3d::UnitZ());
}

TEST_F(Reader, ColladaFarFromTheOriginGetsAWarningAndItsCamerasAreNotRead) {
    load("far.dae", R"(<COLLADA version="1.4.1">
        <library_cameras><camera id="c"><optics><technique_common><perspective><znear>x</znear>
          </perspective></technique_common></optics></camera></library_cameras>
        <library_geometries><geometry id="g"><mesh>
          <source id="p"><float_array id="a" count="9">4500000 0 0 4500001 0 0 4500000 1 0</float_array>
            <technique_common><accessor source="#a" count="3" stride="3">
              <param name="X" type="float"/><param name="Y" type="float"/>
              <param name="Z" type="float"/></accessor></technique_common></source>
          <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
          <triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/>
            <p>0 1 2</p></triangles></mesh></geometry></library_geometries>
        <library_visual_scenes><visual_scene id="s"><node><instance_camera url="#c"/>
          <instance_geometry url="#g"/></node></visual_scene></library_visual_scenes>
        <scene><instance_visual_scene url="#s"/></scene></COLLADA>)");
    EXPECT_TRUE(mentions(warnings, "far from the origin"));
}

}  // namespace
}  // namespace rst::test
