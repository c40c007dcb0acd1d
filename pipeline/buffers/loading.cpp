// The rasterizer's calls that load, update and unload. They check the data, so no later stage has
// to.
#include <algorithm>
#include <cmath>
#include <limits>

#include "pipeline/buffers/buffer_store.hpp"
#include "pipeline/outputs/color.hpp"
#include "rasterizer.hpp"

namespace rst {
namespace {

using namespace pipeline;

// Far above any real coordinate, and low enough that interpolation cannot overflow.
constexpr float max_tex_coord = 1e12F;

void check_count(std::size_t count) {
    if (count >= static_cast<std::size_t>(std::numeric_limits<int>::max())) {
        throw std::invalid_argument("a buffer must hold fewer than 2^31 - 1 elements");
    }
}

template <class Value>
auto vertex_buffer(const std::vector<Value>& values) {
    check_count(values.size());
    return std::make_shared<VertexBuffer<Value>>(values);
}

auto index_buffer(std::vector<Eigen::Vector3i> triangles, std::vector<bool> reversed = {}) {
    check_count(triangles.size());
    int lowest = triangles.empty() ? 0 : triangles[0][0];
    int highest = triangles.empty() ? -1 : lowest;
    for (const Eigen::Vector3i& triangle : triangles) {
        lowest = std::min(lowest, triangle.minCoeff());
        highest = std::max(highest, triangle.maxCoeff());
    }
    for (std::size_t i = 0; i < reversed.size(); ++i) {
        if (reversed[i]) {
            std::swap(triangles[i][1], triangles[i][2]);
        }
    }
    auto buffer = std::make_shared<IndexBuffer>();
    buffer->triangles = std::move(triangles);
    buffer->reversed = std::move(reversed);
    buffer->lowest = lowest;
    buffer->highest = highest;
    return buffer;
}

auto color_buffer(std::vector<Eigen::Vector3f> colors) {
    for (Eigen::Vector3f& color : colors) {
        color = checked_rgb(color) / 255;
    }
    return vertex_buffer(colors);
}

auto normal_buffer(std::vector<Eigen::Vector3f> normals) {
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
    return vertex_buffer(normals);
}

auto tex_coord_buffer(std::vector<Eigen::Vector2f> tex_coords) {
    for (Eigen::Vector2f& uv : tex_coords) {
        if (!uv.allFinite()) {
            throw std::invalid_argument("a texture coordinate is not finite");
        }
        uv = uv.cwiseMax(-max_tex_coord).cwiseMin(max_tex_coord);
    }
    return vertex_buffer(tex_coords);
}

}  // namespace

// NOLINTNEXTLINE(performance-unnecessary-value-param): the signature is released.
pos_buf_id rasterizer::load_positions(std::vector<Eigen::Vector3f> positions) {
    return {buffers_->positions.add(vertex_buffer(positions))};
}
void rasterizer::update(pos_buf_id handle, const std::vector<Eigen::Vector3f>& positions) {
    buffers_->positions.replace(handle.pos_id, vertex_buffer(positions));
    buffers_->forget_geometry_of(handle.pos_id);
}
void rasterizer::unload(pos_buf_id handle) {
    buffers_->positions.remove(handle.pos_id);
    buffers_->forget_geometry_of(handle.pos_id);
}

ind_buf_id rasterizer::load_indices(std::vector<Eigen::Vector3i> indices,
                                    std::vector<bool> reversed, std::vector<bool> one_sided) {
    if (reversed.size() != indices.size() ||
        (!one_sided.empty() && one_sided.size() != indices.size())) {
        throw std::invalid_argument(
            "`reversed` and `one_sided` must have one flag for each triangle");
    }
    const auto buffer = index_buffer(std::move(indices), std::move(reversed));
    const auto count =
        static_cast<std::size_t>(std::count(one_sided.begin(), one_sided.end(), true));
    buffer->has_one_sided = count > 0;
    if (count > 0 && count < one_sided.size()) {
        buffer->one_sided = std::move(one_sided);
    }
    return {buffers_->indices.add(buffer)};
}
ind_buf_id rasterizer::load_indices(std::vector<Eigen::Vector3i> indices) {
    return {buffers_->indices.add(index_buffer(std::move(indices)))};
}
void rasterizer::update(ind_buf_id handle, std::vector<Eigen::Vector3i> indices) {
    buffers_->indices.replace(handle.ind_id, index_buffer(std::move(indices)));
    buffers_->forget_geometry_of(handle.ind_id);
}
void rasterizer::unload(ind_buf_id handle) {
    buffers_->indices.remove(handle.ind_id);
    buffers_->forget_geometry_of(handle.ind_id);
}

col_buf_id rasterizer::load_colors(std::vector<Eigen::Vector3f> colors) {
    return {buffers_->colors.add(color_buffer(std::move(colors)))};
}
void rasterizer::update(col_buf_id handle, std::vector<Eigen::Vector3f> colors) {
    buffers_->colors.replace(handle.col_id, color_buffer(std::move(colors)));
}
void rasterizer::unload(col_buf_id handle) {
    buffers_->colors.remove(handle.col_id);
}

nor_buf_id rasterizer::load_normals(std::vector<Eigen::Vector3f> normals) {
    return {buffers_->normals.add(normal_buffer(std::move(normals)))};
}
void rasterizer::update(nor_buf_id handle, std::vector<Eigen::Vector3f> normals) {
    buffers_->normals.replace(handle.nor_id, normal_buffer(std::move(normals)));
}
void rasterizer::unload(nor_buf_id handle) {
    buffers_->normals.remove(handle.nor_id);
}

uv_buf_id rasterizer::load_tex_coords(std::vector<Eigen::Vector2f> tex_coords) {
    return {buffers_->tex_coords.add(tex_coord_buffer(std::move(tex_coords)))};
}
void rasterizer::update(uv_buf_id handle, std::vector<Eigen::Vector2f> tex_coords) {
    buffers_->tex_coords.replace(handle.uv_id, tex_coord_buffer(std::move(tex_coords)));
}
void rasterizer::unload(uv_buf_id handle) {
    buffers_->tex_coords.remove(handle.uv_id);
}

tex_buf_id rasterizer::load_texture(const cv::Mat& picture, const TextureOptions& options) {
    return {buffers_->textures().add(std::make_shared<Texture>(make_texture(picture, options)))};
}
void rasterizer::update(tex_buf_id handle, const cv::Mat& picture,
                        const std::optional<TextureOptions>& options) {
    TextureSet& textures = buffers_->textures();
    const TextureOptions chosen = options.value_or(textures.at(handle.tex_id)->options);
    textures.replace(handle.tex_id, std::make_shared<Texture>(make_texture(picture, chosen)));
}
void rasterizer::unload(tex_buf_id handle) {
    buffers_->textures().remove(handle.tex_id);
}

void rasterizer::share_buffers_of(const rasterizer& other) {
    *buffers_ = *other.buffers_;
}

}  // namespace rst
