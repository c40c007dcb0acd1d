// Finds faces that are modelled twice, once for each side, as SketchUp and ShapeNet have them.
#pragma once

#include "scene/readers/raw_mesh.hpp"

namespace rst::readers {

/// Makes each face one-sided that lies exactly on another which is wound the other way. A face is a
/// polygon, a triangle, or two neighbours in a row, so the two sides may be cut up differently.
void mark_twins(RawMesh& raw);

}  // namespace rst::readers
