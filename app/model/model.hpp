// The model that the program draws: a file, the cow, the floor, or the triangles of main.cpp.
#pragma once

#include <functional>
#include <memory>

#include "app/model/course_shaders.hpp"
#include "app/model/view.hpp"
#include "io/load_mesh.hpp"
#include "io/output/input_files.hpp"
#include "scene/frame_reader.hpp"
#include "scene/mesh_buffers.hpp"

namespace rst::app {

// Takes the arguments of rst::load_mesh.
using MeshLoader = std::function<Mesh(const std::filesystem::path&, const LoadCallbacks&,
                                      const std::filesystem::path&)>;

// main.cpp draws the course's scenes with its own matrices. Everything else is a Scene.
class Model {
public:
    // Loads what the options name, or else takes the triangles. `view` has the triangles' camera.
    Model(const Options& options, const course::Scene& triangles, const View& view,
          const MeshLoader& load = rst::load_mesh);

    // From now on, `draw` makes each frame in `target`. It is given the cow or the floor as buffers
    // of that rasterizer, and for the triangles, buffers with no parts.
    using DrawHomework =
        std::function<void(const View& view, Primitive primitive, const MeshBuffers& mesh)>;
    void draw_with(rasterizer& target, DrawHomework draw);

    const View& first_view() const { return first_view_; }
    // Of the turn or the file of poses that the options ask for.
    View view_of_frame(int number) const;
    const io::InputFiles& files() const { return files_; }

    // As Scene::render. The colour is over the options' backdrop, and has alpha only if that is
    // transparent and Frame::Alpha is wanted.
    void render(const View& view, int wanted, Frame& frame);
    // Renders every frame, on several threads where it can, and passes each to `use`.
    void render_all(int wanted, const std::function<void(int number, Frame& frame)>& use);

    // These look into the frame of the latest render().
    rasterizer& last_frame();
    const Lens* distorting_lens() const { return lens_.get(); }  // Null if there is no distortion.
    const CourseShaders& shaders() const { return shaders_; }

private:
    void fit_shaders_to(const View& view);
    int over_backdrop(int wanted) const;
    void lay_over_photograph(int wanted, Frame& frame) const;

    const Options& options_;
    std::shared_ptr<Mesh> mesh_;
    io::InputFiles files_;
    Sphere bounds_;
    View first_view_;
    CourseShaders shaders_;

    Scene scene_;
    std::shared_ptr<const Lens> lens_;

    rasterizer* homework_ = nullptr;
    DrawHomework draw_homework_;
    MeshBuffers buffers_;
    FrameReader reader_;
};

}  // namespace rst::app
