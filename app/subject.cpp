// Loads a mesh into buffers, and gives it the course's shaders if they are asked for.
#include "app/subject.hpp"

#include <algorithm>
#include <stdexcept>

#include "app/loading.hpp"
#include "learn/cow.hpp"
#include "learn/floor.hpp"
#include "scene/mesh_buffers.hpp"

namespace rst::app {
namespace {

using learn::CourseShading;

// A texture or a height map, for a mesh that has coordinates but no texture of its own.
using SpareMap = std::function<cv::Mat(learn::CowMap)>;

// A part's own texture is its map.
std::vector<learn::CourseShader> use_course_shader(CourseShading shading, const Mesh& mesh,
                                                   const SpareMap& spare_map, Wrap spare_wrap,
                                                   BufferStore& store, MeshBuffers& buffers) {
    std::vector<MeshBuffers::Part>& parts = buffers.parts;
    const bool needs_map = shading != CourseShading::Normal && shading != CourseShading::Phong;
    learn::CourseShader plain{needs_map ? CourseShading::Phong : shading, {}, {}};
    if (needs_map && std::none_of(parts.begin(), parts.end(), [](const auto& part) {
            return part.surface.texture.has_value();
        })) {
        const cv::Mat map = spare_map(shading == CourseShading::Texture ? learn::CowMap::Texture
                                                                        : learn::CowMap::Heights);
        if (mesh.tex_coords.empty() || map.empty()) {
            throw std::invalid_argument(
                mesh.tex_coords.empty() ? "this --shading needs texture coordinates and a texture, "
                                          "and the model has none: try phong"
                                        : "this --shading needs a texture, and the model has none: "
                                          "give --assets DIR for the cow's, or try phong");
        }
        plain = {shading, store.load_texture(map, {spare_wrap, spare_wrap, 0}), map.size()};
    }
    std::vector<learn::CourseShader> shaders(parts.size(), plain);
    for (std::size_t i = 0; i < parts.size(); ++i) {
        Surface& surface = parts[i].surface;
        if (needs_map && surface.texture) {
            shaders[i] = {shading, *surface.texture,
                          mesh.materials[parts[i].material].texture.size()};
        }
        if (shading == CourseShading::Phong || shading == CourseShading::Displacement) {
            surface.texture.reset();  // Their kd is the surface's own colour.
        }
        surface.shader = shaders[i];
    }
    return shaders;
}

Subject subject_of(const Mesh& mesh, Shading shading, std::optional<CourseShading> course_shader,
                   const SpareMap& spare_map, Wrap spare_wrap) {
    BufferStore store;
    MeshBuffers buffers = load_by_material(store, mesh, shading);
    Subject subject;
    if (course_shader && mesh.triangles.empty()) {
        throw std::invalid_argument("this --shading needs faces, and the model is a point cloud");
    }
    if (course_shader) {
        subject.shaders =
            use_course_shader(*course_shader, mesh, spare_map, spare_wrap, store, buffers);
    }
    subject.parts = bind_parts(store, buffers);
    subject.bounds = bounding_sphere(mesh.positions, mesh.triangles);
    subject.origin = mesh.origin;
    subject.up = mesh.up;
    return subject;
}

}  // namespace

std::vector<learn::CourseShader> Subject::shaders_in(const Look& look) const {
    std::vector<learn::CourseShader> scaled = shaders;
    for (learn::CourseShader& shader : scaled) {
        shader.scale = look.light_scale;
        shader.filter = look.filter.value_or(Filter::Nearest);
    }
    return scaled;
}

std::vector<pipeline::DrawCall> Subject::parts_in(const Look& look) const {
    std::vector<pipeline::DrawCall> lit = parts;
    const std::vector<learn::CourseShader> scaled = shaders_in(look);
    for (std::size_t i = 0; i < lit.size(); ++i) {
        lit[i].filter = look.filter;
        lit[i].shader = scaled.empty() ? Shader() : Shader(scaled[i]);
    }
    return lit;
}

Subject load_model(const Options& options, const MeshLoader& load) {
    Loading loading;
    Mesh mesh = load(options.model, loading.callbacks, options.assets);
    if (mesh.triangles.empty() &&
        (options.explain || options.anti_aliasing == AntiAliasing::Coverage)) {
        throw std::invalid_argument(
            "--explain and --aa coverage follow triangles, and the model is a point cloud");
    }
    if (options.shows_both_sides) {
        mesh.one_sided.clear();
    }
    const auto cows_map = [&](learn::CowMap which) {
        return learn::load_cow_map(options.assets.empty() ? options.model.parent_path()
                                                          : learn::find_cow(options.assets, {}),
                                   which, loading.callbacks);
    };
    Subject subject =
        subject_of(mesh, options.settings.shading, options.course_shader, cows_map, Wrap::Repeat);
    subject.files = loading.files;
    return subject;
}

Subject load_textured_scene(const Options& options) {
    if (options.scene == course::SceneName::Floor) {
        return subject_of(learn::floor_mesh(), options.settings.shading, options.course_shader, {},
                          Wrap::Repeat);
    }
    if (options.scene != course::SceneName::Cow) {
        return {};
    }
    Loading loading;
    const learn::Cow cow = learn::load_cow(learn::find_cow(options.assets, {}), loading.callbacks);
    const auto own_map = [&](learn::CowMap which) {
        return which == learn::CowMap::Texture ? cow.texture : cow.heights;
    };
    Subject subject =
        subject_of(cow.mesh, options.settings.shading, options.course_shader, own_map, Wrap::Clamp);
    subject.parts[0].color = learn::cow_color;
    subject.files = loading.files;
    return subject;
}

Subject load_triangles(const course::Scene& triangles) {
    BufferStore store;
    Surface surface;
    surface.colors = store.load_colors(triangles.colors);
    Subject subject;
    subject.parts = {store.bind(store.load_positions(triangles.positions),
                                store.load_indices(triangles.indices), surface)};
    subject.bounds = bounding_sphere(triangles.positions, triangles.indices);
    return subject;
}

}  // namespace rst::app
