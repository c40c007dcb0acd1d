// Mends a file in memory where Assimp would refuse or misread a valid one.
#pragma once

#include <Eigen/Core>
#include <map>
#include <string>

namespace rst::io::assimp {

/// What was taken from the positions of far-off geometries, by their ids. Assimp keeps only floats.
using Origins = std::map<std::string, Eigen::Vector3d>;

/// Throws ReadError for damaged XML, and for what Assimp would drop in silence.
Origins mend_collada(std::string& text);

/// Gives each node a name of its own, and makes its visibility reach the node's metadata.
void mend_fbx(std::string& bytes);

}  // namespace rst::io::assimp
