// Connects the model readers to the terminal.
#pragma once

#include <filesystem>

#include "app/terminal.hpp"
#include "io/load_mesh.hpp"
#include "io/output/input_files.hpp"

namespace rst::app {

// Prints a load's warnings and progress, and notes its files.
class Loading {
public:
    io::InputFiles files;
    const LoadCallbacks callbacks{
        print_warning,
        [this](double fraction) { fraction < 1 ? progress_.show(fraction) : progress_.erase(); },
        [this](const std::filesystem::path& file) { files.add(file); }, nullptr,
        [this](const std::filesystem::path& path) { files.add_missing(path); }};

private:
    Progress progress_{"loading the model"};
};

}  // namespace rst::app
