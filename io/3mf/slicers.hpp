// What a slicer's project holds but does not print: modifiers, negative volumes, and the volumes
// that block or force supports. They are ordinary triangles, and only its settings tell them apart.
#pragma once

#include <cstddef>
#include <map>
#include <utility>
#include <vector>

#include "io/3mf/package.hpp"

namespace rst::io::three_mf {

/// By the ids of the objects in the package's first model.
struct Unprinted {
    /// PrusaSlicer's: the first and the last of each run of triangles.
    std::multimap<int, std::pair<int, int>> triangles;
    /// Bambu Studio's and OrcaSlicer's: each component's object, and whether it is left out.
    std::map<int, std::vector<std::pair<int, bool>>> components;

    bool has_component(int object, std::size_t place, int component_object) const;
};

Unprinted read_unprinted(Package& package, Report& report);

}  // namespace rst::io::three_mf
