// The benchmark's scenes, and the pieces that tests build others from. All are seeded.
#pragma once

#include <functional>
#include <vector>

#include "bench/scene.hpp"

namespace rst::bench {

// OpenGL's matrices.
Eigen::Matrix4f perspective(double fov_degrees, cv::Size size, double z_near, double z_far);
Eigen::Matrix4f orthographic(double half_height, cv::Size size, double z_near, double z_far);
Eigen::Matrix4f look_at(const Eigen::Vector3d& eye, const Eigen::Vector3d& target);

// Smooth colours with detail at every scale, which repeat without a seam.
cv::Mat wavy_texture(cv::Size size);

Scene course_triangles();
// Throws if the build found no bunny.obj.
std::string bunny_path();
Scene bunny(Shading shading = Shading::Unlit);
Scene sphere(int triangle_count);
Scene large_triangles();
Scene slivers();
Scene small_triangles();
Scene screen_fillers();
Scene small_draws();
Scene textured_torus();
// A block of 512 balls in one mesh of 1.2 million triangles, from so near that few of them show.
Scene mostly_hidden();

// In the order of the table. Each is made on request, as some are large.
std::vector<std::function<Scene()>> benchmark_scenes();
// Those below the table's mean. The first is the course's, which the program draws with the plain
// loop.
std::vector<std::function<Scene()>> further_scenes();

}  // namespace rst::bench
