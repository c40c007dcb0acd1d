// The tasks that show no single model: --help, --version, --info, --check and --into.
#pragma once

#include "app/options/options.hpp"

namespace rst::app {

// Returns the exit status.
int run_task(const Options& options);

}  // namespace rst::app
