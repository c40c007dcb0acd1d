// Textures, lighting and alpha, against values worked out by hand.
#include "base/transforms.hpp"
#include "tests/support/drawing.hpp"

namespace rst::test {
namespace {

// The texture, repeated, fills the frame.
Scene poster(cv::Size size, const cv::Mat& texture, float repeats = 1) {
    Scene scene = pixel_scene(size);
    const cv::Size2f far_corner = size;
    add_quad(scene,
             {{{0, far_corner.height, -1},
               {far_corner.width, far_corner.height, -1},
               {far_corner.width, 0, -1},
               {0, 0, -1}}},
             repeats);
    scene.texture = texture;
    return scene;
}

TEST(Texture, AtOneTexelAPixelThePictureIsTheTextureWithNoSeamInAnyPattern) {
    for (const cv::Size& size : {cv::Size(37, 19), cv::Size(800, 40)}) {
        cv::Mat texture(size, CV_8UC3);
        cv::RNG(1).fill(texture, cv::RNG::UNIFORM, 0, 256);
        for (const SamplePattern pattern : all_patterns) {
            EXPECT_TRUE(same_bytes(picture_of(poster(size, texture), pattern), texture));
        }
    }
}

TEST(Colours, AGradientHasNoSeamAlongAQuadsDiagonal) {
    Scene scene = poster({765, 12}, {});
    scene.colors = {{0, 0, 0}, {255, 255, 255}, {255, 255, 255}, {0, 0, 0}};
    cv::Mat3b ramp(scene.size);
    ramp.forEach([](cv::Vec3b& pixel, const int* at) {
        pixel = cv::Vec3b::all(cv::saturate_cast<uchar>((at[1] + 0.5) / 3));
    });
    EXPECT_LE(cv::norm(picture_of(scene), ramp, cv::NORM_INF), 1);
}

TEST(Texture, RepeatsOrKeepsItsBorderTexel) {
    const cv::Mat texture(cv::Matx<uchar, 2, 2>(10, 200, 10, 200));
    Scene scene = poster({4, 4}, texture, 2);
    EXPECT_EQ(picture_of(scene).at<cv::Vec3b>(0, 2), cv::Vec3b::all(10));
    scene.texture_options.wrap_u = Wrap::Clamp;
    EXPECT_EQ(picture_of(scene).at<cv::Vec3b>(0, 2), cv::Vec3b::all(200));
}

TEST(Texture, AFineCheckerboardFadesToGreyWithoutMoire) {
    cv::Mat1b board(64, 64);
    board.forEach([](uchar& texel, const int* at) { texel = (at[0] + at[1]) % 2 == 0 ? 200 : 0; });
    EXPECT_EQ(count_color(picture_of(poster({23, 23}, board)), {100, 100, 100}), 23 * 23);
}

TEST(Texture, AHoleShowsWhatIsBehindItAndLeavesNoDepthOrFringe) {
    cv::Mat4b texture(2, 2, cv::Vec4b(0, 0, 255, 255));
    texture.col(1) = cv::Vec4b(0, 255, 0, 0);
    Scene scene = poster({16, 16}, texture);
    scene.texture_options.wrap_u = Wrap::Clamp;
    LoadedScene loaded(scene, SamplePattern::Grid2x2);
    const cv::Mat picture = loaded.frame();
    EXPECT_EQ(count_color(picture.colRange(0, 8), {0, 0, 255}), 8 * 16);
    EXPECT_EQ(cv::countNonZero(lit_pixels(picture)), 8 * 16);
    EXPECT_EQ(cv::countNonZero(loaded.target.depth()), 8 * 16);
}

// A square through the view axis, whose normal is (1, 0, 1) before the model matrix.
Scene slope(Shading shading, const Eigen::Matrix4d& model) {
    Scene scene = empty_scene({9, 9});
    add_quad(scene, {{{-1, -1, 1}, {1, -1, -1}, {1, 1, -1}, {-1, 1, 1}}});
    scene.normals.assign(4, {1, 0, 1});
    scene.shading = shading;
    scene.models = {(translation({0, 0, -3}) * model).cast<float>()};
    return scene;
}

cv::Vec3b center_of(const Scene& scene) {
    return picture_of(scene).at<cv::Vec3b>(4, 4);
}

TEST(Lighting, NormalsStaySquareToAStretchedOrMirroredSurface) {
    // 3 x + 4 z = 0 has the normal (0.6, 0, 0.8).
    EXPECT_LE(cv::norm(center_of(slope(Shading::Normals, scaling({4.0 / 3, 1, 1}))),
                       cv::Vec3b(230, 128, 204), cv::NORM_INF),
              1);
    EXPECT_LE(cv::norm(center_of(slope(Shading::Normals, scaling({-4.0 / 3, 1, 1}))),
                       cv::Vec3b(230, 128, 51), cv::NORM_INF),
              1);
}

TEST(Lighting, BothSidesAreLitAlike) {
    Scene front = slope(Shading::Lit, rotation({0, 1, 0}, -45));
    Scene back = slope(Shading::Lit, rotation({0, 1, 0}, 135));
    front.colors = back.colors = std::vector<Vector3f>(4, {200, 100, 0});
    // Facing the eye: 0.3 + 0.66 x 0.757 + 0.22 x 0.654 = 0.944, and 0.12 x 255 x 0.937^32 = 3.9.
    EXPECT_EQ(center_of(front), cv::Vec3b(4, 98, 193));
    EXPECT_EQ(center_of(back), cv::Vec3b(4, 98, 193));
}

TEST(Alpha, IsTheCoverageAndTheBackgroundDoesNotBleedIn) {
    Scene scene = pixel_scene({3, 1});
    add_flat_triangle(scene, {{{1.5F, -50, -1}, {1.5F, 50, -1}, {-50, 0, -1}}}, {200, 100, 50});
    LoadedScene loaded(scene, SamplePattern::Grid2x2);
    loaded.target.set_background({0, 0, 250});
    EXPECT_EQ(loaded.frame().at<cv::Vec3b>(1), cv::Vec3b(150, 50, 100));
    const cv::Mat4b picture = loaded.target.image_with_alpha();
    EXPECT_EQ(picture(0), cv::Vec4b(50, 100, 200, 255));
    EXPECT_EQ(picture(1), cv::Vec4b(50, 100, 200, 128));
    EXPECT_EQ(picture(2)[3], 0);
}

}  // namespace
}  // namespace rst::test
