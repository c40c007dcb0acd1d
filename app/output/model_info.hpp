// --info: a model as `key: value` lines.
#pragma once

#include <ostream>

#include "mesh/mesh.hpp"

namespace rst::app {

void print_model_info(const Mesh& mesh, std::ostream& out);

}  // namespace rst::app
