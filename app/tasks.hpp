// What the program does when it opens no window.
#pragma once

#include "app/options.hpp"
#include "app/view.hpp"

namespace rst::app {

// Answers --help, --version or --info, and returns whether it was one of them.
bool answer_question(const Options& options);

// Saves pictures and maps, explains a pixel or checks pictures. Returns the exit status.
int run_without_window(const Options& options, const Subject& subject, rasterizer& target,
                       const View& view, const DrawFrame& draw);

// A model through a calibrated camera, by rst::Scene.
void save_calibrated(const Options& options);

}  // namespace rst::app
