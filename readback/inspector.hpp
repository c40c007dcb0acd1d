// Looks inside a rasterizer's frame, for our own tools. It is not installed.
#pragma once

#include <array>

#include "pipeline/clip.hpp"
#include "rasterizer.hpp"

namespace rst {

class Inspector {
public:
    explicit Inspector(rasterizer& target) : r_(target) {}

    // The model, the view and the projection.
    std::array<pipeline::Matrix, 3> matrices() const {
        return {r_.model_, r_.view_, r_.projection_};
    }
    // In floats, this row would blur a far plane that is many times as far as the near one.
    void set_projection_z(const pipeline::Row& row) { r_.projection_.z = row; }
    // The samples, before the draws that wait are in them.
    pipeline::SampleBuffers buffers() const { return r_.buffers(); }
    // The filled draws since the depth was cleared, and their triangles on the screen.
    pipeline::DrawRange draws() const { return r_.draws_->all(); }
    void for_each_triangle(const rasterizer::UseTriangle& use) const {
        for (const pipeline::DrawCall& call : draws()) {
            rasterizer::project_triangles(call, use);
        }
    }

private:
    rasterizer& r_;
};

}  // namespace rst
