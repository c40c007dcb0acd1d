// How the readers of files tell their caller of warnings, progress and the files that they use.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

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

}  // namespace rst
