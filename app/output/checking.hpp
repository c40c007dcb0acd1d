// --check: reads students' pictures, and prints what is found in them.
#pragma once

#include "app/options/options.hpp"

namespace rst::app {

// Returns the exit status.
int check_pictures(const Options& options);

}  // namespace rst::app
