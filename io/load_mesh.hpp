// Reads a model file of any supported format.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "../base/load_callbacks.hpp"
#include "../mesh/mesh.hpp"

namespace rst {

/// Reads the model at `path`; its extension, in either letter case, gives the format.
/// Throws std::runtime_error with one line that names the file, the line or offset, and the cause.
/// Every value in the mesh is finite, every index valid, and there is at least one triangle or
/// point. Prints nothing, though a texture's decoder may. Several threads may call it at once.
///
/// A model's files are read only from its own folder and below. Materials and pictures may also
/// come from a neighbour that is meant for them, such as ../textures. `assets` is a further folder
/// that may be read, and is searched.
Mesh load_mesh(const std::filesystem::path& path, const LoadCallbacks& callbacks = {},
               const std::filesystem::path& assets = {});

/// Whether `path` has the extension of a model format, built in or not.
bool is_model_path(const std::filesystem::path& path);

/// The extensions that this build reads, in lower case and without the dot.
std::vector<std::string> model_formats();

}  // namespace rst
