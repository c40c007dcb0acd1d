// Makes a file's materials drawable, and settles what its format leaves to habit.
#pragma once

#include "mesh/raw_mesh.hpp"

namespace rst {

void settle_materials(RawMesh& raw, Report& report);

}  // namespace rst
