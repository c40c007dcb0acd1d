// Stands in for the 3MF reader in a build without pugixml or libzip.
#include "io/readers.hpp"

namespace rst::io {

RawMesh read_3mf(const std::filesystem::path& /*path*/, Report& /*report*/) {
    throw ReadError(
        "3MF needs pugixml and libzip, and this build lacks one; install them (libpugixml-dev and "
        "libzip-dev on Debian) and build again, or export the model as OBJ, PLY or STL");
}

}  // namespace rst::io
