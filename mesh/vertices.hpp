// Makes a mesh's vertices from the corners of its triangles.
#pragma once

#include "mesh/raw_mesh.hpp"

namespace rst {

/// One vertex for each set of a point's corners that agree in normal, colour and UV, in the order
/// of the points. It sets the mesh's vertices and triangles, and computes the normals that `raw`
/// lacks. The result is the same on any number of threads.
Mesh make_vertices(const RawMesh& raw, const Positions& positions, const Report& report);

}  // namespace rst
