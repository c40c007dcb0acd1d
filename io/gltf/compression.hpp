// Draco and meshopt, each by its own library. Without it, decoding throws an error that names it.
#pragma once

#include <Eigen/Core>
#include <map>
#include <string>
#include <string_view>

#include "io/gltf/json.hpp"

namespace rst::io::gltf {

/// An element in each column.
using Values = Eigen::MatrixXd;

struct DracoMesh {
    Values indices;
    std::map<std::size_t, Values> attributes;  ///< By their ids. Integers are not normalised.
};

DracoMesh decode_draco(std::string_view bytes);

bool has_meshopt();
std::string decode_meshopt(std::string_view bytes, const Json& extension);

}  // namespace rst::io::gltf
