// Stands in for draco.cpp in a build without Draco.
#include "base/report.hpp"
#include "io/gltf/compression.hpp"

namespace rst::io::gltf {

DracoMesh decode_draco(std::string_view /*bytes*/) {
    throw ReadError(
        "it is compressed with Draco, which this build lacks; install it (libdraco-dev on "
        "Debian) and build again, or export the model without compression");
}

}  // namespace rst::io::gltf
