// Draws a Scene's objects with the rasterizer's own calls, each as its settings say.
#include "scene/object.hpp"

#include <algorithm>

#include "base/transforms.hpp"
#include "readback/inspector.hpp"
#include "scene/framing.hpp"

namespace rst {
namespace {

// From the camera's frame, which looks down +z with y down.
Light in_eye_space(Light light) {
    light.vector = light.vector.cwiseProduct(Eigen::Vector3f(1, -1, -1));
    light.vector /= light.is_position ? 1 : light.vector.cwiseAbs().maxCoeff();
    return light;
}

// Changes the surface that a part has from its material.
void apply_settings(const SceneObject& object, const Scene::Settings& settings, Surface& surface) {
    if (object.color) {
        surface.color = *object.color;
        surface.colors.reset();
        surface.emission.setZero();
        surface.has_linear_colors = false;
        surface.is_painted = true;
    }
    // What a file has as unlit stays so, unless it is painted.
    if (surface.shading != Shading::Unlit || object.color || settings.shading == Shading::Normals) {
        surface.shading = settings.shading;
    }
    surface.fade = object.opacity;
    surface.shader = object.shader;
    surface.shows_edges = settings.edges;
    surface.filter = settings.filter;
    if (settings.light) {
        surface.light.emplace(in_eye_space(*settings.light));
    }
}

// An orthographic camera clips at its eye, and so needs a far plane too, beyond every object.
Eigen::Matrix4f projection_for(const SceneWorker::Source& source, const Eigen::Matrix4d& pose) {
    Eigen::Matrix4f projection = source.lens->projection();
    if (source.lens->is_orthographic()) {
        double farthest = 1e-30;
        for (const auto& [id, object] : source.objects) {
            const Eigen::RowVector4d depth = pose.row(2) * object->pose;
            farthest =
                std::max(farthest, std::abs(depth.head<3>().dot(object->box.center()) + depth[3]) +
                                       depth.head<3>().norm() * object->box.diagonal().norm());
        }
        projection.row(2) << 0, 0, static_cast<float>(-1 / std::min(farthest, 1e30)), -1;
    }
    return projection;
}

// A mirrored object keeps its own front and back.
Culling culling_for(const Eigen::Matrix4d& to_eye, Culling culling) {
    const bool swaps = culling != Culling::None && to_eye.topLeftCorner<3, 3>().determinant() < 0;
    return !swaps ? culling : culling == Culling::Back ? Culling::Front : Culling::Back;
}

}  // namespace

Eigen::Matrix4d SceneObject::to_world() const {
    return pose * translation(own_shape != nullptr ? own_shape->origin : mesh->origin);
}

void SceneWorker::render(const Source& source, const Eigen::Matrix4d& pose,
                         Scene::Settings settings, int wanted, Frame& frame) {
    const cv::Size size = source.lens->pinhole_size();
    if (!target_ || target_->layout().size() != size) {
        target_.emplace(size.width, size.height);
        version_.reset();
    }
    if (std::exchange(version_, source.version) != source.version) {
        static_cast<BufferStore&>(*target_) = source.buffers;
    }
    const int color = wanted & (Frame::Color | Frame::Alpha);
    if ((wanted & Frame::Alpha) != 0) {
        settings.background.setZero();  // Colours with alpha are exact on black.
    } else if (color == 0) {
        settings.sample_pattern = SamplePattern::Center;  // The plain loop draws in any case.
    }
    reader_.render(
        *target_, settings,
        [&](Primitive primitive) { draw_objects(source, pose, settings, primitive); }, wanted,
        frame);
}

void SceneWorker::draw_objects(const Source& source, const Eigen::Matrix4d& pose,
                               const Scene::Settings& settings, Primitive primitive) {
    rasterizer& r = *target_;
    const bool is_perspective = !source.lens->is_orthographic();
    r.clear(Buffers::Color | Buffers::Depth);
    r.set_projection(projection_for(source, pose));
    r.set_depth_clip(!is_perspective);  // In perspective, what is behind the eye goes in any case.
    reader_.lens = source.lens;
    reader_.parts.clear();
    std::vector<PlacedCloud> clouds;
    MeshBuffers buffers;
    for (const auto& [id, object] : source.objects) {
        // In double, where the large parts of far-off coordinates cancel.
        Eigen::Matrix4d to_eye = view_of(pose) * object->to_world();
        to_eye.row(3) << 0, 0, 0, 1;
        r.set_model(to_eye.cast<float>());
        const bool has_own_normals = object->own_shape == nullptr && !object->mesh->normals.empty();
        if (object->is_cloud()) {
            const auto [model, view, projection] = Inspector(r).matrices();
            clouds.push_back({id,
                              object->mesh,
                              &object->positions(),
                              object->color,
                              has_own_normals && settings.shading != Shading::Unlit,
                              {projection * model, model, is_perspective, r.layout(), false}});
            continue;
        }
        buffers = object->buffers;
        for (MeshBuffers::Part& part : buffers.parts) {
            apply_settings(*object, settings, part.surface);
            reader_.parts.push_back({id, has_own_normals ? object->mesh : nullptr});
        }
        r.set_culling(culling_for(to_eye, settings.culling));
        draw(r, buffers, primitive);
    }
    reader_.points.draw(std::move(clouds), r.layout().size(), settings);
}

}  // namespace rst
