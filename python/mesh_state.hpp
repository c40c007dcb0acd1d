// A mesh as plain Python values, for pickle.
#pragma once

#include "mesh/mesh.hpp"
#include "python/arrays.hpp"

namespace rst::python {

// Users store these, so the keys stay as they are, and one that is missing keeps its default.
py::dict state_of(const Mesh& mesh);
Mesh mesh_of(const py::dict& state);

}  // namespace rst::python
