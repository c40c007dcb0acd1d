// Stands in for the glTF reader in a build without nlohmann-json.
#include "scene/readers/file_finder.hpp"
#include "scene/readers/readers.hpp"

namespace rst::readers {

RawMesh read_gltf(const std::filesystem::path& /*path*/, Report& /*report*/) {
    throw ReadError(
        "glTF needs nlohmann-json, which this build lacks; install it (nlohmann-json3-dev on "
        "Debian) and build again, or export the model as OBJ, PLY or STL");
}

void report_files_of_gltf(const std::filesystem::path& path, Report& report) {
    FileFinder(report).report_pictures_in(read_whole(path), path.parent_path());
}

bool has_gltf_reader() {
    return false;
}

}  // namespace rst::readers
