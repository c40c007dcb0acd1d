// Looks inside a Scene, for --explain, the magnifier, the black edge and pickle. It is not
// installed.
#pragma once

#include "rasterizer.hpp"
#include "scene/lens.hpp"

namespace rst {

struct SceneInspector {
    // The rasterizer of the latest render() of one frame, with its draws. Through a lens that
    // distorts, that is the pinhole's.
    static rasterizer& last_frame(Scene& scene);
    static std::shared_ptr<const Lens> lens_of(Scene& scene, const CalibratedCamera& camera);

    // Each object's id and key, and the next id. A scene that is unpickled adds its objects in
    // order, and then takes these, so that it knows the original's frames.
    using Identities = std::pair<std::vector<std::pair<int, std::uint64_t>>, int>;
    static Identities identities(const Scene& scene);
    static void set_identities(Scene& scene, const Identities& identities);
};

}  // namespace rst
