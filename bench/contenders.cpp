// Jobs that use only released calls. This is compiled twice: as it is, and against an earlier
// release with `rst` defined as `rst_released`. So it includes nothing that the release lacks.
#include <memory>

#include "bench/scenes.hpp"
#include "contenders.hpp"

namespace rst {

Contenders contenders(int threads) {
    using namespace bench;
    const auto loaded = [=](const Scene& scene) {
        return std::make_shared<LoadedScene>(scene, SamplePattern::Grid2x2, Kernel::Vector,
                                             threads);
    };
    Contenders jobs;
    for (const auto& make_scene : benchmark_scenes()) {
        const Scene scene = make_scene();
        jobs.emplace_back(scene.name, [own = loaded(scene)] { return own->frame(); });
    }
    jobs.emplace_back("bunny, lit", [own = loaded(bunny(Shading::Lit))] { return own->frame(); });
    jobs.emplace_back("bunny, wireframe", [own = loaded(bunny())] {
        own->target.clear(Buffers::Color | Buffers::Depth);
        own->target.draw(own->positions, own->indices, Primitive::Line);
        return own->target.image();
    });
    for (const Scene& scene : {bunny(), sphere(1000000)}) {
        jobs.emplace_back(scene.name + ", first frame", [=] { return loaded(scene)->frame(); });
    }
    return jobs;
}

}  // namespace rst
