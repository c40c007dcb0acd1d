// Owns what the user has loaded, and checks it, so that no later stage has to.
#pragma once

#include <Eigen/Core>
#include <map>
#include <opencv2/core/mat.hpp>
#include <vector>

#include "pipeline/draw_call.hpp"
#include "pipeline/texture.hpp"

namespace rst::pipeline {

// Loaded data never changes or moves. Bad data throws std::invalid_argument.
class BufferStore {
public:
    pos_buf_id add_positions(std::vector<Eigen::Vector3f> positions);
    ind_buf_id add_indices(std::vector<Eigen::Vector3i> triangles);
    col_buf_id add_colors(std::vector<Eigen::Vector3f> colors);
    nor_buf_id add_normals(std::vector<Eigen::Vector3f> normals);
    uv_buf_id add_tex_coords(std::vector<Eigen::Vector2f> tex_coords);
    tex_buf_id add_texture(const cv::Mat& picture, const TextureOptions& options);

    // A draw with its buffers and surface filled in, if they exist and fit each other.
    DrawCall bind(pos_buf_id positions, ind_buf_id indices, const Surface& surface) const;

private:
    struct IndexBuffer {
        std::vector<Eigen::Vector3i> triangles;
        int lowest = 0;
        int highest = -1;
    };

    std::map<int, std::vector<Eigen::Vector3f>> positions_;
    std::map<int, IndexBuffer> indices_;
    std::map<int, std::vector<Eigen::Vector3f>> colors_;
    std::map<int, std::vector<Eigen::Vector3f>> normals_;
    std::map<int, std::vector<Eigen::Vector2f>> tex_coords_;
    std::map<int, Texture> textures_;
};

}  // namespace rst::pipeline
