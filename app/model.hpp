// The model named on the command line: loaded for drawing, or described.
#pragma once

#include <filesystem>
#include <ostream>

#include "app/view.hpp"

namespace rst::app {

// Both print the reader's warnings, and its progress on a terminal.
struct Model {
    Mesh mesh;
    InputFiles files;
};

Model read_model(const Options& options);
Subject load_model(rasterizer& target, const Options& options);  // Or the cow.
void print_model_info(const std::filesystem::path& path, std::ostream& out);

}  // namespace rst::app
