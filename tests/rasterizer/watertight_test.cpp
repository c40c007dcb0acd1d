// Triangles that share edges cover each sample once: no holes, no double hits and no seams.
#include <cmath>

#include "base/transforms.hpp"
#include "tests/support/drawing.hpp"

namespace rst::test {
namespace {

// Draws each triangle alone, and counts the hits on each sample.
cv::Mat1i count_hits(const Scene& scene, SamplePattern pattern, Kernel kernel) {
    LoadedScene loaded(scene, pattern, kernel);
    rasterizer& r = loaded.target;
    const int count = r.layout().pattern.count;
    cv::Mat1i hits(r.layout().height, r.layout().width * count, 0);
    for (const Eigen::Vector3i& triangle : scene.triangles) {
        loaded.indices = r.load_indices({triangle});
        loaded.frame();
        for (int y = 0; y < hits.rows; ++y) {
            for (int i = 0; i < hits.cols; ++i) {
                hits(y, i) += std::isfinite(sample_depth(r, i / count, y, i % count)) ? 1 : 0;
            }
        }
    }
    return hits;
}

// A grid of `side` x `side` cells with random diagonals and windings.
template <class Position>
void add_grid(Scene& scene, cv::RNG& random, int side, const Position& position) {
    for (int i = 0; i < (side + 1) * (side + 1); ++i) {
        scene.positions.push_back(position(i % (side + 1), i / (side + 1)));
    }
    for (int cell = 0; cell < side * side; ++cell) {
        const int first = cell + cell / side;
        std::array<int, 4> corners{first, first + 1, first + side + 2, first + side + 1};
        std::rotate(corners.begin(), corners.begin() + random.uniform(0, 4), corners.end());
        scene.triangles.emplace_back(corners[0], corners[1], corners[2]);
        scene.triangles.emplace_back(corners[0], corners[3], corners[2]);
        if (random.uniform(0, 2) == 0) {
            std::swap(scene.triangles.back()[1], scene.triangles.back()[2]);
        }
    }
}

TEST(Watertight, EdgesAndVerticesThatLieExactlyOnSamplesGoToOneTriangle) {
    cv::RNG random(1);
    for (const SamplePattern pattern : all_patterns) {
        for (const Kernel kernel : all_kernels) {
            Scene scene = pixel_scene({16, 16});
            // Every sample of every pattern lies on a multiple of 1/8 pixel.
            const auto near_to = [&](int i) {
                return static_cast<float>(4 * i - 2) + static_cast<float>(random.uniform(0, 8)) / 8;
            };
            add_grid(scene, random, 5, [&](int x, int y) -> Vector3f {
                return {near_to(x), near_to(y), -1};
            });
            EXPECT_EQ(cv::countNonZero(count_hits(scene, pattern, kernel) != 1), 0);
        }
    }
}

TEST(Watertight, ASampleOnATopOrLeftEdgeIsInsideAndOneOnABottomOrRightEdgeIsNot) {
    Scene scene = pixel_scene({8, 8});
    add_quad(scene, {{{1.5F, 2.5F, -1}, {5.5F, 2.5F, -1}, {5.5F, 4.5F, -1}, {1.5F, 4.5F, -1}}});
    cv::Mat expected = cv::Mat::zeros(8, 8, CV_8UC1);
    expected(cv::Rect(1, 2, 4, 2)) = 255;
    for (const Kernel kernel : all_kernels) {
        EXPECT_TRUE(
            same_bytes(lit_pixels(picture_of(scene, SamplePattern::Center, kernel)), expected));
    }
}

// From inside a closed convex shape, every ray meets one face. The faces beside and behind the
// eye cross the guard band and the eye's plane.
TEST(Watertight, FromInsideAClosedShapeEverySampleIsHitOnce) {
    for (int seed = 1; seed <= 40; ++seed) {
        cv::RNG random(seed);
        Scene scene = empty_scene({23, 19});
        scene.projection = bench::perspective(seed % 3 == 0 ? 0.05 : 150, scene.size, 1e-4, 100);
        const Eigen::Matrix3f turn =
            rotation(random_vector(random, -1, 1).cast<double>(), 37.0 * seed)
                .topLeftCorner<3, 3>()
                .cast<float>();
        // The narrow views look straight at a vertex.
        const Vector3f shift = random_vector(random, -0.3F, 0.3F);
        for (int i = 0; i < 6; ++i) {
            const Vector3f corner = Vector3f::Unit(i / 2) * (i % 2 == 0 ? 1.0F : -1.0F);
            scene.positions.emplace_back(seed % 3 == 0 ? corner : Vector3f(turn * corner + shift));
        }
        for (int face = 0; face < 8; ++face) {
            scene.triangles.emplace_back(face % 2, 2 + face / 2 % 2, 4 + face / 4);
        }
        const cv::Mat1i hits = count_hits(scene, all_patterns[seed % 4], all_kernels[seed / 4 % 2]);
        EXPECT_EQ(cv::countNonZero(hits != 1), 0) << "seed " << seed;
    }
}

TEST(Watertight, GroundThatCrossesTheNearPlaneAndTheGuardBandHasNoHoleOrDoubleHit) {
    for (int seed = 1; seed <= 16; ++seed) {
        cv::RNG random(seed);
        const double z_near = seed % 2 == 0 ? 3 : 1e-3;
        Scene scene = empty_scene({24, 20}, z_near, 1e4);
        const auto place = [&](int i) {
            const float t = static_cast<float>(i - 3) + random.uniform(-0.15F, 0.15F);
            return 200 * t * t * t;
        };
        add_grid(scene, random, 6, [&](int x, int y) -> Vector3f {
            return {place(x), -1, place(y)};
        });
        const cv::Mat1i hits = count_hits(scene, SamplePattern::Grid2x2, all_kernels[seed / 2 % 2]);
        for (int y = 0; y < hits.rows; ++y) {
            for (int i = 0; i < hits.cols; ++i) {
                const double below =
                    (y + (i % 4 < 2 ? 0.25 : 0.75) - 10) / 10 * std::tan(radians(30));
                const bool sees_ground = below > 0 && 1 / below > z_near;
                ASSERT_EQ(hits(y, i), sees_ground ? 1 : 0) << "seed " << seed << ", row " << y;
            }
        }
    }
}

TEST(Watertight, AWhiteSquareOfTwoTrianglesHasNoGreyDiagonal) {
    Scene scene = pixel_scene({40, 40});
    add_quad(scene, {{{5, 5, -1}, {35, 5, -2}, {35, 32, -2}, {5, 32, -1}}});
    for (const SamplePattern pattern : all_patterns) {
        const cv::Mat picture = picture_of(scene, pattern);
        EXPECT_EQ(count_color(picture, {255, 255, 255}), 30 * 27);
        EXPECT_EQ(cv::countNonZero(lit_pixels(picture)), 30 * 27);
    }
}

TEST(Watertight, OverlappingTrianglesLeaveNoDarkSeamInEitherOrder) {
    Scene scene = pixel_scene({40, 40});
    add_flat_triangle(scene, {{{3.3F, 4.1F, -1}, {36.2F, 9.7F, -1}, {17.9F, 35.4F, -1}}},
                      {200, 0, 90});
    add_flat_triangle(scene, {{{-50, -50, -2}, {200, 0, -2}, {0, 200, -2}}}, {0, 200, 90});
    for (int order = 0; order < 2; ++order) {
        std::swap(scene.triangles[0], scene.triangles[1]);
        int blended = 0;
        for (const cv::Vec3b& pixel : cv::Mat3b(picture_of(scene))) {
            ASSERT_EQ(pixel[0], 90);
            ASSERT_EQ(pixel[1] + pixel[2], 200);
            blended += pixel[1] != 0 && pixel[2] != 0 ? 1 : 0;
        }
        EXPECT_GT(blended, 40);
    }
}

}  // namespace
}  // namespace rst::test
