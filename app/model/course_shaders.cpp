// Finds the map that each part of a mesh is shaded with.
#include "app/model/course_shaders.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>

namespace rst::app {

using learn::CourseShading;

CourseShaders::CourseShaders(CourseShading shading, Mesh& mesh,
                             const std::function<cv::Mat()>& spare_map, Wrap spare_wrap)
    : parts_(std::make_shared<std::vector<Part>>()) {
    if (mesh.triangles.empty()) {
        throw std::invalid_argument("this --shading needs faces, and the model is a point cloud");
    }
    const bool needs_map = shading != CourseShading::Normal && shading != CourseShading::Phong;
    for (const MeshPart& part : mesh.parts) {
        Part& own = parts_->emplace_back(Part{part.first_triangle, {}, {}, {}});
        if (const Material* from = part.material >= 0 ? &mesh.materials[part.material] : nullptr;
            from && needs_map) {
            own.map = from->texture;
            own.options = {from->wrap_u, from->wrap_v,  from->alpha_cutoff,
                           from->blends, from->nearest, from->mipmaps};
        }
        own.shader.shading = needs_map && own.map.empty() ? CourseShading::Phong : shading;
    }
    if (needs_map && std::all_of(parts_->begin(), parts_->end(),
                                 [](const Part& part) { return part.map.empty(); })) {
        *parts_ = {{0, {shading, {}, {}}, spare_map(), {spare_wrap, spare_wrap, 0}}};
        if (mesh.tex_coords.empty() || parts_->front().map.empty()) {
            throw std::invalid_argument(
                mesh.tex_coords.empty() ? "this --shading needs texture coordinates and a texture, "
                                          "and the model has none: try phong"
                                        : "this --shading needs a texture, and the model has none: "
                                          "give --assets DIR for the cow's, or try phong");
        }
    }
    for (Material& material : mesh.materials) {
        if (shading == CourseShading::Phong || shading == CourseShading::Displacement) {
            material.texture.release();  // Their kd is the surface's own colour.
        }
    }
}

void CourseShaders::load_maps(const LoadTexture& load) {
    std::map<std::tuple<const void*, Wrap, Wrap>, tex_buf_id> loaded;
    for (Part& part : *parts_) {
        if (!part.map.empty()) {
            const auto [place, is_new] =
                loaded.try_emplace({part.map.data, part.options.wrap_u, part.options.wrap_v});
            part.shader.map = place->second = is_new ? load(part.map, part.options) : place->second;
            part.shader.map_size = part.map.size();
        }
    }
}

learn::CourseShader CourseShaders::of_triangle(int triangle) const {
    const auto after = std::partition_point(parts_->begin(), parts_->end(), [&](const Part& part) {
        return part.first_triangle <= static_cast<std::size_t>(triangle);
    });
    learn::CourseShader shader = after[-1].shader;
    shader.scale = scale;
    shader.filter = filter;
    return shader;
}

}  // namespace rst::app
