// Stands in for assimp.cpp in a build without Assimp.
#include "scene/readers/readers.hpp"

namespace rst::readers {

RawMesh read_with_assimp(const std::filesystem::path& /*path*/, Report& /*report*/) {
    throw ReadError(
        "this format needs Assimp, which this build lacks; install it (libassimp-dev on Debian) "
        "and build again, or export the model as OBJ, PLY or STL");
}

bool has_assimp() {
    return false;
}

}  // namespace rst::readers
