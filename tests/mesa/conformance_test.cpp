// Colour and depth against Mesa's llvmpipe, at one sample, at twice the size, and with its MSAA.
#include <cmath>
#include <iostream>

#include "base/transforms.hpp"
#include "bench/mesa.hpp"
#include "tests/support/drawing.hpp"

namespace rst::test {
namespace {

using bench::allowed_difference;
using bench::MesaScene;

constexpr std::array mesa_patterns{SamplePattern::Center, SamplePattern::Grid2x2,
                                   SamplePattern::Rotated};

struct Difference {
    double color = 0;  // The fraction of pixels.
    double depth = 0;  // The fraction of samples that differ by more than 0.1%.
};

Difference compare(const Scene& ours, const Scene& theirs, SamplePattern pattern) {
    LoadedScene loaded(ours, pattern);
    MesaScene mesa(theirs, pattern);
    const cv::Mat picture = loaded.frame();
    EXPECT_GT(cv::countNonZero(lit_pixels(picture)), picture.total() / 20);
    Difference difference{bench::fraction_different(picture, mesa.frame())};
    const int samples = loaded.target.layout().pattern.count;
    for (int s = 0; s < samples; ++s) {
        const cv::Mat1f expected = mesa.sample_depths(s);
        for (int y = 0; y < expected.rows; ++y) {
            for (int x = 0; x < expected.cols; ++x) {
                const float depth = sample_depth(loaded.target, x, y, s);
                const bool agrees =
                    depth == expected(y, x) || std::abs(depth / expected(y, x) - 1) < 1e-3;
                difference.depth += agrees ? 0 : 1;
            }
        }
    }
    difference.depth /= static_cast<double>(picture.total()) * samples;
    return difference;
}

void expect_like_mesa(const Scene& scene) {
    for (const SamplePattern pattern : mesa_patterns) {
        const Difference difference = compare(scene, scene, pattern);
        std::cout << cv::format("pattern %d: %.4f%% of pixels, %.4f%% of depths  %s\n",
                                static_cast<int>(pattern), 100 * difference.color,
                                100 * difference.depth, scene.name.c_str());
        EXPECT_LE(difference.color, allowed_difference(scene.is_nearly_all_edges));
        EXPECT_LE(difference.depth, allowed_difference(scene.is_nearly_all_edges));
    }
}

Scene ground(double z_far) {
    Scene scene = empty_scene({640, 480}, 0.1, z_far);
    add_quad(scene, {{{-300, 0, 300}, {300, 0, 300}, {300, 0, -300}, {-300, 0, -300}}}, 40);
    scene.view = bench::look_at({1, 1.5, 2}, {0.3, 1, -1});
    return scene;
}

class BenchmarkScene : public testing::TestWithParam<std::size_t> {};

TEST_P(BenchmarkScene, LooksAsInMesa) {
    expect_like_mesa(bench::benchmark_scenes()[GetParam()]());
}

INSTANTIATE_TEST_SUITE_P(Mesa, BenchmarkScene,
                         testing::Range<std::size_t>(0, bench::benchmark_scenes().size()));

TEST(Mesa, AgreesOnTheCoursesScene) {
    expect_like_mesa(bench::further_scenes()[0]());
}

TEST(Mesa, AgreesOnRandomTrianglesInPerspectiveAndOrthographicViews) {
    for (int seed = 1; seed <= 6; ++seed) {
        cv::RNG random(seed);
        Scene scene = empty_scene({641, 479}, 1, 7);
        if (seed % 2 == 0) {
            scene.projection = bench::orthographic(3, scene.size, 3, 7);
        }
        add_soup(scene, random, 300, seed > 4 ? 8.0F : 2.0F, 6);
        scene.is_nearly_all_edges = true;
        expect_like_mesa(scene);
    }
}

TEST(Mesa, AgreesOnGroundFromBehindTheEyeToPastTheFarPlane) {
    Scene scene = ground(30);
    scene.colors = {{255, 0, 0}, {0, 255, 0}, {0, 0, 255}, {255, 255, 255}};
    expect_like_mesa(scene);
}

TEST(Mesa, AgreesFromInsideAMesh) {
    Scene scene = bench::bunny();
    scene.size = {960, 540};
    scene.view = bench::look_at({0.1, -0.4, 0.1}, {-1, 0.2, 0.3});
    scene.projection = bench::perspective(100, scene.size, 0.05, 10);
    expect_like_mesa(scene);
}

TEST(Mesa, AgreesOnAnOrthographicMesh) {
    Scene scene = bench::bunny();
    scene.projection = bench::orthographic(1.2, scene.size, 0.5, 6);
    expect_like_mesa(scene);
}

TEST(Mesa, AgreesOnLightingAndNormalsUnderAStretch) {
    for (const Shading shading : {Shading::Lit, Shading::Normals}) {
        Scene scene = bench::textured_torus();
        scene.texture.release();
        scene.shading = shading;
        scene.models = {(rotation({1, 0, 1}, 20) * scaling({1.2, 0.5, 0.8})).cast<float>()};
        expect_like_mesa(scene);
    }
}

TEST(Mesa, AgreesOnAUsersShader) {
    Scene scene = bench::textured_torus();
    scene.has_own_shader = true;
    scene.models = {(rotation({1, 0, 1}, 20) * scaling({1.2, 0.5, 0.8})).cast<float>()};
    expect_like_mesa(scene);
}

TEST(Mesa, AgreesOnMipmappedGroundThatRepeatsOrClamps) {
    for (const Wrap wrap : {Wrap::Repeat, Wrap::Clamp}) {
        Scene scene = ground(25);
        scene.view = bench::look_at({-297, 6, 297}, {-292, 0, 292});
        scene.texture = bench::wavy_texture({1024, 512});
        scene.texture_options = {wrap, wrap};
        expect_like_mesa(scene);
    }
}

TEST(Mesa, AgreesOnAlphaCutOut) {
    Scene scene = ground(25);
    scene.view = bench::look_at({0, 6, 0}, {3, 0, -1});
    // At twice the size, Mesa would cut at each sample and not at the pixel's centre. With several
    // samples, ours fades where texels are smaller than pixels, and Mesa's does not.
    for (const SamplePattern pattern : {SamplePattern::Center, SamplePattern::Rotated}) {
        const int side = pattern == SamplePattern::Center ? 1024 : 128;
        scene.texture = bench::wavy_texture({side, side});
        scene.texture.rowRange(side / 4, 3 * side / 4) -= cv::Scalar(0, 0, 0, 255);
        const Difference difference = compare(scene, scene, pattern);
        EXPECT_LE(difference.color, allowed_difference(false));
        EXPECT_LE(difference.depth, allowed_difference(false));
    }
}

TEST(Mesa, TheComparisonFailsOnAShiftOfHalfAPixelOrAWrongDepth) {
    const Scene right = bench::course_triangles();
    Scene shifted = right;
    shifted.projection(0, 2) += 0.5F * 2 / 700;
    Scene farther = right;  // The same picture from 1% further away.
    farther.view.topRows<3>() *= 1.01F;
    for (const SamplePattern pattern : mesa_patterns) {
        EXPECT_GT(compare(shifted, right, pattern).color, allowed_difference(false));
        EXPECT_GT(compare(farther, right, pattern).depth, allowed_difference(true));
    }
    const Scene edges = bench::slivers();
    EXPECT_GT(bench::fraction_different(picture_of(edges, SamplePattern::Grid2x2),
                                        MesaScene(edges, SamplePattern::Rotated).frame()),
              allowed_difference(true));
}

}  // namespace
}  // namespace rst::test
