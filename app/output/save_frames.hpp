// Saves a model's pictures and maps, and explains a pixel of them.
#pragma once

#include "app/model/model.hpp"

namespace rst::app {

// Returns the exit status. Throws before it draws if any of the files would overwrite an input.
int save_frames(const Options& options, Model& model);

}  // namespace rst::app
