// Walks a rasterizer's filled draws as the plain loop does.
#pragma once

#include <vector>

#include "pipeline/clip.hpp"
#include "pipeline/frame.hpp"

namespace rst::learn {

// Calls visit(triangle, draw, index) for each screen-space piece of each draw's triangles.
template <class Visit>
void for_each_piece(const pipeline::Frame& frame, const Visit& visit) {
    std::vector<Triangle> pieces;
    for (const pipeline::DrawCall& draw : frame.draws) {
        for (int index = 0; index < draw.triangle_count; ++index) {
            pipeline::project_triangle(draw, index, pieces);
            for (const Triangle& triangle : pieces) {
                visit(triangle, draw, index);
            }
        }
    }
}

}  // namespace rst::learn
