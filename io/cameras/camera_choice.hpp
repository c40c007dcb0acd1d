// Finds the camera that is meant in a calibration file, which may hold several at any depth.
#pragma once

#include <functional>

#include "io/cameras/tree.hpp"

namespace rst::io {

struct ChosenCamera {
    Tree own;
    Tree with_shared;  // Its own values, followed by those that all the cameras share.
};

// The named camera, or the only one.
// Throws ReadError, with the cameras' names, if it is not clear which is meant.
ChosenCamera choose_camera(Tree root, const std::string& name,
                           const std::function<bool(const Tree&)>& is_camera);

}  // namespace rst::io
