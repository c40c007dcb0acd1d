// The checks on a camera and on a Scene's settings.
#pragma once

#include "base/pose.hpp"
#include "scene/scene.hpp"

namespace rst {

// These throw std::invalid_argument, which begins with the argument's name.
void check_camera(const CalibratedCamera& camera, SamplePattern pattern = SamplePattern::Center);
void check_settings(const Scene::Settings& settings);

}  // namespace rst
