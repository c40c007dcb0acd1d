// Stands in for this folder in a build without Assimp.
#include "io/readers.hpp"

namespace rst::io {

RawMesh read_with_assimp(const std::filesystem::path& /*path*/, Report& /*report*/) {
    throw ReadError(
        "this format needs Assimp, which this build lacks; install it (libassimp-dev on Debian) "
        "and build again, or export the model as OBJ, PLY or STL");
}

RawMesh read_gltf_1(const std::filesystem::path& /*path*/,
                    std::map<std::string, std::string> /*buffers*/,  // NOLINT(performance-*)
                    Report& /*report*/) {
    throw ReadError("it is not glTF 2, and version 1 needs Assimp; export it again");
}

}  // namespace rst::io
