// Finds faces that are modelled twice, once for each side, as SketchUp and ShapeNet have them.
#pragma once

#include "mesh/raw_mesh.hpp"

namespace rst {

/// The triangles of each face that lies exactly on another which is wound the other way. A face is
/// a polygon, a triangle, or two in a row that are level, so the two sides may be cut up
/// differently. Of `raw`, it reads only the points' indices and the polygons.
std::vector<std::size_t> find_twins(const RawMesh& raw, const Positions& positions);

/// Twins often share their normals, which then point into one of them. That one loses them. Returns
/// whether any did.
bool make_one_sided(const std::vector<std::size_t>& twins, const Positions& positions,
                    RawMesh& raw);

}  // namespace rst
