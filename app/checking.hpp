// --check: reads students' pictures, and prints what is found in them.
#pragma once

#include "app/view.hpp"

namespace rst::app {

// Returns the exit status.
int check_pictures(const Options& options, const Subject& subject, const View& view);

}  // namespace rst::app
