// Reads a model file of any supported format.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "mesh.hpp"

namespace rst {

/// How a load talks back. All are optional, and are called on the loading thread.
struct LoadCallbacks {
    /// Gets one line for each thing that was passed over, such as a missing texture.
    std::function<void(const std::string& message)> on_warning = nullptr;
    /// Gets the fraction done, from 0 to 1, now and then.
    std::function<void(double fraction)> on_progress = nullptr;
    /// Gets each file that the model is made of, once: itself, and the materials, textures and
    /// buffers that it names and that exist, even those that are not drawn.
    std::function<void(const std::filesystem::path& file)> on_file = nullptr;
    /// Assimp can crash, hang or take all memory on a damaged file, so it runs in a child process,
    /// except on Windows. With this callback it runs in this process instead, inside `parse`, which
    /// the callback must call under a guard of its own. No object of Assimp's outlives that call.
    std::function<void(const std::function<void()>& parse)> around_assimp = nullptr;
    /// Gets each path at which one of the model's files was looked for in vain, once. A file that
    /// is saved there, in any letter case, would become a part of the model.
    std::function<void(const std::filesystem::path& path)> on_missing_file = nullptr;
};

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
