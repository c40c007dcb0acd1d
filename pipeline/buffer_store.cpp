// The checks on loaded data and on the handles of a draw.
#include "pipeline/buffer_store.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <string>
#include <utility>

#include "pipeline/color.hpp"

namespace rst::pipeline {
namespace {

// Far above any real coordinate, and low enough that interpolation cannot overflow.
constexpr float max_tex_coord = 1e12F;

template <class Buffer>
const Buffer& find(const std::map<int, Buffer>& buffers, int id, const char* kind) {
    const auto found = buffers.find(id);
    if (found == buffers.end()) {
        throw std::invalid_argument(std::string("bad handle: this rasterizer has loaded no ") +
                                    kind + " with the id " + std::to_string(id));
    }
    return found->second;
}

template <class Value>
const Value* find_attribute(const std::map<int, std::vector<Value>>& buffers, int id,
                            const char* kind, std::size_t vertex_count) {
    const std::vector<Value>& values = find(buffers, id, kind);
    if (values.size() != vertex_count) {
        throw std::invalid_argument("there are " + std::to_string(values.size()) + " " + kind +
                                    " for " + std::to_string(vertex_count) +
                                    " positions; give one for each");
    }
    return values.data();
}

void check_count(std::size_t count) {
    if (count >= static_cast<std::size_t>(std::numeric_limits<int>::max())) {
        throw std::invalid_argument("a buffer must hold fewer than 2^31 - 1 elements");
    }
}

// One count serves all rasterizers, so that a handle given to the wrong one is found out. It starts
// again after 2^31 loads.
int next_id() {
    static std::atomic<unsigned> count{0};
    return static_cast<int>(count++ % std::numeric_limits<int>::max()) + 1;
}

template <class Buffer>
int add(std::map<int, Buffer>& buffers, Buffer buffer) {
    int id = next_id();
    while (buffers.count(id) != 0) {
        id = next_id();
    }
    buffers.emplace(id, std::move(buffer));
    return id;
}

}  // namespace

pos_buf_id BufferStore::add_positions(std::vector<Eigen::Vector3f> positions) {
    check_count(positions.size());
    return {add(positions_, std::move(positions))};
}

ind_buf_id BufferStore::add_indices(std::vector<Eigen::Vector3i> triangles) {
    check_count(triangles.size());
    IndexBuffer buffer{std::move(triangles)};
    if (!buffer.triangles.empty()) {
        buffer.lowest = buffer.highest = buffer.triangles[0][0];
    }
    for (const Eigen::Vector3i& triangle : buffer.triangles) {
        buffer.lowest = std::min(buffer.lowest, triangle.minCoeff());
        buffer.highest = std::max(buffer.highest, triangle.maxCoeff());
    }
    return {add(indices_, std::move(buffer))};
}

col_buf_id BufferStore::add_colors(std::vector<Eigen::Vector3f> colors) {
    for (Eigen::Vector3f& color : colors) {
        color = checked_rgb(color) / 255;
    }
    return {add(colors_, std::move(colors))};
}

nor_buf_id BufferStore::add_normals(std::vector<Eigen::Vector3f> normals) {
    for (Eigen::Vector3f& normal : normals) {
        if (!normal.allFinite()) {
            throw std::invalid_argument("a normal is not finite");
        }
        const Eigen::Vector3d n = normal.cast<double>();
        const double length = std::sqrt(n.x() * n.x() + n.y() * n.y() + n.z() * n.z());
        if (length > 0) {
            normal = (n / length).cast<float>();
        }
    }
    return {add(normals_, std::move(normals))};
}

uv_buf_id BufferStore::add_tex_coords(std::vector<Eigen::Vector2f> tex_coords) {
    for (Eigen::Vector2f& uv : tex_coords) {
        if (!uv.allFinite()) {
            throw std::invalid_argument("a texture coordinate is not finite");
        }
        uv = uv.cwiseMax(-max_tex_coord).cwiseMin(max_tex_coord);
    }
    return {add(tex_coords_, std::move(tex_coords))};
}

tex_buf_id BufferStore::add_texture(const cv::Mat& picture, const TextureOptions& options) {
    return {add(textures_, make_texture(picture, options))};
}

DrawCall BufferStore::bind(pos_buf_id positions, ind_buf_id indices, const Surface& surface) const {
    const std::vector<Eigen::Vector3f>& vertices = find(positions_, positions.pos_id, "positions");
    const IndexBuffer& faces = find(indices_, indices.ind_id, "indices");
    const std::size_t count = vertices.size();
    if (faces.lowest < 0 || faces.highest >= static_cast<int>(count)) {
        throw std::invalid_argument(
            "the index " + std::to_string(faces.lowest < 0 ? faces.lowest : faces.highest) +
            " is out of range: there are " + std::to_string(count) + " positions, counted from 0");
    }
    if (surface.shading != Shading::Unlit && !surface.normals) {
        throw std::invalid_argument("this shading needs normals: set Surface::normals");
    }
    if (surface.texture && !surface.tex_coords) {
        throw std::invalid_argument("a texture needs coordinates: set Surface::tex_coords");
    }

    DrawCall draw;
    draw.indices = faces.triangles.data();
    draw.triangle_count = static_cast<int>(faces.triangles.size());
    draw.first_vertex = faces.lowest;
    draw.vertex_count = faces.highest - faces.lowest + 1;
    draw.positions = vertices.data();
    draw.color = checked_rgb(surface.color);
    draw.shading = surface.shading;
    if (surface.colors) {
        draw.colors = find_attribute(colors_, surface.colors->col_id, "colours", count);
    }
    if (surface.normals) {
        draw.normals = find_attribute(normals_, surface.normals->nor_id, "normals", count);
    }
    if (surface.tex_coords) {
        draw.tex_coords =
            find_attribute(tex_coords_, surface.tex_coords->uv_id, "texture coordinates", count);
    }
    if (surface.texture) {
        draw.texture = &find(textures_, surface.texture->tex_id, "texture");
    }
    return draw;
}

}  // namespace rst::pipeline
