// Builds the model, view and projection matrices, feeds triangles to the rasterizer, and shows
// or saves the frame.
#include <Eigen/Core>
#include <exception>

#include "app/model.hpp"
#include "app/options.hpp"
#include "app/tasks.hpp"
#include "app/terminal.hpp"
#include "app/view.hpp"
#include "app/window.hpp"
#include "platform/platform.hpp"
#include "rasterizer.hpp"
#include "scene/course_scene.hpp"
#include "scene/transforms.hpp"

namespace {

using Eigen::Matrix4f;
using Eigen::Vector3d;
using namespace rst;

// Turns the model about an axis through the pivot. Read products from right to left.
Matrix4f get_model_matrix(double angle_degrees, const Vector3d& axis, const Vector3d& pivot) {
    return (translation(pivot) * rotation(axis, angle_degrees) * translation(-pivot)).cast<float>();
}

// Moves the eye to the origin, then turns the world so that the eye looks down -z.
Matrix4f get_view_matrix(const Vector3d& eye, const Vector3d& target, const Vector3d& up) {
    return (look_along(target - eye, up) * translation(-eye)).cast<float>();
}

// Squashes the frustum into a box, moves the box to the origin, and scales it to the unit cube.
// Near and far may both be positive or both negative.
Matrix4f get_projection_matrix(double fov_degrees, double aspect, double z_near, double z_far) {
    const ViewBox box = frustum_box(fov_degrees, aspect, z_near, z_far);
    return (scale_to_unit_cube(box) * move_to_origin(box) * squash_frustum(box)).cast<float>();
}

app::Subject load_course_scene(rasterizer& r, course::SceneName name) {
    const course::Scene scene = course::scene(name);
    const pos_buf_id positions = r.load_positions(scene.positions);
    const ind_buf_id indices = r.load_indices(scene.indices);
    Surface surface;
    surface.colors = r.load_colors(scene.colors);
    return {{positions, {{indices, surface}}}, bounding_sphere(scene.positions, scene.indices)};
}

void draw_frame(rasterizer& r, const MeshBuffers& mesh, const app::View& view) {
    r.clear(Buffers::Color | Buffers::Depth);

    r.set_model(get_model_matrix(view.angle_degrees, view.axis, view.pivot));
    r.set_view(get_view_matrix(view.eye, view.target, view.up));
    r.set_projection(view.special_projection().value_or(
        get_projection_matrix(view.fov_degrees, view.aspect, view.z_near, view.z_far)));
    r.set_depth_clip(true);

    for (const MeshBuffers::Part& part : mesh.parts) {
        if (view.wireframe) {
            r.draw(mesh.positions, part.indices, Primitive::Line);
        } else {
            r.draw(mesh.positions, part.indices, part.surface);
        }
    }
}

int run(const app::Options& options) {
    if (app::answer_question(options)) {
        return 0;
    }
    if (options.task == app::Task::SaveCalibrated) {
        app::save_calibrated(options);
        return 0;
    }
    rasterizer r = app::make_rasterizer(options);
    const bool has_mesh = !options.model.empty() || options.scene == course::SceneName::Cow;
    const app::Subject subject =
        has_mesh ? app::load_model(r, options) : load_course_scene(r, options.scene);
    const auto draw = [&](const app::View& view) { draw_frame(r, subject.buffers, view); };

    app::View view = app::first_view(options, subject);
    if (options.task != app::Task::Window) {
        return app::run_without_window(options, subject, r, view, draw);
    }

    app::Window window(r, view, options.transparent);
    while (true) {
        window.show(view, draw);
        const char key = window.wait(view);
        if (key == 'a') {
            view.angle_degrees += 10;
        } else if (key == 'd') {
            view.angle_degrees -= 10;
        } else if (key == 'q' || key == app::escape_key) {
            return 0;
        }
    }
}

}  // namespace

int main(int argc, char** argv) {
    app::silence_opencv();
    try {
        return run(app::parse_options(platform::start_program(argc, argv)));
    } catch (const std::exception& error) {
        app::print_error(error);
        return app::error_status;
    }
}
