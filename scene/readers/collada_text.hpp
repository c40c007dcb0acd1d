// Mends the text of a Collada file where Assimp would refuse or misread a valid one.
#pragma once

#include <string>

namespace rst::readers {

/// Throws ReadError for what Assimp would drop in silence.
std::string collada_for_assimp(std::string text);

}  // namespace rst::readers
