// An object of a Scene, and how it is drawn with a rasterizer.
#pragma once

#include <memory>
#include <optional>

#include "mesh/bounds.hpp"
#include "mesh/deformer.hpp"
#include "scene/frame_reader.hpp"
#include "scene/mesh_buffers.hpp"

namespace rst {

struct SceneObject {
    std::uint64_t key;  // At random, as frames travel between processes.
    const Mesh* mesh;
    Eigen::Matrix4d pose;
    // These two are its mesh's, until it gets vertices of its own. A point cloud has no buffers.
    MeshBuffers buffers;
    Eigen::AlignedBox3d box;
    std::shared_ptr<const Deformer::Shape> own_shape = nullptr;
    bool is_visible = true;
    std::optional<Eigen::Vector3f> color = std::nullopt;
    float opacity = 1;
    Shader shader = nullptr;

    bool is_cloud() const { return mesh->triangles.empty(); }
    // The mesh's normals hold only while the object has the mesh's shape.
    bool has_mesh_normals() const { return own_shape == nullptr && !mesh->normals.empty(); }
    const std::vector<Eigen::Vector3f>& positions() const {
        return own_shape != nullptr ? own_shape->positions : mesh->positions;
    }
    // From those positions to the world.
    Eigen::Matrix4d to_world() const;
    // Its mesh, and any cloud beside that, in the world.
    std::vector<PlacedMesh> placed() const;
};

using SceneObjects = std::vector<std::pair<int, const SceneObject*>>;  // With their ids.

// What one thread draws a Scene's frames with.
class SceneWorker {
public:
    // The buffers are copied if their version is not that of the last frame.
    struct Source {
        const BufferStore& buffers;
        std::uint64_t version;
        SceneObjects objects;
        std::shared_ptr<const Lens> lens;
        double z_near, z_far;
        std::shared_ptr<const Lens> outline_lens;  // Of a finer frame, if outlines are drawn.
    };

    void render(const Source& source, const Eigen::Matrix4d& pose, Scene::Settings settings,
                int wanted, Frame& frame);
    rasterizer& target() { return target_.value(); }

private:
    void draw_objects(const Source& source, const Eigen::Matrix4d& pose,
                      const Scene::Settings& settings, Primitive primitive);

    std::optional<rasterizer> target_;
    std::optional<std::uint64_t> version_;
    FrameReader reader_;
    std::unique_ptr<SceneWorker> outline_worker_;
    Frame outline_maps_;
};

}  // namespace rst
