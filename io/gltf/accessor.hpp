// An accessor's numbers, whatever their type and layout.
#pragma once

#include "io/gltf/compression.hpp"
#include "io/gltf/file.hpp"

namespace rst::io::gltf {

/// The elements that are wanted, in rising order; or none, for all.
using Selection = std::vector<int>;

/// Throws unless each element has at least `least_rows` numbers.
Values read_accessor(File& file, const Json& index, int least_rows, const Selection& only = {});

/// What takes the accessor's integers to 0..1 or -1..1, if it says so.
void normalize(const Json& accessor, Values& values);

}  // namespace rst::io::gltf
