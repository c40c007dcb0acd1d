// Finds faces that are modelled twice, once for each side, as SketchUp and ShapeNet have them.
#pragma once

#include "scene/readers/raw_mesh.hpp"

namespace rst::readers {

/// The triangles of each face that lies exactly on another which is wound the other way. A face is
/// a polygon, a triangle, or two in a row that are level, so the two sides may be cut up
/// differently. It reads only the points, their indices and the polygons.
std::vector<std::size_t> find_twins(const RawMesh& raw);

void make_one_sided(const std::vector<std::size_t>& twins, RawMesh& raw);

}  // namespace rst::readers
