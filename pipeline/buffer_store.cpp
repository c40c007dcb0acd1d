// Loading checks the data, and binding checks that it fits together, so that no later stage has to.
#include "pipeline/buffer_store.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>

#include "pipeline/draw_call.hpp"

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

template <class Value, class Convert>
auto vertex_buffer(const std::vector<Value>& values, const Convert& convert) {
    check_count(values.size());
    return std::make_shared<VertexBuffer<Value>>(values, convert);
}

auto position_buffer(const std::vector<Eigen::Vector3f>& positions) {
    return vertex_buffer(positions, [](const Eigen::Vector3f& position) { return position; });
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

auto color_buffer(const std::vector<Eigen::Vector3f>& colors) {
    return vertex_buffer(colors, [](const Eigen::Vector3f& color) -> Eigen::Vector3f {
        return checked_rgb(color) / 255;
    });
}

auto normal_buffer(const std::vector<Eigen::Vector3f>& normals) {
    return vertex_buffer(normals, [](const Eigen::Vector3f& normal) -> Eigen::Vector3f {
        const Eigen::Vector3d n = normal.cast<double>();
        const double length = std::sqrt(n.x() * n.x() + n.y() * n.y() + n.z() * n.z());
        if (!std::isfinite(length)) {
            throw std::invalid_argument("a normal is not finite");
        }
        return length > 0 ? (n / length).cast<float>() : normal;
    });
}

auto tex_coord_buffer(const std::vector<Eigen::Vector2f>& tex_coords) {
    return vertex_buffer(tex_coords, [](const Eigen::Vector2f& uv) -> Eigen::Vector2f {
        if (!uv.allFinite()) {
            throw std::invalid_argument("a texture coordinate is not finite");
        }
        return uv.cwiseMax(-max_tex_coord).cwiseMin(max_tex_coord);
    });
}

template <class Buffer, class Handle>
std::shared_ptr<const Buffer> attribute(const BufferTable<Buffer>& table,
                                        const std::optional<Handle>& handle,
                                        std::size_t vertex_count) {
    if (!handle) {
        return nullptr;
    }
    const auto [id] = *handle;
    const std::shared_ptr<const Buffer>& values = table.at(id);
    if (values->size() != vertex_count) {
        throw std::invalid_argument("there are " + std::to_string(values->size()) + " " +
                                    table.kind() + " for " + std::to_string(vertex_count) +
                                    " positions; give one for each");
    }
    return values;
}

}  // namespace

// It starts again after 2^31 loads.
int pipeline::next_buffer_id() {
    static std::atomic<unsigned> count{0};
    return static_cast<int>(count++ % std::numeric_limits<int>::max()) + 1;
}

pos_buf_id BufferStore::load_positions(const std::vector<Eigen::Vector3f>& positions) {
    return {positions_.add(position_buffer(positions))};
}
void BufferStore::update(pos_buf_id handle, const std::vector<Eigen::Vector3f>& positions) {
    positions_.replace(handle.pos_id, position_buffer(positions));
    forget_geometry_of(handle.pos_id);
}
void BufferStore::unload(pos_buf_id handle) {
    positions_.remove(handle.pos_id);
    forget_geometry_of(handle.pos_id);
}

ind_buf_id BufferStore::load_indices(std::vector<Eigen::Vector3i> indices,
                                     std::vector<bool> reversed, std::vector<bool> one_sided,
                                     TriangleNumbers numbers) {
    for (const std::size_t count : {reversed.size(), one_sided.size(), numbers.list.size()}) {
        if (count != 0 && count != indices.size()) {
            throw std::invalid_argument(
                "`reversed`, `one_sided` and `numbers` must have one value for each triangle");
        }
    }
    const auto buffer = index_buffer(std::move(indices), std::move(reversed));
    const auto count =
        static_cast<std::size_t>(std::count(one_sided.begin(), one_sided.end(), true));
    buffer->numbers = std::move(numbers);
    buffer->has_one_sided = count > 0;
    if (count > 0 && count < one_sided.size()) {
        buffer->one_sided = std::move(one_sided);
    }
    return {indices_.add(buffer)};
}
void BufferStore::update(ind_buf_id handle, std::vector<Eigen::Vector3i> indices) {
    indices_.replace(handle.ind_id, index_buffer(std::move(indices)));
    forget_geometry_of(handle.ind_id);
}
void BufferStore::unload(ind_buf_id handle) {
    indices_.remove(handle.ind_id);
    forget_geometry_of(handle.ind_id);
}

col_buf_id BufferStore::load_colors(const std::vector<Eigen::Vector3f>& colors) {
    return {colors_.add(color_buffer(colors))};
}
void BufferStore::update(col_buf_id handle, const std::vector<Eigen::Vector3f>& colors) {
    colors_.replace(handle.col_id, color_buffer(colors));
}
void BufferStore::unload(col_buf_id handle) {
    colors_.remove(handle.col_id);
}

nor_buf_id BufferStore::load_normals(const std::vector<Eigen::Vector3f>& normals) {
    return {normals_.add(normal_buffer(normals))};
}
void BufferStore::update(nor_buf_id handle, const std::vector<Eigen::Vector3f>& normals) {
    normals_.replace(handle.nor_id, normal_buffer(normals));
}
void BufferStore::unload(nor_buf_id handle) {
    normals_.remove(handle.nor_id);
}

uv_buf_id BufferStore::load_tex_coords(const std::vector<Eigen::Vector2f>& tex_coords) {
    return {tex_coords_.add(tex_coord_buffer(tex_coords))};
}
void BufferStore::update(uv_buf_id handle, const std::vector<Eigen::Vector2f>& tex_coords) {
    tex_coords_.replace(handle.uv_id, tex_coord_buffer(tex_coords));
}
void BufferStore::unload(uv_buf_id handle) {
    tex_coords_.remove(handle.uv_id);
}

tex_buf_id BufferStore::load_texture(const cv::Mat& picture, const TextureOptions& options) {
    return {own_textures().add(std::make_shared<Texture>(make_texture(picture, options)))};
}
void BufferStore::update(tex_buf_id handle, const cv::Mat& picture,
                         const std::optional<TextureOptions>& options) {
    TextureSet& textures = own_textures();
    const TextureOptions chosen = options.value_or(textures.at(handle.tex_id)->options);
    textures.replace(handle.tex_id, std::make_shared<Texture>(make_texture(picture, chosen)));
}
void BufferStore::unload(tex_buf_id handle) {
    own_textures().remove(handle.tex_id);
}

TextureSet& BufferStore::own_textures() {
    if (textures_.use_count() > 1) {
        textures_ = std::make_shared<TextureSet>(*textures_);
    }
    return *textures_;
}

void BufferStore::forget_geometry_of(int id) {
    for (auto pair = geometries_.lower_bound({id, 0});
         pair != geometries_.end() && pair->first.first == id; pair = geometries_.erase(pair)) {
        if (pair->first.second != id) {
            geometries_.erase({pair->first.second, id});
        }
    }
}

DrawCall BufferStore::bind(pos_buf_id positions, ind_buf_id indices, const Surface& surface) {
    const auto& vertices = positions_.at(positions.pos_id);
    const auto& faces = indices_.at(indices.ind_id);
    const std::size_t count = vertices->size();
    if (faces->lowest < 0 || faces->highest >= static_cast<int>(count)) {
        throw std::invalid_argument(
            "the index " + std::to_string(faces->lowest < 0 ? faces->lowest : faces->highest) +
            " is out of range: there are " + std::to_string(count) + " positions, counted from 0");
    }
    if (surface.shading != Shading::Unlit && surface.shading != Shading::Flat && !surface.normals &&
        !surface.shader) {
        throw std::invalid_argument("this shading needs normals: set Surface::normals");
    }
    if ((surface.texture || surface.emission_texture) && !surface.tex_coords) {
        throw std::invalid_argument("a texture needs coordinates: set Surface::tex_coords");
    }
    for (const float share : {surface.opacity, surface.opacity_cutoff, surface.fade}) {
        if (!(share >= 0 && share <= 1)) {
            throw std::invalid_argument("an opacity, its cut-off and a fade must be from 0 to 1");
        }
    }

    DrawCall draw;
    BoundSurface& bound = draw.surface;
    static_cast<SurfaceValues&>(bound) = surface;
    // A Triangle keeps its colours from 0 to 1, and the kernel must round as that does.
    bound.color = 255 * Eigen::Vector3f(checked_rgb(surface.color) / 255);
    bound.emission = checked_rgb(surface.emission);
    bound.colors = attribute(colors_, surface.colors, count);
    bound.opacities = attribute(colors_, surface.opacities, count);
    bound.normals = attribute(normals_, surface.normals, count);
    bound.tex_coords = attribute(tex_coords_, surface.tex_coords, count);
    bound.texture = surface.texture ? textures_->at(surface.texture->tex_id) : nullptr;
    bound.emission_texture =
        surface.emission_texture ? textures_->at(surface.emission_texture->tex_id) : nullptr;
    bound.shader_textures = surface.shader ? textures_ : nullptr;
    bound.emits = !bound.emission.isZero(0) && bound.shading != Shading::Normals && !bound.shader;
    bound.blends =
        bound.opacity < 1 || bound.fade < 1 || bound.opacities != nullptr ||
        (bound.texture != nullptr && bound.texture->has_alpha && bound.texture->options.blends);
    auto& geometry = geometries_[{positions.pos_id, indices.ind_id}];
    if (geometry == nullptr) {
        geometry = geometries_[{indices.ind_id, positions.pos_id}] =
            std::make_shared<Geometry>(vertices, faces);
    }
    draw.geometry = geometry;
    return draw;
}

}  // namespace rst
