// Buffers that change, and maps in the caller's memory.
#include "pipeline/draw_call.hpp"
#include "readback/inspector.hpp"
#include "tests/support/drawing.hpp"
#include "tests/support/refuses.hpp"

namespace rst::test {
namespace {

Scene small_torus(bool changed) {
    Scene scene = bench::textured_torus();
    scene.size = {96, 54};
    scene.colors.assign(scene.positions.size(), {255, 255, changed ? 0.0F : 255.0F});
    scene.texture = bench::wavy_texture({changed ? 8 : 16, 16});
    scene.texture_options.wrap_u = Wrap::Clamp;
    for (std::size_t i = 0; i < scene.positions.size() && changed; ++i) {
        scene.positions[i] = scene.positions[i].reverse().eval() * 0.7F;
        scene.normals[i] = scene.normals[i].reverse().eval();
        scene.tex_coords[i] *= 0.3F;
    }
    scene.triangles.resize(changed ? 30000 : 20000);
    return scene;
}

TEST(Buffers, AnUpdateHoldsForLaterDrawsAndAnEarlierOneKeepsItsData) {
    const Scene before = small_torus(false);
    const Scene after = small_torus(true);
    for (const Kernel kernel : all_kernels) {
        LoadedScene loaded(before, SamplePattern::Grid2x2, kernel);
        rasterizer& r = loaded.target;
        const Surface& surface = loaded.surface;
        loaded.frame();
        loaded.draw();
        r.update(loaded.positions, after.positions);
        r.update(surface.colors.value(), after.colors);
        r.update(surface.normals.value(), after.normals);
        r.update(surface.tex_coords.value(), after.tex_coords);
        r.update(surface.texture.value(), after.texture);
        EXPECT_TRUE(same_bytes(r.image(), picture_of(before)));
        loaded.frame();  // With the clusters of the old positions.
        r.update(loaded.indices, after.triangles);
        loaded.draw();
        r.unload(loaded.positions);
        r.unload(loaded.indices);
        r.unload(surface.colors.value());
        r.unload(surface.normals.value());
        r.unload(surface.tex_coords.value());
        r.unload(surface.texture.value());
        EXPECT_TRUE(same_bytes(r.image(), picture_of(after)));
    }
}

TEST(Buffers, AMeshThatDeformsIsDrawnAsIfItWereNewAndItsOldShapesAreFreed) {
    Scene scene = small_torus(false);
    LoadedScene loaded(scene, SamplePattern::Grid2x2);
    loaded.frame();
    const std::weak_ptr<const pipeline::Geometry> old =
        Inspector(loaded.target).draws()[0].geometry;
    scene.positions = small_torus(true).positions;
    loaded.target.update(loaded.positions, scene.positions);
    EXPECT_FALSE(old.expired());
    EXPECT_TRUE(same_bytes(loaded.frame(), picture_of(scene)));
    EXPECT_TRUE(old.expired());
}

TEST(Buffers, AFreedHandleOrAnUpdateThatDoesNotFitIsRefused) {
    LoadedScene loaded(bench::course_triangles(), SamplePattern::Grid2x2);
    rasterizer& r = loaded.target;
    const cv::Mat before = loaded.frame();
    EXPECT_TRUE(refuses(
        [&] {
            r.update(loaded.surface.colors.value(), {{0, 0, 256}});
        },
        "0 to 255"));
    EXPECT_TRUE(same_bytes(loaded.frame(), before));
    r.update(loaded.positions, {{0, 0, 0}});
    EXPECT_TRUE(refuses([&] { loaded.draw(); }, "index 5 is out of range"));
    r.unload(loaded.positions);
    EXPECT_TRUE(refuses([&] { loaded.draw(); }, "unloaded"));
    EXPECT_TRUE(refuses([&] { r.update(loaded.positions, {}); }, "unloaded"));
    EXPECT_TRUE(refuses([&] { r.unload(loaded.positions); }, "unloaded"));
}

TEST(Maps, AreWrittenIntoTheCallersMemoryAndNoFurther) {
    for (const Kernel kernel : all_kernels) {
        LoadedScene loaded(small_torus(false), SamplePattern::Grid2x2, kernel);
        loaded.draw();
        cv::Mat1f sheet(60, 100, -5.0F);
        Maps maps;
        maps.depth = sheet(cv::Rect(1, 3, 96, 54));
        loaded.target.read_maps(Maps::Depth, maps);
        EXPECT_TRUE(same_bytes(sheet(cv::Rect(1, 3, 96, 54)), loaded.target.depth()));
        EXPECT_EQ(cv::countNonZero(sheet == -5), 60 * 100 - 96 * 54);
        EXPECT_TRUE(maps.triangle_ids.empty());
        EXPECT_TRUE(refuses([&] { loaded.target.read_maps(16, maps); }, "no such map"));
    }
}

}  // namespace
}  // namespace rst::test
