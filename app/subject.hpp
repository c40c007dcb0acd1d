// What the program draws: a model, the cow, the floor, or the triangles of main.cpp.
#pragma once

#include <Eigen/Core>
#include <vector>

#include "app/options.hpp"
#include "app/output_files.hpp"
#include "learn/shaders.hpp"
#include "pipeline/draw_call.hpp"
#include "scene/framing.hpp"
#include "scene/load_mesh.hpp"

namespace rst::app {

struct Look {
    // The course's lights stand where they suit the cow. This scale of eye space takes them along.
    float light_scale = 1;
    std::optional<Filter> filter;  // In place of each texture's own.
};

struct Subject {
    std::vector<pipeline::DrawCall> parts;
    std::vector<learn::CourseShader> shaders;  // One for each part, or none.
    Sphere bounds;
    Eigen::Vector3d origin = Eigen::Vector3d::Zero();  // See Mesh::origin.
    Eigen::Vector3d up = Eigen::Vector3d::UnitY();
    InputFiles files;

    std::vector<learn::CourseShader> shaders_in(const Look& look) const;
    std::vector<pipeline::DrawCall> parts_in(const Look& look) const;
};

// Takes the arguments of rst::load_mesh.
using MeshLoader = std::function<Mesh(const std::filesystem::path&, const LoadCallbacks&,
                                      const std::filesystem::path&)>;

Subject load_model(const Options& options, const MeshLoader& load);
// The cow or the floor. For the other scenes, it has no parts.
Subject load_textured_scene(const Options& options);
Subject load_triangles(const course::Scene& triangles);

}  // namespace rst::app
