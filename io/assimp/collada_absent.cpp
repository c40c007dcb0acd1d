// Stands in for collada.cpp in a build without pugixml.
#include "io/assimp/mend.hpp"
#include "io/readers.hpp"

namespace rst::io {

assimp::Origins assimp::mend_collada(std::string& /*text*/) {
    throw ReadError(
        "Collada needs pugixml, which this build lacks; install it (libpugixml-dev on Debian) and "
        "build again, or export the model as OBJ, PLY or STL");
}

}  // namespace rst::io
