// Jobs that use only released calls. This is compiled twice: as it is, and against an earlier
// release with `rst` defined as `rst_released`. So it includes nothing that the release lacks.
#include <memory>

#include "bench/scenes.hpp"
#include "contenders.hpp"
#include "scene/camera.hpp"
#include "scene/load_mesh.hpp"
#include "scene/mesh_buffers.hpp"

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

PoseJob pose_job(const std::string& model, int threads) {
    const auto r = std::make_shared<rasterizer>(640, 480);
    r->set_threads(threads);
    const MeshBuffers buffers = load_buffers(*r, load_mesh(model));
    return [=](const cv::Matx33d& camera_matrix, const cv::Vec3d& rvec, const cv::Vec3d& tvec) {
        const Camera camera = calibrated_camera(Mesh(), {640, 480}, camera_matrix, rvec, tvec);
        r->clear(Buffers::Color | Buffers::Depth);
        r->set_view(camera.view);
        r->set_projection(camera.projection);
        draw(*r, buffers);
        r->image();
        r->triangle_ids();
        return r->depth();
    };
}

}  // namespace rst
