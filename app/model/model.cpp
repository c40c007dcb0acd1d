// Loads the model, and renders it: as a Scene, or through the drawing code of main.cpp.
#include "app/model/model.hpp"

#include <algorithm>
#include <stdexcept>

#include "app/loading.hpp"
#include "learn/black_edge.hpp"
#include "learn/cow.hpp"
#include "learn/floor.hpp"
#include "scene/inspector.hpp"

namespace rst::app {
namespace {

constexpr int color_maps = Frame::Color | Frame::Alpha;

Mesh mesh_of(const course::Scene& triangles) {
    Mesh mesh;
    mesh.positions = triangles.positions;
    mesh.triangles = triangles.indices;
    mesh.colors = triangles.colors;
    return mesh;
}

// An orthographic view looks the same from any distance, so its eye is easily taken for a
// direction.
void warn_if_sliced(const Mesh& mesh, const CalibratedCamera& camera) {
    const std::vector<int> used = used_positions(mesh);
    if (std::any_of(used.begin(), used.end(), [&](int i) {
            return (camera.pose * (mesh.origin + mesh.positions[i].cast<double>()).homogeneous())
                       .z() < 0;
        })) {
        print_warning(
            "a part of the model is behind --eye, and is cut away. To see all of it from that "
            "direction, give --view in place of --eye; to cut it on purpose, add --near 0");
    }
}

}  // namespace

Model::Model(const Options& options, const course::Scene& triangles, const View& view,
             const MeshLoader& load)
    : options_(options), mesh_(std::make_shared<Mesh>()) {
    Mesh& mesh = *mesh_;
    Loading loading;
    const bool is_cow = options.scene == course::SceneName::Cow;
    const auto cows_folder = [&] {
        return is_cow || !options.assets.empty() ? learn::find_cow(options.assets, {})
                                                 : options.model.parent_path();
    };
    if (!options.model.empty()) {
        mesh = load(options.model, loading.callbacks, options.assets);
    } else if (is_cow) {
        mesh = learn::load_cow(cows_folder(), loading.callbacks).mesh;
        mesh.materials.emplace_back().color = learn::cow_color;
        mesh.parts = {{0, mesh.triangles.size(), 0}};
    } else {
        mesh = options.has_mesh() ? learn::floor_mesh() : mesh_of(triangles);
    }
    if (mesh.triangles.empty() &&
        (options.explain || options.anti_aliasing == AntiAliasing::Coverage)) {
        throw std::invalid_argument(
            "--explain and --aa coverage follow triangles, and the model is a point cloud");
    }
    if (options.shows_both_sides) {
        mesh.one_sided.clear();
    }
    if (options.course_shader) {
        const bool is_texture = options.course_shader == learn::CourseShading::Texture;
        const auto cows_map = [&] {
            return learn::load_cow_map(cows_folder(),
                                       is_texture ? learn::CowMap::Texture : learn::CowMap::Heights,
                                       loading.callbacks);
        };
        shaders_ = {*options.course_shader, mesh, cows_map, is_cow ? Wrap::Clamp : Wrap::Repeat};
    }
    files_ = loading.files;
    bounds_ = bounding_sphere(mesh);
    first_view_ = app::first_view(options, bounds_, mesh.up, view);
    if (options.is_homework()) {
        return;
    }
    scene_.settings = options.settings;
    scene_.set_color(scene_.add(mesh_), options.color);
    if (shaders_) {
        shaders_.load_maps([&](const auto&... map) { return scene_.load_texture(map...); });
    }
    const std::shared_ptr<const Lens> lens = SceneInspector::lens_of(scene_, first_view_.camera());
    lens_ = lens->is_distorted() ? lens : nullptr;  // No view changes a lens that distorts.
    if (options.camera.orthographic && options.camera.eye && !options.camera.z_near) {
        warn_if_sliced(mesh, first_view_.camera());
    }
    if (lens->blind_share() > 0.01) {
        print_warning(cv::format(
            "the distortion folds the picture over, so that %.0f%% of the pixels have no ray and "
            "show the background: check the order of its coefficients, and the size",
            100 * lens->blind_share()));
    }
}

void Model::draw_with(rasterizer& target, DrawHomework draw) {
    homework_ = &target;
    draw_homework_ = std::move(draw);
    if (options_.has_mesh()) {
        buffers_ = load_buffers(target, *mesh_, options_.settings.shading);
    }
    if (shaders_) {
        shaders_.load_maps([&](const auto&... map) { return target.load_texture(map...); });
    }
    reader_.parts = {{0, mesh_.get()}};
}

View Model::view_of_frame(int number) const {
    View view = first_view_;
    if (options_.camera.poses.empty()) {
        view.angle_degrees += 360.0 * number / options_.outputs.frames.value_or(1);
    } else {
        view.set_pose(options_.camera.poses[number], bounds_);
    }
    return view;
}

// The course's lights stand where they suit the cow, so a model is lit as if it lay there.
void Model::fit_shaders_to(const View& view) {
    const Eigen::Vector3d eye = options_.camera.poses.empty() ? first_view_.eye : view.eye;
    const double distance = std::max((eye - bounds_.center).norm(), bounds_.radius);
    shaders_.scale =
        options_.model.empty() ? 1 : static_cast<float>(course::cow_eye_distance / distance);
    shaders_.filter = view.settings.filter.value_or(Filter::Nearest);
    const Shader shader = shaders_ ? Shader(shaders_) : nullptr;
    for (MeshBuffers::Part& part : buffers_.parts) {
        part.surface.shader = shader;
        part.surface.filter = view.settings.filter;
    }
    if (homework_ == nullptr) {
        scene_.settings = view.settings;
        scene_.set_shader(0, shader);
    }
}

int Model::over_backdrop(int wanted) const {
    const bool has_alpha = options_.backdrop.photograph ||
                           (options_.backdrop.transparent && (wanted & Frame::Alpha) != 0);
    return (wanted & color_maps) == 0
               ? wanted
               : (wanted & ~color_maps) | (has_alpha ? Frame::Alpha : Frame::Color);
}

void Model::lay_over_photograph(int wanted, Frame& frame) const {
    if (options_.backdrop.photograph && (wanted & color_maps) != 0) {
        const cv::Mat drawn = std::exchange(frame.color, options_.backdrop.photograph->clone());
        overlay(drawn, options_.backdrop.opacity, frame.color);
    }
}

void Model::render(const View& view, int wanted, Frame& frame) {
    fit_shaders_to(view);
    if (homework_ != nullptr) {
        const auto draw = [&](Primitive primitive) { draw_homework_(view, primitive, buffers_); };
        reader_.render(*homework_, view.settings, draw, over_backdrop(wanted), frame);
    } else {
        scene_.render(view.camera(), over_backdrop(wanted), frame);
    }
    if (view.shows_black_edge() && (wanted & color_maps) != 0) {
        frame.color = learn::black_edge_picture(last_frame());
        if (lens_ != nullptr) {
            cv::Mat pinhole_picture = std::move(frame.color);
            lens_->distort(pinhole_picture, true, pipeline::pack(view.settings.background),
                           frame.color);
        }
    } else {
        lay_over_photograph(wanted, frame);
    }
}

// Frames that are looked into, or that each have their own shader, come one after another.
void Model::render_all(int wanted, const std::function<void(int, Frame&)>& use) {
    const int count = options_.outputs.frames.value_or(1);
    if (homework_ != nullptr || options_.explain || first_view_.shows_black_edge() ||
        (shaders_ && !options_.camera.poses.empty())) {
        Frame frame;
        for (int number = 0; number < count; ++number) {
            render(view_of_frame(number), wanted, frame);
            use(number, frame);
        }
        return;
    }
    std::vector<Eigen::Matrix4d> poses(count);
    for (int number = 0; number < count; ++number) {
        poses[number] = view_of_frame(number).camera().pose;
    }
    fit_shaders_to(first_view_);
    scene_.render(first_view_.camera(), poses, over_backdrop(wanted),
                  [&](std::size_t number, Frame& frame) {
                      lay_over_photograph(wanted, frame);
                      use(static_cast<int>(number), frame);
                  });
}

rasterizer& Model::last_frame() {
    return homework_ != nullptr ? *homework_ : SceneInspector::last_frame(scene_);
}

}  // namespace rst::app
