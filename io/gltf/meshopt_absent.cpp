// Stands in for meshopt.cpp in a build without meshoptimizer.
#include "base/report.hpp"
#include "io/gltf/compression.hpp"

namespace rst::io::gltf {

bool has_meshopt() {
    return false;
}

std::string decode_meshopt(std::string_view /*bytes*/, const Json& /*extension*/) {
    throw ReadError(
        "it is compressed with meshoptimizer, which this build lacks; install it "
        "(libmeshoptimizer-dev on "
        "Debian) and build again, or export the model without compression");
}

}  // namespace rst::io::gltf
