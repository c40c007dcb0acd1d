// Looks inside a Scene, for --explain, the magnifier and the black edge. It is not installed.
#pragma once

#include "rasterizer.hpp"
#include "scene/lens.hpp"

namespace rst {

struct SceneInspector {
    // The rasterizer of the latest render() of one frame, with its draws. Through a lens that
    // distorts, that is the pinhole's.
    static rasterizer& last_frame(Scene& scene);
    // The scene keeps it, until many other cameras have been used.
    static const Lens& lens_of(Scene& scene, const CalibratedCamera& camera);
};

}  // namespace rst
