// Saves a picture of each of many models.
#pragma once

#include "app/options/options.hpp"

namespace rst::app {

// A model that fails is reported, and the rest go on. Returns the exit status.
int save_batch(const Options& options);

}  // namespace rst::app
