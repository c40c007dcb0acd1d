// Measures the flat faces of a machined part, so that its normals can keep them flat.
#pragma once

#include <vector>

#include "mesh/raw_mesh.hpp"

namespace rst {

/// For each triangle, the width of the flat face that it is in, as a share of the model's size.
/// `flat_neighbors` has an entry for each corner: the triangle across the edge that ends at that
/// corner, or `none` unless the two triangles lie in one plane.
std::vector<float> flat_face_widths(const RawMesh& raw, const Positions& positions,
                                    const std::vector<int>& flat_neighbors);

}  // namespace rst
