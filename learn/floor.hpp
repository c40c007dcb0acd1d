// A chequered plane that runs into the distance. It shows what perspective correction and texture
// filters are for.
#pragma once

#include "mesh/mesh.hpp"

namespace rst::learn {

// Two triangles, under the course's eye. A square is one unit, and four texels, a side.
inline Mesh floor_mesh() {
    Mesh mesh = make_mesh({{-3, -2, 0}, {3, -2, 0}, {3, -2, -48}, {-3, -2, -48}},
                          {{0, 1, 2}, {0, 2, 3}}, {}, {{0, 0}, {3, 0}, {3, 24}, {0, 24}});
    cv::Mat4b squares(8, 8, cv::Vec4b(255, 255, 255, 255));
    for (const int corner : {0, 4}) {
        squares(cv::Rect(corner, corner, 4, 4)) = cv::Vec4b(140, 70, 30, 255);
    }
    Material& material = mesh.materials.emplace_back();
    material.texture = squares;
    material.unlit = true;
    mesh.parts[0].material = 0;
    return mesh;
}

}  // namespace rst::learn
