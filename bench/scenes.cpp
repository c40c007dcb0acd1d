// Makes the scenes from formulas and seeded random numbers.
#include "bench/scenes.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <string>
#include <utility>

#include "base/transforms.hpp"
#include "io/load_mesh.hpp"
#include "learn/course_scene.hpp"
#include "mesh/bounds.hpp"

namespace rst::bench {
namespace {

using Eigen::Vector2d;
using Eigen::Vector3d;
using Eigen::Vector3f;

constexpr double full_turn = radians(360);
constexpr double fov = 45;

Scene empty_scene(std::string name) {
    Scene scene;
    scene.name = std::move(name);
    scene.projection = perspective(fov, scene.size, 1, 50);
    return scene;
}

Vector3d random_vector(cv::RNG& random, double low, double high) {
    return {random.uniform(low, high), random.uniform(low, high), random.uniform(low, high)};
}

Vector2d random_pixel(cv::RNG& random, cv::Size size) {
    return {random.uniform(0.0, 1.0) * size.width, random.uniform(0.0, 1.0) * size.height};
}

Vector2d direction(double angle) {
    return {std::cos(angle), std::sin(angle)};
}

// The point at this distance that lands this many pixels from the bottom left corner.
Vector3d unproject(const Vector2d& pixel, double distance, cv::Size size) {
    const double per_pixel = 2 * std::tan(radians(fov / 2)) * distance / size.height;
    return {(pixel.x() - size.width / 2.0) * per_pixel, (pixel.y() - size.height / 2.0) * per_pixel,
            -distance};
}

// Adds a triangle with its own vertices, at a random distance and slope. Its corners' colours lie
// within `color_spread` of a random one.
void add_triangle(Scene& scene, cv::RNG& random, const std::array<Vector2d, 3>& pixels,
                  double depth_spread, double color_spread) {
    const auto first = static_cast<int>(scene.positions.size());
    const double distance = random.uniform(4.0, 12.0);
    const Vector3d color = random_vector(random, color_spread, 255 - color_spread);
    for (const Vector2d& pixel : pixels) {
        const double own_distance = distance + random.uniform(-depth_spread, depth_spread);
        scene.positions.emplace_back(unproject(pixel, own_distance, scene.size).cast<float>());
        scene.colors.emplace_back(
            (color + random_vector(random, -color_spread, color_spread)).cast<float>());
    }
    scene.triangles.emplace_back(first, first + 1, first + 2);
}

std::array<Vector2d, 3> corners_around(cv::RNG& random, const Vector2d& center, double radius) {
    const double start = random.uniform(0.0, full_turn);
    const auto corner = [&](int i) -> Vector2d {
        return center + radius * direction(start + i * full_turn / 3 + random.uniform(-0.5, 0.5));
    };
    return {corner(0), corner(1), corner(2)};
}

// Calls add_vertex(u, v) over the unit square, and joins the vertices into a sheet.
template <class AddVertex>
void add_sheet(Scene& scene, int columns, int rows, const AddVertex& add_vertex) {
    scene.positions.reserve(static_cast<std::size_t>(columns + 1) * (rows + 1));
    scene.triangles.reserve(std::size_t{2} * columns * rows);
    for (int y = 0; y <= rows; ++y) {
        for (int x = 0; x <= columns; ++x) {
            add_vertex(static_cast<double>(x) / columns, static_cast<double>(y) / rows);
            if (x < columns && y < rows) {
                const int here = y * (columns + 1) + x;
                const int above = here + columns + 1;
                scene.triangles.emplace_back(here, here + 1, above + 1);
                scene.triangles.emplace_back(here, above + 1, above);
            }
        }
    }
}

Vector3d on_sphere(double u, double latitude) {
    return {std::sin(full_turn * u) * std::cos(latitude), std::sin(latitude),
            std::cos(full_turn * u) * std::cos(latitude)};
}

Vector3f color_of_direction(const Vector3f& unit) {
    return (unit.array() * 100 + 140).matrix();
}

void add_sphere(Scene& scene, int rows) {
    scene.colors.reserve(static_cast<std::size_t>(2 * rows + 1) * (rows + 1));
    add_sheet(scene, 2 * rows, rows, [&](double u, double v) {
        scene.positions.emplace_back(on_sphere(u, (v - 0.5) * full_turn / 2).cast<float>());
        scene.colors.push_back(color_of_direction(scene.positions.back()));
    });
}

// Hills that run to the horizon, where their triangles are thin.
Scene terrain() {
    Scene scene = empty_scene("terrain, 500,000");
    add_sheet(scene, 500, 500, [&](double u, double v) {
        const double x = 20 * u - 10;
        const double z = -20 * v;
        const double height = 0.5 * std::sin(0.9 * x) * std::cos(0.7 * z) +
                              0.2 * std::sin(2.3 * x + 1.9 * z) +
                              0.06 * std::sin(7 * x) * std::sin(6.3 * z);
        scene.positions.emplace_back(Vector3d(x, height, z).cast<float>());
        scene.colors.emplace_back(Vector3d(120 + 90 * height, 140 + 50 * height, 90).cast<float>());
    });
    scene.view = look_at({0, 2.2, 1}, {0, 0, -6});
    return scene;
}

}  // namespace

Eigen::Matrix4f perspective(double fov_degrees, cv::Size size, double z_near, double z_far) {
    const double scale = 1 / std::tan(radians(fov_degrees) / 2);
    Eigen::Matrix4d matrix = scaling({scale / size.aspectRatio(), scale, 0});
    matrix.bottomRightCorner<2, 2>() << (z_near + z_far) / (z_near - z_far),
        2 * z_near * z_far / (z_near - z_far), -1, 0;
    return matrix.cast<float>();
}

Eigen::Matrix4f orthographic(double half_height, cv::Size size, double z_near, double z_far) {
    return (scaling(
                {1 / (half_height * size.aspectRatio()), 1 / half_height, 2 / (z_near - z_far)}) *
            translation({0, 0, (z_near + z_far) / 2}))
        .cast<float>();
}

Eigen::Matrix4f look_at(const Vector3d& eye, const Vector3d& target) {
    return (look_along(target - eye, Vector3d::UnitY()) * translation(-eye)).cast<float>();
}

cv::Mat wavy_texture(cv::Size size) {
    cv::Mat4b texture(size);
    texture.forEach([&](cv::Vec4b& texel, const int* at) {
        const double u = full_turn * (at[1] + 0.5) / size.width;
        const double v = full_turn * (at[0] + 0.5) / size.height;
        const double grain = 10 * std::sin(37 * u) * std::sin(29 * v);
        const auto byte = [&](double wave) {
            return cv::saturate_cast<uchar>(140 + 70 * wave + grain);
        };
        texel = {byte(std::sin(3 * u + v)), byte(std::cos(2 * v - u)),
                 byte(std::sin(5 * v) * std::cos(4 * u)), 255};
    });
    return texture;
}

Scene course_triangles() {
    Scene scene = empty_scene("course, 700x700");
    const course::Scene source = course::scene(course::SceneName::TwoTriangles);
    scene.size = {course::frame_size, course::frame_size};
    scene.positions = source.positions;
    scene.triangles = source.indices;
    scene.colors = source.colors;
    scene.view = look_at({0, 0, course::eye_distance}, {0, 0, 0});
    scene.projection = perspective(course::fov_degrees, scene.size, course::z_near, course::z_far);
    return scene;
}

std::string bunny_path() {
    return RST_BUNNY;
}

Scene bunny(Shading shading) {
    Scene scene = empty_scene("bunny");
    const Mesh mesh = load_mesh(bunny_path());
    scene.positions = mesh.positions;
    scene.triangles = mesh.triangles;
    scene.shading = shading;
    if (shading == Shading::Unlit) {
        for (const Vector3f& position : mesh.positions) {
            scene.colors.push_back(color_of_direction(position.cwiseMin(1.0F).cwiseMax(-1.0F)));
        }
    } else {
        scene.normals = mesh.normals;
    }
    const Sphere whole = bounding_sphere(mesh);
    scene.view = look_at(whole.center + Vector3d(0.4, 0.3, 2.3) * whole.radius, whole.center);
    return scene;
}

Scene sphere(int triangle_count) {
    Scene scene = empty_scene("sphere, " + cv::format("%gM", triangle_count / 1e6));
    add_sphere(scene, static_cast<int>(std::lround(std::sqrt(triangle_count / 4.0))));
    scene.view = look_at({0.8, 0.9, 2.5}, {0, 0, 0});
    return scene;
}

Scene large_triangles() {
    Scene scene = empty_scene("200 large");
    cv::RNG random(1);
    for (int i = 0; i < 200; ++i) {
        const auto corner = [&] { return random_pixel(random, scene.size); };
        add_triangle(scene, random, {corner(), corner(), corner()}, 2, 60);
    }
    return scene;
}

Scene slivers() {
    Scene scene = empty_scene("5,000 slivers");
    cv::RNG random(2);
    for (int i = 0; i < 5000; ++i) {
        const Vector2d center = random_pixel(random, scene.size);
        const Vector2d along = direction(random.uniform(0.0, full_turn));
        const Vector2d half = along * random.uniform(100.0, 400.0);
        const Vector2d across = Vector2d(-along.y(), along.x()) * random.uniform(0.5, 2.0);
        add_triangle(scene, random, {center - half, center + half, center + half + across}, 1, 2);
    }
    scene.is_nearly_all_edges = true;
    return scene;
}

Scene small_triangles() {
    Scene scene = empty_scene("100,000 small");
    cv::RNG random(3);
    for (int i = 0; i < 100000; ++i) {
        const Vector2d center = random_pixel(random, scene.size);
        add_triangle(scene, random, corners_around(random, center, random.uniform(2.0, 8.0)), 0.02,
                     6);
    }
    scene.is_nearly_all_edges = true;
    return scene;
}

Scene screen_fillers() {
    Scene scene = empty_scene("4 that fill it");
    cv::RNG random(4);
    for (int i = 0; i < 4; ++i) {
        add_triangle(scene, random, corners_around(random, {960, 540}, 4500), 2.5, 100);
    }
    return scene;
}

Scene small_draws() {
    Scene scene = empty_scene("2,000 draws");
    add_sphere(scene, 3);
    for (Vector3f& color : scene.colors) {
        color = 0.25F * color + Vector3f(120, 100, 60);
    }
    cv::RNG random(5);
    scene.models.clear();
    for (int i = 0; i < 2000; ++i) {
        const Vector2d pixel = random_pixel(random, scene.size);
        const Vector3d place = unproject(pixel, random.uniform(6.0, 12.0), scene.size);
        const Vector3d axis = random_vector(random, -1, 1);
        const Eigen::Matrix4d turn = rotation(axis, random.uniform(0.0, 360.0));
        scene.models.emplace_back(
            (translation(place) * turn * scaling(random_vector(random, 0.06, 0.12))).cast<float>());
    }
    scene.is_nearly_all_edges = true;
    return scene;
}

Scene textured_torus() {
    Scene scene = empty_scene("lit, textured");
    add_sheet(scene, 200, 100, [&](double u, double v) {
        const Vector3d normal = on_sphere(u, v * full_turn);
        scene.positions.emplace_back((on_sphere(u, 0) + 0.5 * normal).cast<float>());
        scene.normals.emplace_back(normal.cast<float>());
        scene.tex_coords.emplace_back(static_cast<float>(6 * u), static_cast<float>(2 * v));
    });
    scene.texture = wavy_texture({1024, 1024});
    scene.shading = Shading::Lit;
    scene.view = look_at({0.3, 1.9, 2.7}, {0, -0.25, 0});
    return scene;
}

Scene mostly_hidden() {
    Scene ball;
    add_sphere(ball, 24);
    Scene scene = empty_scene("hidden, 1.2M");
    for (int i = 0; i < 512; ++i) {
        const Vector3f center =
            Eigen::Vector3i(i % 8, i / 8 % 8, i / 64).cast<float>().array() - 3.5F;
        const auto first = static_cast<int>(scene.positions.size());
        for (const Vector3f& point : ball.positions) {
            scene.positions.emplace_back(center + 0.55F * point);
        }
        for (const Eigen::Vector3i& triangle : ball.triangles) {
            scene.triangles.emplace_back(triangle.array() + first);
        }
        scene.colors.insert(scene.colors.end(), ball.colors.begin(), ball.colors.end());
    }
    scene.view = look_at({1, 1.5, 8}, {0, 0, 0});
    return scene;
}

std::vector<std::function<Scene()>> further_scenes() {
    const auto lit = [] {
        Scene scene = bunny(Shading::Lit);
        scene.name = "bunny, lit";
        return scene;
    };
    const auto shuffled = [] {
        Scene scene = bunny();
        scene.name = "bunny, shuffled";
        std::shuffle(scene.triangles.begin(), scene.triangles.end(), std::mt19937(6));
        return scene;
    };
    const auto own_shader = [] {
        Scene scene = bunny(Shading::Lit);
        scene.name = "bunny, user's shader";
        scene.has_own_shader = true;
        return scene;
    };
    const auto dense = [] {
        Scene scene = sphere(1000000);
        scene.name = "sphere, 1M, 640x480";
        scene.size = {640, 480};
        scene.projection = perspective(fov, scene.size, 1, 50);
        return scene;
    };
    return {course_triangles, lit, shuffled, own_shader, dense, terrain};
}

std::vector<std::function<Scene()>> benchmark_scenes() {
    return {[] { return bunny(); },
            [] { return sphere(1000000); },
            large_triangles,
            slivers,
            small_triangles,
            screen_fillers,
            small_draws,
            textured_torus};
}

}  // namespace rst::bench
