// Makes a file's materials drawable, and settles what its format leaves to habit.
#pragma once

#include "scene/readers/raw_mesh.hpp"

namespace rst::readers {

void settle_materials(RawMesh& raw, Report& report);

}  // namespace rst::readers
