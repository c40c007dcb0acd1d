// A rasterizer with those of the course's methods that tell the assignments apart.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "Shader.hpp"
#include "Triangle.hpp"

namespace rst {

enum class Buffers { Color = 1, Depth = 2, Both = 3 };
enum class Primitive { Triangle };

inline Buffers operator|(Buffers, Buffers) {
    return Buffers::Both;
}

using pos_buf_id = std::vector<Vector3f>;
using ind_buf_id = std::vector<Eigen::Vector3i>;
using col_buf_id = std::vector<Vector3f>;

class rasterizer {
public:
    rasterizer(int width, int height) : width_(width), height_(height) {}

    void set_model(const Matrix4f& m) { model_ = m; }
    void set_view(const Matrix4f& m) { view_ = m; }
    void set_projection(const Matrix4f& m) { projection_ = m; }
    void clear(Buffers);
    void resolve();
    void set_samples(int a_side) { samples_a_side_ = a_side; }
    std::vector<Vector3f>& frame_buffer() { return frame_; }

#if ASSIGNMENT == 2
    static pos_buf_id load_positions(const pos_buf_id& positions) {
        return positions;
    }
    static ind_buf_id load_indices(const ind_buf_id& indices) {
        return indices;
    }
    static col_buf_id load_colors(const col_buf_id& colors) {
        return colors;
    }
    void draw(const pos_buf_id& positions, const ind_buf_id& indices, const col_buf_id& colors,
              Primitive) {
        std::vector<Triangle> triangles(indices.size());
        std::vector<Triangle*> list;
        for (const auto& index : indices) {
            list.push_back(&triangles[list.size()]);
            for (int i = 0; i < 3; ++i) {
                const Vector3f &p = positions[index[i]], &c = colors[index[i]];
                list.back()->setVertex(i, {p[0], p[1], p[2], 1});
                list.back()->setColor(i, c[0], c[1], c[2]);
            }
        }
        draw(list);
    }
#elif ASSIGNMENT == 3
    void set_texture(const Texture& texture) {
        texture_ = std::make_shared<Texture>(texture);
    }
    void set_fragment_shader(std::function<Vector3f(fragment_shader_payload)> shader) {
        shader_ = std::move(shader);
    }
#endif
    void draw(std::vector<Triangle*>& triangles);

private:
    struct Sample {
        float depth;
        std::array<float, 3> color;
    };

    void rasterize_triangle(const Triangle& t, const std::array<Vector3f, 3>& view_pos);
    void draw_pixel(int x, int y, const Triangle& t, const std::array<Vector3f, 3>& view_pos);

    int width_, height_;
    int samples_a_side_ = ASSIGNMENT == 3 || slip("aliased") || slip("corner-samples") ? 1
                          : slip("nine-samples")                                       ? 3
                                                                                       : 2;
    Matrix4f model_, view_, projection_;
    std::function<Vector3f(fragment_shader_payload)> shader_;
    std::map<int, std::vector<Sample>> samples_;  // Of the pixels that were drawn.
    std::vector<Vector3f> frame_;
    std::shared_ptr<Texture> texture_;
};

}  // namespace rst
