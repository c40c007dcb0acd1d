// The vector kernel leaves the plain loop's bytes, on every target and with any number of threads.
#include <cmath>
#include <future>
#include <limits>

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

#include "pipeline/irregular_z_buffer.hpp"
#include "scene/scene.hpp"
#include "tests/rasterizer/targets.hpp"
#include "tests/support/drawing.hpp"

namespace rst::test {
namespace {

void add_attributes(Scene& scene, cv::RNG& random) {
    for (std::size_t i = 0; i < scene.positions.size(); ++i) {
        scene.normals.push_back(random_vector(random, -1, 1));
        scene.tex_coords.emplace_back(random_vector(random, -2, 3).head<2>());
    }
}

// Of every size, with a patch of very small ones, exact twins, and some that must be skipped.
Scene random_scene(int seed) {
    cv::RNG random(seed);
    Scene scene = empty_scene({random.uniform(1, 200), random.uniform(1, 150)}, 1, 7);
    if (seed % 5 == 0) {
        scene.projection = bench::orthographic(seed % 2 == 0 ? 2 : 0.002, scene.size, 3, 7);
    }
    add_soup(scene, random, 600, 0.3F);
    add_soup(scene, random, 60, 3, seed % 2 == 0 ? 127.0F : 0.0F);
    add_soup(scene, random, seed % 4 * 4, seed % 3 == 0 ? 3000.0F : 20.0F);
    add_soup(scene, random, 300, 0.3F);
    for (int i = 0; i < 40; ++i) {
        const Eigen::Vector3i twin = scene.triangles[random.uniform(500, 700)];
        const Vector3f a = scene.positions[twin[0]];
        const Vector3f b = scene.positions[twin[1]];
        const Vector3f c = scene.positions[twin[2]];
        add_flat_triangle(scene, {a, b, i % 2 == 0 ? c : Vector3f(b + (c - b) / 50)}, {0, 0, 255});
    }
    scene.positions[3].x() = std::numeric_limits<float>::quiet_NaN();
    scene.positions[7].z() = -std::numeric_limits<float>::infinity();
    scene.positions[9] = scene.positions[10];

    add_attributes(scene, random);
    scene.shading = static_cast<Shading>(seed % 3);
    if (seed % 7 >= 4) {
        scene.texture.create(cv::Size{random.uniform(1, 70), random.uniform(1, 70)}, CV_8UC4);
        random.fill(scene.texture, cv::RNG::UNIFORM, 0, 256);
        scene.texture_options = {seed % 2 == 0 ? Wrap::Repeat : Wrap::Clamp, Wrap::Repeat,
                                 seed % 7 == 4 ? 0.0F : 0.45F};
    }
    if (seed % 11 == 0) {
        scene.colors.clear();
    }
    return scene;
}

struct Result {
    cv::Mat picture;  // Straight from the draws, which keeps no samples.
    cv::Mat samples;
    cv::Mat picture_from_samples;
    cv::Mat alpha_from_samples;
    Maps maps;
    cv::Mat alpha;  // Straight from the draws, if they could be made again.
};

Result read_all(rasterizer& r) {
    Result result{r.image(), all_samples(r), r.image(), r.image_with_alpha(), {}, {}};
    r.read_maps(all_maps, result.maps);
    return result;
}

Result result_of(LoadedScene& scene) {
    scene.draw();
    const cv::Mat alpha = scene.target.image_with_alpha();
    scene.draw();
    Result result = read_all(scene.target);
    result.alpha = alpha;
    return result;
}

void expect_same(const Result& a, const Result& b) {
    EXPECT_TRUE(same_bytes(a.picture, b.picture));
    EXPECT_TRUE(same_bytes(a.samples, b.samples));
    EXPECT_TRUE(same_bytes(a.picture_from_samples, b.picture));
    EXPECT_TRUE(same_bytes(a.alpha_from_samples, b.alpha_from_samples));
    EXPECT_TRUE(a.alpha.empty() || same_bytes(a.alpha, b.alpha_from_samples));
    EXPECT_TRUE(same_bytes(a.maps.depth, b.maps.depth));
    EXPECT_TRUE(same_bytes(a.maps.triangle_ids, b.maps.triangle_ids));
    EXPECT_TRUE(same_bytes(a.maps.draw_ids, b.maps.draw_ids));
    EXPECT_TRUE(same_bytes(a.maps.barycentrics, b.maps.barycentrics));
}

// Shows the last bits of all that it is given.
Shader nosy_shader(std::optional<tex_buf_id> texture) {
    return [texture](const Fragment& f) -> Vector3f {
        Vector3f sum = f.position + 3 * f.normal + f.color / 50 + 7 * f.barycentrics;
        sum.head<2>() += f.tex_coords + f.pixel.cast<float>() / 1000;
        sum.z() += static_cast<float>(f.triangle) / 1000;
        if (texture) {
            sum += f.sample(*texture, f.tex_coords) / 50;
        }
        return sum.unaryExpr([](float value) { return std::fmod(std::abs(value) * 1e7F, 255.0F); });
    };
}

void expect_like_plain_loop(const Scene& scene, SamplePattern pattern, int seed = 0) {
    const auto run = [&](Kernel kernel, int threads) {
        LoadedScene loaded(scene, pattern, kernel, threads);
        loaded.target.set_background({10, 20, 31});
        loaded.target.set_culling(seed % 6 < 3 ? static_cast<Culling>(seed % 6) : Culling::None);
        loaded.target.set_depth_clip(seed % 4 != 1);
        if (seed % 4 == 3) {
            loaded.surface.shader = nosy_shader(loaded.surface.texture);
        }
        return result_of(loaded);
    };
    const Result expected = run(Kernel::Scalar, 1);
    int threads = seed;
    for_each_target([&] {
        SCOPED_TRACE(vector_target());
        expect_same(run(Kernel::Vector, 1 + threads++ % 5), expected);
    });
}

class EveryTarget : public testing::TestWithParam<SamplePattern> {};

TEST_P(EveryTarget, EqualsThePlainLoopOnRandomScenesOfOddSizes) {
    const int count = GetParam() == SamplePattern::Grid4x4 ? 7 : 21;
    for (int i = 1; i <= count && !HasFailure(); ++i) {
        const int seed = i + 21 * static_cast<int>(GetParam());
        SCOPED_TRACE(seed);
        expect_like_plain_loop(random_scene(seed), GetParam(), seed);
    }
}

TEST_P(EveryTarget, BlendsAsThePlainLoopDoesAmongOpaqueTriangles) {
    for (const int seed : {4, 5, 6}) {
        const auto run = [&](Kernel kernel) {
            LoadedScene loaded(random_scene(seed), GetParam(), kernel);
            loaded.target.set_background({10, 20, 31});
            const auto draw = [&]() -> rasterizer& {
                loaded.surface.opacity = 0.4F;
                loaded.draw();
                for (const float opacity : {1.0F, 0.7F}) {
                    loaded.surface.opacity = opacity;
                    loaded.target.set_model(
                        Eigen::Affine3f(Eigen::Translation3f(opacity, 0, -opacity)).matrix());
                    loaded.target.draw(loaded.positions, loaded.indices, loaded.surface);
                }
                return loaded.target;
            };
            return std::array{draw().image(), draw().image_with_alpha()};
        };
        const auto expected = run(Kernel::Scalar);
        for_each_target([&] {
            const auto [picture, with_alpha] = run(Kernel::Vector);
            EXPECT_TRUE(same_bytes(picture, expected[0])) << vector_target() << " " << seed;
            EXPECT_TRUE(same_bytes(with_alpha, expected[1])) << vector_target() << " " << seed;
        });
    }
}

TEST_P(EveryTarget, EqualsThePlainLoopOnMeshesAndOnManyDraws) {
    for (Scene scene :
         {bench::sphere(300), bench::sphere(30000), bench::small_draws(), bench::textured_torus(),
          bench::screen_fillers(), bench::large_triangles()}) {
        SCOPED_TRACE(scene.name);
        scene.size = {163, 91};
        scene.models.resize(std::min<std::size_t>(scene.models.size(), 300));
        expect_like_plain_loop(scene, GetParam());
    }
}

TEST_P(EveryTarget, EqualsThePlainLoopWhenEveryLayerIsInFrontOfTheLast) {
    Scene scene = pixel_scene({70, 37});
    cv::RNG random(1);
    for (int layer = 0; layer < 700; ++layer) {
        const float z = static_cast<float>(layer) - 1000;
        const float y = random.uniform(0.0F, 37.0F);
        add_flat_triangle(scene, {{{-9, y, z}, {300, y - 90, z}, {300, y + 90, z}}},
                          random_vector(random, 0, 255));
    }
    expect_like_plain_loop(scene, GetParam());
}

// Clusters are drawn from near to far, and hidden ones are not drawn at all.
TEST_P(EveryTarget, EqualsThePlainLoopOnOpenInsideOutAndDoubledMeshes) {
    for (int seed = 0; seed < 4; ++seed) {
        SCOPED_TRACE(seed);
        cv::RNG random(seed + 1);
        Scene scene = bench::sphere(8000);
        scene.size = {seed == 0 ? 29 : 150, seed == 0 ? 21 : 85};
        scene.triangles.erase(scene.triangles.begin() + 4000, scene.triangles.begin() + 4700);
        const auto vertex_count = static_cast<int>(scene.positions.size());
        // A twin in other colours: in the very same place, wound the other way, or a hair away.
        for (int i = 0; i < vertex_count; ++i) {
            scene.positions.emplace_back(scene.positions[i] * (seed == 2 ? 1.000001F : 1.0F));
            scene.colors.push_back(random_vector(random, 0, 255));
        }
        for (std::size_t i = 0, count = scene.triangles.size(); i < count; ++i) {
            const Eigen::Vector3i twin = scene.triangles[i].array() + vertex_count;
            scene.triangles.push_back(seed == 1 ? twin.reverse().eval() : twin);
            std::swap(scene.triangles.back(),
                      scene.triangles[random.uniform(0, static_cast<int>(i + 1))]);
        }
        if (seed == 3) {
            add_attributes(scene, random);
            scene.texture.create(8, 8, CV_8UC4);
            random.fill(scene.texture, cv::RNG::UNIFORM, 0, 256);
        }
        scene.models.emplace_back(
            Eigen::Affine3f(Eigen::Scaling(seed == 1 ? -0.5F : 1.0F)).matrix());
        expect_like_plain_loop(scene, GetParam());
    }
}

INSTANTIATE_TEST_SUITE_P(Patterns, EveryTarget, testing::ValuesIn(all_patterns));

TEST(Kernel, EqualsThePlainLoopAtTheLargestWidthAndHeight) {
    for (const cv::Size& size : {cv::Size(max_side, 2), cv::Size(3, max_side)}) {
        cv::RNG random(size.width);
        Scene scene = empty_scene(size);
        scene.projection = bench::perspective(60, {1, 1}, 0.1, 100);
        add_soup(scene, random, 30, 40);
        expect_like_plain_loop(scene, SamplePattern::Rotated);
    }
}

TEST(Kernel, EqualsThePlainLoopWhenATileHasMoreTrianglesThanItCanKeep) {
    Scene scene = pixel_scene({20, 17});
    cv::RNG random(5);
    for (int i = 0; i < 30000; ++i) {
        const Vector3f at(random.uniform(0.0F, 20.0F), random.uniform(0.0F, 17.0F), -5);
        const auto corner = [&]() -> Vector3f { return at + random_vector(random, -1.5F, 1.5F); };
        add_flat_triangle(scene, {corner(), corner(), corner()}, random_vector(random, 0, 255));
    }
    for (const SamplePattern pattern : {SamplePattern::Center, SamplePattern::Grid4x4}) {
        expect_like_plain_loop(scene, pattern);
    }
}

TEST(Kernel, DrawsThePlainLoopsLinesOverUnderAndBetweenTriangles) {
    Scene scene = random_scene(2);
    cv::RNG random(2);
    add_soup(scene, random, 200, 1);
    scene.normals.clear();
    scene.shading = Shading::Unlit;
    for (int order = 0; order < 4; ++order) {
        const auto run = [&](Kernel kernel) {
            LoadedScene loaded(scene, SamplePattern::Rotated, kernel, 3);
            rasterizer& r = loaded.target;
            loaded.draw();
            r.set_model(Eigen::Affine3f(Eigen::Translation3f(0.1F, 0, 0.5F)).matrix());
            if (order % 2 == 0) {
                r.draw(loaded.positions, loaded.indices, Primitive::Line);
            } else {
                r.draw(loaded.positions, loaded.indices, r.load_colors(scene.colors),
                       Primitive::Line);
            }
            if (order >= 2) {
                r.draw(loaded.positions, loaded.indices, loaded.surface);
            }
            return read_all(r);
        };
        const Result expected = run(Kernel::Scalar);
        for_each_target([&] { expect_same(run(Kernel::Vector), expected); });
    }
}

// Some positions lie on a grid of quarter pixels, and so on edges.
TEST(Kernel, GivesThePlainLoopsMapsThroughALens) {
    for (int seed = 1; seed <= 8; ++seed) {
        cv::RNG random(seed);
        Scene scene = random_scene(seed);
        if (seed > 6) {
            scene = pixel_scene({20, 20});
            for (int i = 0; i < 200; ++i) {
                const auto corner = [&]() -> Vector3f {
                    return random_vector(random, 0, 20).array().round();
                };
                add_flat_triangle(scene, {corner(), corner(), corner()});
            }
        }
        cv::Mat2f points(60, 70);
        for (cv::Vec2f& point : points) {
            point = cv::Vec2f(cv::Vec2i(random.uniform(0, 4 * scene.size.width - 3),
                                        random.uniform(0, 4 * scene.size.height - 3))) /
                    4;
        }
        const pipeline::SamplePositions lens(points, scene.size);
        const auto run = [&](Kernel kernel) {
            LoadedScene loaded(scene, SamplePattern::Center, kernel, 1 + seed % 3);
            loaded.draw();
            Maps maps;
            loaded.target.read_maps(all_maps, maps, &lens);
            return maps;
        };
        const Maps expected = run(Kernel::Scalar);
        for_each_target([&] {
            const Maps maps = run(Kernel::Vector);
            EXPECT_TRUE(same_bytes(maps.triangle_ids, expected.triangle_ids)) << seed;
            EXPECT_TRUE(same_bytes(maps.depth, expected.depth)) << seed;
        });
    }
}

TEST(Kernel, EveryThreadCountLeavesTheSameBytes) {
    const Scene scene = random_scene(8);
    LoadedScene plain(scene, SamplePattern::Grid2x2, Kernel::Scalar);
    const Result expected = result_of(plain);
    for (const int threads : {0, 1, 2, 3, 8, max_threads}) {
        LoadedScene loaded(scene, SamplePattern::Grid2x2, Kernel::Vector, threads);
        expect_same(result_of(loaded), expected);
    }
}

// Its jobs span several blocks, and it has many more clusters than a worker keeps.
TEST(Kernel, EqualsThePlainLoopOnAWideFrameOfManyDraws) {
    Scene scene = bench::small_draws();
    scene.size = {1500, 140};
    LoadedScene plain(scene, SamplePattern::Grid2x2, Kernel::Scalar);
    const Result expected = result_of(plain);
    for (const int threads : {1, 2}) {
        LoadedScene loaded(scene, SamplePattern::Grid2x2, Kernel::Vector, threads);
        expect_same(result_of(loaded), expected);
    }
}

TEST(Kernel, TwoHalfDrawsEqualOneWhateverIsReadOrSwitchedBetweenThem) {
    const Scene scene = random_scene(13);
    LoadedScene whole(scene, SamplePattern::Grid2x2, Kernel::Scalar);
    const Result expected = result_of(whole);
    const auto middle = scene.triangles.begin() + 630;
    for (int way = 0; way < 8; ++way) {
        LoadedScene halves(scene, SamplePattern::Grid2x2, all_kernels[way % 2]);
        rasterizer& r = halves.target;
        r.draw(halves.positions, r.load_indices({scene.triangles.begin(), middle}), halves.surface);
        if (way >= 4) {
            r.image();
        }
        r.set_kernel(all_kernels[way / 2 % 2]);
        r.draw(halves.positions, r.load_indices({middle, scene.triangles.end()}), halves.surface);
        Result result = read_all(r);
        EXPECT_TRUE(same_bytes(result.maps.draw_ids == 1, expected.maps.triangle_ids >= 630));
        result.maps.draw_ids = expected.maps.draw_ids;
        expect_same(result, expected);
    }
}

TEST(Kernel, DrawsOfDifferentKindsShareAFrame) {
    const Scene scene = random_scene(19);
    const auto run = [&](Kernel kernel) {
        LoadedScene loaded(scene, SamplePattern::Grid2x2, kernel);
        rasterizer& r = loaded.target;
        for (int i = 0; i + 7 <= static_cast<int>(scene.triangles.size()); i += 7) {
            Surface surface = loaded.surface;
            surface.shading = static_cast<Shading>(i % 3);
            surface.color = {static_cast<float>(i % 256), 200, 100};
            surface.colors = i % 2 == 0 ? surface.colors : std::nullopt;
            surface.texture = i % 5 == 0 ? surface.texture : std::nullopt;
            surface.shader = i % 13 == 0 ? nosy_shader(surface.texture) : nullptr;
            r.set_culling(i % 4 == 0 ? static_cast<Culling>(i / 4 % 3) : Culling::None);
            std::vector<Eigen::Vector3i> part(&scene.triangles[i], &scene.triangles[i] + 7);
            part.push_back(scene.triangles[i % 11 == 0 ? 20 : i]);  // Some span the whole buffer.
            r.draw(loaded.positions, r.load_indices(part), surface);
        }
        return read_all(r);
    };
    const Result expected = run(Kernel::Scalar);
    for_each_target([&] { expect_same(run(Kernel::Vector), expected); });
}

#ifdef __SSE2__
// As floats, small integers are denormal, which Intel's processors are very slow with.
TEST(Kernel, ComputesOnNothingThatWasLeftInTheHeap) {
    for_each_target([] {
        // The allocator may give the first block back to the system, and keep the second.
        for (int round = 0; round < 2; ++round) {
            cv::Mat1i litter(2048, 2048);
            cv::RNG(1).fill(litter, cv::RNG::UNIFORM, 1, 1000);
        }
        LoadedScene loaded(bench::course_triangles(), SamplePattern::Grid2x2, Kernel::Vector, 1);
        _MM_SET_EXCEPTION_STATE(0);
        loaded.frame();
        EXPECT_EQ(_MM_GET_EXCEPTION_STATE() & _MM_EXCEPT_DENORM, 0U) << vector_target();
    });
}
#endif

TEST(Kernel, TwoRasterizersWorkAtOnceFromTwoThreads) {
    const auto is_right_every_time = [](int seed) {
        const Scene scene = random_scene(seed);
        const cv::Mat expected = picture_of(scene, SamplePattern::Grid2x2, Kernel::Scalar);
        LoadedScene loaded(scene, SamplePattern::Grid2x2, Kernel::Vector, 2);
        bool right = true;
        for (int frame = 0; frame < 30; ++frame) {
            right = same_bytes(loaded.frame(), expected) && right;
        }
        return right;
    };
    std::future<bool> other = std::async(std::launch::async, is_right_every_time, 4);
    EXPECT_TRUE(is_right_every_time(6));
    EXPECT_TRUE(other.get());
}

TEST(Kernel, DrawsPointsAsThePlainLoopsDo) {
    cv::RNG random(9);
    std::vector<Eigen::Vector3d> points(3000);
    for (Eigen::Vector3d& point : points) {
        point = {random.uniform(-4.0, 4.0), random.uniform(-4.0, 4.0), random.uniform(-1.0, 9.0)};
    }
    points[7] = {1e30, -1e30, 1e-20};
    rst::Scene scene;
    scene.add(make_mesh(points, {}));
    for (const float size : {1.0F, 3.0F, 4.7F, 21.0F}) {
        const CalibratedCamera camera{
            {40, 0, 30, 0, 40, 35, 0, 0, 1}, {61, 70}, {}, Eigen::Matrix4d::Identity(), size == 3};
        scene.settings.point_size = size;
        const auto ids_by = [&](Kernel kernel) {
            scene.settings.kernel = kernel;
            rst::Frame frame;
            rst::Scene(scene).render(camera, rst::Frame::TriangleIds, frame);  // With a new kernel.
            return frame.triangle_ids;
        };
        const cv::Mat plain = ids_by(Kernel::Scalar);
        EXPECT_GT(cv::countNonZero(plain >= 0), 300);
        for_each_target([&] { EXPECT_TRUE(same_bytes(ids_by(Kernel::Vector), plain)) << size; });
    }
}

}  // namespace
}  // namespace rst::test
