// A picture of each of many models.
#pragma once

#include <functional>

#include "app/options.hpp"
#include "app/subject.hpp"

namespace rst::app {

// Calls `save` with the options for each model, on several threads. What it throws is reported, and
// the rest go on. Returns the exit status.
int save_batch(const Options& options,
               const std::function<void(const Options&, const MeshLoader&)>& save);

}  // namespace rst::app
