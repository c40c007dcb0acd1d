// Saves frames and their maps.
#include "app/tasks.hpp"

#include <iostream>

#include "app/checking.hpp"
#include "app/frame_files.hpp"
#include "app/model.hpp"
#include "learn/explain.hpp"
#include "scene/normal_map.hpp"
#include "scene/transforms.hpp"

namespace rst::app {
namespace {

// Lines have no depth, so a wireframe's maps are those of its faces.
View filled(View view) {
    view.wireframe = false;
    return view;
}

// One pass for the maps, if any are wanted, and one for the colours.
Frame read_frame(const Options& options, const Subject& subject, rasterizer& target,
                 const View& view, const DrawFrame& draw, int wanted, Maps& maps) {
    const auto wants = [&](int any) { return (wanted & any) != 0; };
    Frame frame;
    draw(filled(view));
    if (wanted != 0) {
        target.read_maps((wants(Frame::Depth) ? Maps::Depth : 0) |
                             (wants(Frame::TriangleIds | Frame::Mask) ? Maps::TriangleIds : 0) |
                             (wants(Frame::Normals) ? maps_for_normals : 0),
                         maps);
        frame.depth = maps.depth;
        frame.triangle_ids = maps.triangle_ids;
    }
    if (wants(Frame::Mask)) {
        frame.mask = maps.triangle_ids >= 0;
    }
    if (wants(Frame::Normals)) {
        normal_map(target, maps, {}, frame.normals);
    }
    if (options.explain) {  // It keeps the samples, from which the picture is then made.
        std::cout << learn::explain_pixel(target, options.explain->x, options.explain->y,
                                          subject.shaders);
    }
    if (!options.picture.empty()) {
        if (view.wireframe) {
            draw(view);
        }
        frame.color = picture_of(target, view, options.transparent);
    }
    return frame;
}

double degrees_in_frame(const Options& options, std::size_t number) {
    return options.angle_degrees.value_or(0) +
           (options.frames ? 360.0 * static_cast<double>(number) / *options.frames : 0);
}

void save_frames(const Options& options, const Subject& subject, rasterizer& target, View view,
                 const DrawFrame& draw) {
    FrameFiles files(options, subject.files);
    Maps maps;
    for (std::size_t number = 0; number < files.count(); ++number) {
        view.angle_degrees = degrees_in_frame(options, number);
        files.save(number,
                   read_frame(options, subject, target, view, draw, files.wanted_maps(), maps));
    }
    files.finish();
}

// The model turns about its centre, which to the camera is one more pose.
std::vector<Eigen::Matrix4d> camera_poses(const Options& options, const Mesh& mesh,
                                          std::size_t count) {
    const Eigen::Vector3d center = bounds(mesh).center();
    std::vector<Eigen::Matrix4d> poses = options.poses;
    poses.resize(count, make_pose(options.rvec, options.tvec));
    for (std::size_t number = 0; number < count && (options.frames || options.angle_degrees);
         ++number) {
        poses[number] *=
            translation(center) *
            rotation(options.axis.value_or(mesh.up), degrees_in_frame(options, number)) *
            translation(-center);
    }
    return poses;
}

}  // namespace

void save_calibrated(const Options& options) {
    auto [mesh, model_files] = read_model(options);
    FrameFiles files(options, model_files);
    const std::vector<Eigen::Matrix4d> poses = camera_poses(options, mesh, files.count());

    Scene scene;
    scene.settings = {static_cast<Shading>(options.shading.value_or(Look::Lit)),
                      pattern_of(options.anti_aliasing),
                      options.background,
                      options.culling.value_or(Culling::None),
                      options.kernel,
                      options.threads};
    scene.add(std::move(mesh));
    const int color = options.picture.empty()                     ? 0
                      : options.transparent || options.photograph ? Frame::Alpha
                                                                  : Frame::Color;
    scene.render({options.intrinsics.value_or(cv::Matx33d()), options.size, options.distortion},
                 poses, color | files.wanted_maps(), [&](std::size_t number, const Frame& drawn) {
                     Frame frame = drawn;
                     if (color != 0 && options.photograph) {
                         overlay(drawn.color, options.opacity,
                                 frame.color = options.photograph->clone());
                     }
                     files.save(number, frame);
                 });
    files.finish();
}

int run_without_window(const Options& options, const Subject& subject, rasterizer& target,
                       const View& view, const DrawFrame& draw) {
    int status = 0;
    if (options.task == Task::Check) {
        status = check_pictures(options, subject, view);
    } else {
        save_frames(options, subject, target, view, draw);
    }
    flush_output();
    return status;
}

}  // namespace rst::app
