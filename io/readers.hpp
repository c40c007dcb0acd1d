// The readers, one a format. Each throws ReadError for a file that it cannot read truly.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "base/input.hpp"
#include "base/report.hpp"
#include "mesh/raw_mesh.hpp"

namespace rst::io {

RawMesh read_obj(const std::filesystem::path& path, Report& report);
RawMesh read_off(const std::filesystem::path& path, Report& report);
RawMesh read_ply(const std::filesystem::path& path, Report& report);
RawMesh read_stl(const std::filesystem::path& path, Report& report);

/// Reads glTF 2 and GLB, and hands version 1 to Assimp.
RawMesh read_gltf(const std::filesystem::path& path, Report& report);

/// A reader that this build lacks throws an error that says what to install.
RawMesh read_3mf(const std::filesystem::path& path, Report& report);

/// Reads FBX, Collada or 3DS.
RawMesh read_with_assimp(const std::filesystem::path& path, Report& report);
/// Assimp reads glTF 1 too. `buffers` has the bytes of each file, by its URI.
RawMesh read_gltf_1(const std::filesystem::path& path, std::map<std::string, std::string> buffers,
                    Report& report);

/// These report the files that a model names without parsing it, so they are quick, and a damaged
/// model hides none.
void report_files_of_obj(const std::filesystem::path& path, Report& report);
void report_files_of_gltf(const std::filesystem::path& path, Report& report);
/// For a model of any format. Throws nothing for a file that cannot be read.
void report_files_of_model(Report& report);

/// As rst::load_mesh, of the report's model.
Mesh load_mesh(Report& report);

}  // namespace rst::io
