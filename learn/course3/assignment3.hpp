// The names that a main.cpp of assignment 3 takes from the starter code, over our library.
//
// The library has a Triangle and a rasterizer of its own, so these live in a namespace apart. The
// header beside this one puts each where the starter has it.
#pragma once

#include <Eigen/Core>
#include <array>
#include <functional>
#include <memory>
#include <opencv2/core.hpp>
#include <optional>
#include <string>
#include <vector>

namespace course3 {

class Texture {
public:
    // A file that cannot be read ends the program, with a message and status 2.
    Texture(const std::string& path);
    // With some student's switch for filtering.
    Texture(const std::string& path, bool /*ignored*/) : Texture(path) {}

    // RGB, 0 to 255. Outside 0..1 they take the nearest texel, and say so once.
    Eigen::Vector3f getColor(float u, float v) const;
    Eigen::Vector3f getColorBilinear(float u, float v) const;

    int width = 0;
    int height = 0;

private:
    // In texels from the top left corner.
    cv::Point2f place_of(float u, float v) const;
    Eigen::Vector3f texel(float column, float row) const;

    cv::Mat pixels_;
};

struct Triangle {
    Triangle();

    std::array<Eigen::Vector4f, 3> v;
    std::array<Eigen::Vector3f, 3> color, normal;
    std::array<Eigen::Vector2f, 3> tex_coords;
    Texture* tex = nullptr;

    Eigen::Vector4f a() const { return v[0]; }
    Eigen::Vector4f b() const { return v[1]; }
    Eigen::Vector4f c() const { return v[2]; }
    void setVertex(int index, const Eigen::Vector4f& vertex) { v.at(index) = vertex; }
    void setNormal(int index, const Eigen::Vector3f& direction) { normal.at(index) = direction; }
    void setTexCoord(int index, const Eigen::Vector2f& uv) { tex_coords.at(index) = uv; }
    void setColor(int index, float r, float g, float b) {
        color.at(index) = Eigen::Vector3f(r, g, b) / 255;
    }
    void setNormals(const std::array<Eigen::Vector3f, 3>& normals) { normal = normals; }
};

struct fragment_shader_payload {
    fragment_shader_payload() = default;
    fragment_shader_payload(const Eigen::Vector3f& rgb, const Eigen::Vector3f& direction,
                            const Eigen::Vector2f& uv, Texture* map) {
        color = rgb;
        normal = direction;
        tex_coords = uv;
        texture = map;
    }

    Eigen::Vector3f view_pos = Eigen::Vector3f::Zero();
    Eigen::Vector3f color = Eigen::Vector3f::Zero();  // 0 to 1.
    Eigen::Vector3f normal = Eigen::Vector3f::Zero();
    Eigen::Vector2f tex_coords = Eigen::Vector2f::Zero();
    Texture* texture = nullptr;
};

struct vertex_shader_payload {
    Eigen::Vector3f position = Eigen::Vector3f::Zero();
};

enum class Buffers { Color = 1, Depth = 2 };

constexpr Buffers operator|(Buffers a, Buffers b) {
    return static_cast<Buffers>(static_cast<int>(a) | static_cast<int>(b));
}

class rasterizer {
public:
    // Further arguments are some student's switch for anti-aliasing, which is always on here.
    template <class... Ignored>
    rasterizer(int width, int height, const Ignored&... /*ignored*/)
        : rasterizer(cv::Size(width, height)) {}
    ~rasterizer();

    void set_model(const Eigen::Matrix4f& model);
    void set_view(const Eigen::Matrix4f& view);
    void set_projection(const Eigen::Matrix4f& projection);
    void set_texture(const Texture& texture) { texture_ = texture; }
    // As in the starter, it is never called.
    void set_vertex_shader(
        const std::function<Eigen::Vector3f(vertex_shader_payload)>& /*shader*/) {}
    void set_fragment_shader(std::function<Eigen::Vector3f(fragment_shader_payload)> shader) {
        shader_ = std::move(shader);
    }

    void clear(Buffers buffers);
    // As in the starter, every triangle gets the cow's colour.
    void draw(const std::vector<Triangle*>& triangles);
    std::vector<Eigen::Vector3f>& frame_buffer();

private:
    explicit rasterizer(cv::Size size);

    struct Library;
    std::unique_ptr<Library> library_;
    std::optional<Texture> texture_;
    std::function<Eigen::Vector3f(fragment_shader_payload)> shader_;
};

}  // namespace course3

namespace objl {

struct Vector2 {
    float X = 0, Y = 0;
};

struct Vector3 {
    float X = 0, Y = 0, Z = 0;
};

struct Vertex {
    Vector3 Position, Normal;
    Vector2 TextureCoordinate;
};

struct Material {
    std::string name;
    Vector3 Kd;
    std::string map_Kd;
};

// Three vertices for each triangle. Larger polygons are cut up first.
struct Mesh {
    std::string MeshName;
    std::vector<Vertex> Vertices;
    std::vector<unsigned> Indices;
    Material MeshMaterial;
};

struct Loader {
    // A file that cannot be read ends the program, with a message and status 2.
    bool LoadFile(const std::string& path);

    std::vector<Mesh> LoadedMeshes;
    std::vector<Vertex> LoadedVertices;
    std::vector<unsigned> LoadedIndices;
    std::vector<Material> LoadedMaterials;
};

}  // namespace objl
