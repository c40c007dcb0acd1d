// Gives any mesh one of assignment 3's shaders, with a texture or a height map for each material.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "learn/shaders.hpp"
#include "mesh/mesh.hpp"

namespace rst::app {

class CourseShaders {
public:
    CourseShaders() = default;
    // `spare_map` gives the map for a mesh that has no texture of its own, or an empty picture. The
    // mesh loses its textures if the shader takes the surface's plain colour.
    CourseShaders(learn::CourseShading shading, Mesh& mesh,
                  const std::function<cv::Mat()>& spare_map, Wrap spare_wrap);

    using LoadTexture = std::function<tex_buf_id(const cv::Mat&, const TextureOptions&)>;
    void load_maps(const LoadTexture& load);

    explicit operator bool() const { return parts_ != nullptr; }
    learn::CourseShader of_triangle(int triangle) const;
    Eigen::Vector3f operator()(const Fragment& f) const { return of_triangle(f.triangle)(f); }

    float scale = 1;  // These two are as in learn::CourseShader.
    Filter filter = Filter::Nearest;

private:
    struct Part {
        std::size_t first_triangle;
        learn::CourseShader shader;
        cv::Mat map;
        TextureOptions options;
    };
    std::shared_ptr<std::vector<Part>> parts_;
};

}  // namespace rst::app
