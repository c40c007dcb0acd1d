// Small steps that many tests share.
#pragma once

#include <gtest/gtest.h>

#include <array>
#include <opencv2/core.hpp>
#include <string>
#include <vector>

#include "bench/scenes.hpp"
#include "rasterizer.hpp"
#include "readback/inspector.hpp"

namespace rst::test {

using bench::LoadedScene;
using bench::Scene;
using Eigen::Vector3d;
using Eigen::Vector3f;

constexpr Buffers both_buffers = Buffers::Color | Buffers::Depth;
constexpr int all_maps = Maps::Depth | Maps::TriangleIds | Maps::DrawIds | Maps::Barycentrics;
inline constexpr std::array all_kernels{Kernel::Scalar, Kernel::Vector};
inline constexpr std::array all_patterns{SamplePattern::Center, SamplePattern::Grid2x2,
                                         SamplePattern::Grid4x4, SamplePattern::Rotated};

// Seen from the origin, with a field of view of 60 degrees.
inline Scene empty_scene(cv::Size size, double z_near = 0.1, double z_far = 100) {
    Scene scene;
    scene.size = size;
    scene.projection = bench::perspective(60, size, z_near, z_far);
    return scene;
}

// x and y are pixels from the top left corner, and z is minus the distance.
inline Scene pixel_scene(cv::Size size) {
    Scene scene;
    scene.size = size;
    scene.projection << 2 / static_cast<float>(size.width), 0, 0, -1,  //
        0, -2 / static_cast<float>(size.height), 0, 1,                 //
        0, 0, 0, 0,                                                    //
        0, 0, 0, 1;
    return scene;
}

inline void add_triangle(Scene& scene, const std::array<Vector3f, 3>& corners,
                         const std::array<Vector3f, 3>& colors) {
    const auto first = static_cast<int>(scene.positions.size());
    scene.positions.insert(scene.positions.end(), corners.begin(), corners.end());
    scene.colors.insert(scene.colors.end(), colors.begin(), colors.end());
    scene.triangles.emplace_back(first, first + 1, first + 2);
}

inline void add_flat_triangle(Scene& scene, const std::array<Vector3f, 3>& corners,
                              const Vector3f& color = {255, 255, 255}) {
    add_triangle(scene, corners, {color, color, color});
}

// The corners go round it, and get the texture's from (0, 0) to (repeats, repeats).
inline void add_quad(Scene& scene, const std::array<Vector3f, 4>& corners, float repeats = 1) {
    const auto first = static_cast<int>(scene.positions.size());
    scene.positions.insert(scene.positions.end(), corners.begin(), corners.end());
    scene.tex_coords.insert(scene.tex_coords.end(),
                            {{0, 0}, {repeats, 0}, {repeats, repeats}, {0, repeats}});
    scene.triangles.emplace_back(first, first + 1, first + 2);
    scene.triangles.emplace_back(first, first + 2, first + 3);
}

inline Vector3f random_vector(cv::RNG& random, float low, float high) {
    return {random.uniform(low, high), random.uniform(low, high), random.uniform(low, high)};
}

// Triangles of every size up to `reach`, round a point in front of the eye. They cut through each
// other, and the large ones pass beside and behind the eye.
inline void add_soup(Scene& scene, cv::RNG& random, int count, float reach,
                     float color_spread = 127) {
    for (int i = 0; i < count; ++i) {
        const Vector3f center = random_vector(random, -2.5F, 2.5F) + Vector3f(0, 0, -5);
        const float size = reach * std::pow(random.uniform(0.1F, 1.0F), 3.0F);
        const Vector3f tint = random_vector(random, color_spread, 255 - color_spread);
        const auto corner = [&]() -> Vector3f {
            return center + random_vector(random, -size, size);
        };
        const auto color = [&]() -> Vector3f {
            return tint + random_vector(random, -color_spread, color_spread);
        };
        const std::array<Vector3f, 3> corners{corner(), corner(), corner()};
        add_triangle(scene, corners, {color(), color(), color()});
    }
}

inline cv::Mat picture_of(const Scene& scene, SamplePattern pattern = SamplePattern::Grid2x2,
                          Kernel kernel = Kernel::Vector) {
    return LoadedScene(scene, pattern, kernel).frame();
}

// 255 where any channel is not zero.
inline cv::Mat lit_pixels(const cv::Mat& picture) {
    cv::Mat black;
    cv::inRange(picture, cv::Scalar::all(0), cv::Scalar::all(0), black);
    return ~black;
}

inline int count_color(const cv::Mat& picture, const cv::Scalar& bgr) {
    cv::Mat matches;
    cv::inRange(picture, bgr, bgr, matches);
    return cv::countNonZero(matches);
}

inline testing::AssertionResult same_bytes(const cv::Mat& a, const cv::Mat& b) {
    if (a.empty() || a.size() != b.size() || a.type() != b.type()) {
        return testing::AssertionFailure() << "the sizes or types differ";
    }
    for (int y = 0; y < a.rows; ++y) {
        for (int x = 0; x < a.cols; ++x) {
            if (!std::equal(a.ptr(y, x), a.ptr(y, x) + a.elemSize(), b.ptr(y, x))) {
                const cv::Rect pixel(x, y, 1, 1);
                return testing::AssertionFailure()
                       << "at " << pixel.tl() << ": " << a(pixel) << " and " << b(pixel);
            }
        }
    }
    return testing::AssertionSuccess();
}

inline Vector3f sample_color(rasterizer& source, int x, int y, int sample) {
    return pipeline::to_rgb(pipeline::to_bgr(source.samples().color(x, y, sample)));
}

// The distance along the view axis; infinite where nothing was drawn.
inline float sample_depth(rasterizer& source, int x, int y, int sample) {
    return pipeline::distance_of(source.samples().inverse_depth(x, y, sample),
                                 Inspector(source).draws().is_perspective());
}

// Every sample's red, green, blue and depth, with a pixel's samples side by side.
inline cv::Mat all_samples(rasterizer& source) {
    const int count = source.layout().pattern.count;
    cv::Mat4f samples(source.layout().height, source.layout().width * count);
    for (int y = 0; y < samples.rows; ++y) {
        for (int i = 0; i < samples.cols; ++i) {
            const Vector3f color = sample_color(source, i / count, y, i % count);
            samples(y, i) = {color[0], color[1], color[2],
                             sample_depth(source, i / count, y, i % count)};
        }
    }
    return samples;
}

}  // namespace rst::test
