// Draws a Scene's objects with the rasterizer's own calls, each as its settings say.
#include "scene/object.hpp"

#include <algorithm>

#include "base/transforms.hpp"
#include "readback/inspector.hpp"
#include "scene/framing.hpp"
#include "scene/outlines.hpp"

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

// The projection's third row, if the camera clips by depth. The rasterizer needs both planes, so
// one that the camera lacks is put where it cuts nothing. An orthographic camera clips at its eye.
std::optional<pipeline::Row> clipping_row(const SceneWorker::Source& source,
                                          const Eigen::Matrix4d& pose) {
    double farthest = 1e-30;
    for (const auto& [id, object] : source.objects) {
        const Eigen::RowVector4d depth = pose.row(2) * object->pose;
        farthest =
            std::max(farthest, std::abs(depth.head<3>().dot(object->box.center()) + depth[3]) +
                                   depth.head<3>().norm() * object->box.diagonal().norm());
    }
    const double f = std::min(source.z_far, 2 * std::min(farthest + source.z_near, 1e30));
    if (source.lens->is_orthographic()) {
        return {{0, 0, -2 / (f - source.z_near), -(f + source.z_near) / (f - source.z_near)}};
    }
    if (source.z_near == 0 && f > farthest) {
        return std::nullopt;  // What is behind the eye goes in any case.
    }
    const double n = std::max(source.z_near, 1e-9 * f);
    return {{0, 0, -(f + n) / (f - n), -2 * f * n / (f - n)}};
}

// `cloud` is the object's mesh, or the points beside its faces.
PlacedCloud::Lighting lighting_of(const SceneObject& object, const Mesh& cloud, Shading shading) {
    const auto has_several_colors = [&] {
        return std::adjacent_find(cloud.colors.begin(), cloud.colors.end(),
                                  std::not_equal_to<>()) != cloud.colors.end();
    };
    if (shading == Shading::Unlit || (!object.color && has_several_colors())) {
        return PlacedCloud::Unlit;
    }
    const bool has_normals = object.is_cloud() ? object.has_mesh_normals() : !cloud.normals.empty();
    return has_normals ? PlacedCloud::ByNormals : PlacedCloud::ByDepth;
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

std::vector<PlacedMesh> SceneObject::placed() const {
    std::vector<PlacedMesh> all{{mesh, &positions(), Eigen::Affine3d(to_world())}};
    for (const Mesh& cloud : mesh->clouds) {
        all.push_back(
            {&cloud, &cloud.positions, Eigen::Affine3d(pose * translation(cloud.origin))});
    }
    return all;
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
    if (source.outline_lens != nullptr) {
        const Source finer{source.buffers, source.version, source.objects, source.outline_lens,
                           source.z_near,  source.z_far,   nullptr};
        outline_worker_ =
            outline_worker_ ? std::move(outline_worker_) : std::make_unique<SceneWorker>();
        outline_worker_->render(finer, pose, settings, maps_for_outlines, outline_maps_);
        draw_outlines(outline_maps_, *finer.lens, source.objects, pose,
                      platform::ThreadPool::of(settings.threads), frame.color);
    }
}

void SceneWorker::draw_objects(const Source& source, const Eigen::Matrix4d& pose,
                               const Scene::Settings& settings, Primitive primitive) {
    rasterizer& r = *target_;
    const bool is_perspective = !source.lens->is_orthographic();
    r.clear(Buffers::Color | Buffers::Depth);
    r.set_projection(source.lens->projection());
    const std::optional<pipeline::Row> planes = clipping_row(source, pose);
    r.set_depth_clip(planes.has_value());
    Inspector(r).set_projection_z(planes.value_or(pipeline::Row{}));
    reader_.lens = source.lens;
    reader_.parts.clear();
    std::vector<PlacedCloud> clouds;
    MeshBuffers buffers;
    for (const auto& [id, object] : source.objects) {
        for (const auto& [mesh, positions, to_world] : object->placed()) {
            // In double, where the large parts of far-off coordinates cancel.
            Eigen::Matrix4d to_eye = view_of(pose) * to_world.matrix();
            to_eye.row(3) << 0, 0, 0, 1;
            r.set_model(to_eye.cast<float>());
            if (mesh->triangles.empty()) {
                const auto [model, view, projection] = Inspector(r).matrices();
                clouds.push_back({id,
                                  static_cast<int>(object->mesh->triangles.size()),
                                  mesh,
                                  positions,
                                  object->color,
                                  lighting_of(*object, *mesh, settings.shading),
                                  {projection * model, model, is_perspective, r.layout(), false}});
                continue;
            }
            buffers = object->buffers;
            for (MeshBuffers::Part& part : buffers.parts) {
                apply_settings(*object, settings, part.surface);
                reader_.parts.push_back({id, object->has_mesh_normals() ? mesh : nullptr});
            }
            r.set_culling(culling_for(to_eye, settings.culling));
            draw(r, buffers, primitive);
        }
    }
    reader_.points.draw(std::move(clouds), *source.lens, {source.z_near, source.z_far}, settings);
}

}  // namespace rst
