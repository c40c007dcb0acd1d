// What has been loaded, by its handles.
#pragma once

#include <Eigen/Core>
#include <map>
#include <memory>
#include <opencv2/core/mat.hpp>
#include <optional>
#include <utility>
#include <vector>

#include "buffer_table.hpp"
#include "settings.hpp"

namespace rst {

namespace pipeline {
template <class Value>
class VertexBuffer;
class Geometry;
struct IndexBuffer;
struct DrawCall;
}  // namespace pipeline

/// Keeps data until it is unloaded: load once, draw often. A bad argument throws
/// std::invalid_argument and changes nothing. A copy has the same buffers under the same handles,
/// copies no data, and may be used on another thread.
class BufferStore {
public:
    pos_buf_id load_positions(const std::vector<Eigen::Vector3f>& positions);
    /// Three indices into the positions for each triangle, counted from 0. Either list of flags has
    /// one for each triangle, or none. They make its clockwise side the front, and leave out its
    /// back unless the rasterizer's culling says otherwise.
    ind_buf_id load_indices(std::vector<Eigen::Vector3i> indices, std::vector<bool> reversed = {},
                            std::vector<bool> one_sided = {}, TriangleNumbers numbers = {});
    /// Colours, normals and texture coordinates come one a position, and must be finite.
    col_buf_id load_colors(const std::vector<Eigen::Vector3f>& colors);
    nor_buf_id load_normals(const std::vector<Eigen::Vector3f>& normals);
    /// (0, 0) is the texture's bottom left corner, and (1, 1) its top right.
    uv_buf_id load_tex_coords(const std::vector<Eigen::Vector2f>& tex_coords);
    /// 8-bit grey, BGR or BGRA, top row first, as cv::imread gives it. Makes the mipmaps.
    tex_buf_id load_texture(const cv::Mat& picture, const TextureOptions& options = {});

    // A draw that was already made keeps the data that it was given. Sizes may change: the next
    // draw throws if its buffers no longer fit each other.

    void update(pos_buf_id handle, const std::vector<Eigen::Vector3f>& positions);
    void update(ind_buf_id handle, std::vector<Eigen::Vector3i> indices);
    void update(col_buf_id handle, const std::vector<Eigen::Vector3f>& colors);
    void update(nor_buf_id handle, const std::vector<Eigen::Vector3f>& normals);
    void update(uv_buf_id handle, const std::vector<Eigen::Vector2f>& tex_coords);
    /// Without options, the texture keeps those that it had.
    void update(tex_buf_id handle, const cv::Mat& picture,
                const std::optional<TextureOptions>& options = std::nullopt);
    void unload(pos_buf_id handle);
    void unload(ind_buf_id handle);
    void unload(col_buf_id handle);
    void unload(nor_buf_id handle);
    void unload(uv_buf_id handle);
    void unload(tex_buf_id handle);

    // For the rasterizer: a draw that holds on to its buffers, if they exist and fit each other.
    pipeline::DrawCall bind(pos_buf_id positions, ind_buf_id indices, const Surface& surface);

private:
    template <class Value>
    using Table = pipeline::BufferTable<pipeline::VertexBuffer<Value>>;

    // To be changed. A draw with a shader keeps the whole set as it was.
    pipeline::TextureSet& own_textures();
    // For positions or indices that have been replaced or removed.
    void forget_geometry_of(int id);

    Table<Eigen::Vector3f> positions_{"positions"}, colors_{"colours"}, normals_{"normals"};
    Table<Eigen::Vector2f> tex_coords_{"texture coordinates"};
    pipeline::BufferTable<pipeline::IndexBuffer> indices_{"indices"};
    std::shared_ptr<pipeline::TextureSet> textures_ = std::make_shared<pipeline::TextureSet>();
    // By either id and then the other, so that what is derived from a pair is made once.
    std::map<std::pair<int, int>, std::shared_ptr<const pipeline::Geometry>> geometries_;
};

}  // namespace rst
