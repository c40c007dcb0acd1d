// Stands in for the glTF reader in a build without nlohmann-json.
#include "io/file_finder.hpp"
#include "io/readers.hpp"

namespace rst::io {

RawMesh read_gltf(const std::filesystem::path& /*path*/, Report& /*report*/) {
    throw ReadError(
        "glTF needs nlohmann-json, which this build lacks; install it (nlohmann-json3-dev on "
        "Debian) and build again, or export the model as OBJ, PLY or STL");
}

void report_files_of_gltf(const std::filesystem::path& path, Report& report) {
    FileFinder(report).report_pictures_in(read_whole(path), path.parent_path());
}

}  // namespace rst::io
