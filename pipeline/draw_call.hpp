// Everything that one draw needs, and the draws of a frame.
#pragma once

#include <Eigen/Core>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <utility>
#include <vector>

#include "pipeline/geometry.hpp"
#include "pipeline/settings.hpp"
#include "pipeline/texture.hpp"
#include "pipeline/transform.hpp"

namespace rst::pipeline {

// A Surface, with its buffers in place of their handles. They never change, and one that it lacks
// is null.
struct BoundSurface : SurfaceValues {
    std::shared_ptr<const VertexBuffer<Eigen::Vector3f>> colors, opacities;  // 0 to 1.
    std::shared_ptr<const VertexBuffer<Eigen::Vector3f>> normals;
    std::shared_ptr<const VertexBuffer<Eigen::Vector2f>> tex_coords;
    std::shared_ptr<const Texture> texture, emission_texture;
    std::shared_ptr<const TextureSet> shader_textures;
    bool emits = false;
    bool blends = false;  // Then only the maps and blending.cpp draw it.

    bool has_holes() const { return blends || (texture != nullptr && texture->min_alpha > 0); }
};

// Triangles, how they look, and where they lie.
struct DrawCall {
    std::shared_ptr<const Geometry> geometry;
    BoundSurface surface;
    Transform transform;
    Culling culling = Culling::None;
    bool culls_some = false;  // Only the triangles that the indices flag as one-sided.

    int id = 0;                       // The draws before it, since the depth was cleared.
    std::int64_t first_triangle = 0;  // And their triangles.

    int triangle_count() const { return static_cast<int>(geometry->indices().triangles.size()); }
    const Eigen::Vector3i& corners_of(int triangle) const {
        return geometry->indices().triangles[triangle];
    }
    const Eigen::Vector3f& position(int triangle, int corner) const {
        return geometry->positions()[corners_of(triangle)[corner]];
    }

    // The rasterizer's own culling overrides that of one-sided triangles.
    void place(const Transform& matrices, Culling chosen) {
        transform = matrices;
        culling = chosen;
        if (chosen == Culling::None && geometry->indices().has_one_sided) {
            culling = transform.mirrors ? Culling::Front : Culling::Back;
            culls_some = !geometry->indices().one_sided.empty();
        }
    }
    Culling culling_of(int triangle) const {
        return culls_some && !geometry->indices().one_sided[triangle] ? Culling::None : culling;
    }
    // Takes signed_double_area().
    bool culls(int triangle, std::int64_t signed_area) const {
        return signed_area == 0 ||
               culling_of(triangle) == (signed_area > 0 ? Culling::Back : Culling::Front);
    }
};

// Consecutive draws of a frame.
class DrawRange {
public:
    DrawRange() = default;
    explicit DrawRange(const std::vector<DrawCall>& draws, std::size_t skipped = 0)
        : begin_(draws.data() + skipped), end_(draws.data() + draws.size()) {}

    const DrawCall* begin() const { return begin_; }
    const DrawCall* end() const { return end_; }
    const DrawCall& operator[](std::size_t i) const { return begin_[i]; }
    std::size_t size() const { return end_ - begin_; }
    bool empty() const { return begin_ == end_; }
    bool is_perspective() const { return !empty() && begin_->transform.perspective; }
    std::int64_t triangle_count() const {
        return empty()
                   ? 0
                   : end_[-1].first_triangle + end_[-1].triangle_count() - begin_->first_triangle;
    }

private:
    const DrawCall* begin_ = nullptr;
    const DrawCall* end_ = nullptr;
};

// The draws since the depth was cleared.
class DrawList {
public:
    // Filled ones, and those of them that are not yet wholly in the samples.
    DrawRange all() const { return DrawRange(filled_); }
    DrawRange waiting() const { return DrawRange(filled_, finished_); }

    const DrawCall& add(DrawCall&& draw) {
        if (!filled_.empty()) {
            const DrawCall& last = filled_.back();
            if (draw.transform.perspective != last.transform.perspective) {
                throw std::invalid_argument(
                    "perspective and orthographic depths cannot be compared: call "
                    "clear(Buffers::Depth) between the two");
            }
            draw.id = last.id + 1;
            draw.first_triangle = last.first_triangle + last.triangle_count();
        }
        return filled_.emplace_back(std::move(draw));
    }
    void mark_finished() {
        finished_ = filled_.size();
        wireframes.clear();
    }
    void clear() {
        filled_.clear();
        mark_finished();
        was_read = false;
    }

    std::vector<DrawCall> wireframes;  // Those that wait, behind all the filled ones.
    bool was_read = false;             // Whether a picture was made of them.

private:
    std::vector<DrawCall> filled_;
    std::size_t finished_ = 0;
};

}  // namespace rst::pipeline
