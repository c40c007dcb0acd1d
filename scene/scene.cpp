// Keeps a Scene's meshes in buffers and its objects in order, and shares its frames among threads.
#include "scene/scene.hpp"

#include <algorithm>
#include <map>
#include <random>
#include <string>
#include <utility>

#include "pipeline/draw_call.hpp"
#include "scene/checks.hpp"
#include "scene/framing.hpp"
#include "scene/inspector.hpp"
#include "scene/interpolate.hpp"
#include "scene/outlines.hpp"

namespace rst {
namespace {

using platform::ThreadPool;

ThreadPool pool_of(const Scene::Settings& settings) {
    return ThreadPool::of(pipeline::checked_threads(settings.threads));
}

void check_mesh(const Mesh* mesh) {
    check_argument(mesh != nullptr && !mesh->positions.empty(), "mesh", "it has no vertices");
    const std::size_t count = mesh->positions.size();
    const auto is_inside = [&](const Eigen::Vector3i& triangle) {
        return triangle.minCoeff() >= 0 && triangle.maxCoeff() < static_cast<int>(count);
    };
    const auto fits = [&](const auto& values) { return values.empty() || values.size() == count; };
    check_argument(std::all_of(mesh->triangles.begin(), mesh->triangles.end(), is_inside) &&
                       fits(mesh->normals) && fits(mesh->colors) && fits(mesh->tex_coords) &&
                       fits(mesh->computed_normals) && fits(mesh->file_vertices),
                   "mesh", "its triangles or attributes do not fit its positions");
    for (const Mesh& cloud : mesh->clouds) {
        check_argument(cloud.triangles.empty() && !mesh->triangles.empty(), "mesh",
                       "its `clouds` must be points, beside faces");
        check_mesh(&cloud);
    }
}

}  // namespace

struct Scene::State {
    struct SharedMesh {
        std::shared_ptr<const Mesh> mesh;
        MeshBuffers buffers;
        Eigen::AlignedBox3d box;
        int users = 0;
        std::shared_ptr<const Deformer> deformer = nullptr;  // Made when it is first needed.
    };

    BufferStore buffers;
    std::uint64_t version = 0;  // Of the buffers.
    std::map<const Mesh*, SharedMesh> meshes;
    std::map<int, SceneObject> objects;
    int next_id = 0;
    // The last few, as a rig's cameras take turns. The latest is first.
    std::vector<std::shared_ptr<const Lens>> lenses;

    // A copy of a scene has threads of its own.
    struct Workers : std::vector<SceneWorker> {
        Workers() : vector(1) {}
        Workers(const Workers& /*other*/) : Workers() {}
        Workers& operator=(const Workers& other) = delete;
    } workers;

    SceneObject& at(int id) {
        const auto found = objects.find(id);
        if (found == objects.end()) {
            throw std::invalid_argument("object: the scene has none with the id " +
                                        std::to_string(id) + "; it was removed, or never added");
        }
        return found->second;
    }

    // Binding each part once lets all the workers share what the kernel works out from it.
    void publish(const MeshBuffers& loaded) {
        ++version;
        for (const MeshBuffers::Part& part : loaded.parts) {
            buffers.bind(loaded.positions, part.indices, part.surface);
        }
    }

    MeshBuffers load(const Mesh& mesh) {
        if (mesh.triangles.empty()) {
            std::for_each(mesh.colors.begin(), mesh.colors.end(), pipeline::checked_rgb);
            return {};
        }
        std::optional<Mesh> with_normals;
        if (mesh.normals.empty()) {
            with_normals.emplace(mesh).normals = vertex_normals(mesh.positions, mesh.triangles);
        }
        MeshBuffers loaded = load_by_material(buffers, with_normals ? *with_normals : mesh);
        publish(loaded);
        return loaded;
    }

    void unload_own_shape(const SceneObject& object) {
        if (object.own_shape != nullptr && !object.is_cloud()) {
            buffers.unload(object.buffers.positions);
            buffers.unload(*object.buffers.parts[0].surface.normals);
        }
    }

    std::shared_ptr<const Lens> lens_of(const CalibratedCamera& camera, const Settings& chosen,
                                        int wanted) {
        constexpr std::size_t most_lenses = 8;
        const bool has_color = (wanted & (Frame::Color | Frame::Alpha)) != 0;
        check_camera(camera, has_color ? chosen.sample_pattern : SamplePattern::Center);
        auto found = std::find_if(lenses.begin(), lenses.end(),
                                  [&](const auto& lens) { return lens->is_of(camera); });
        if (found == lenses.end()) {
            std::shared_ptr<const Lens> lens = std::make_shared<Lens>(camera, pool_of(chosen));
            lenses.resize(std::min(lenses.size() + 1, most_lenses));
            *(found = lenses.end() - 1) = std::move(lens);
        }
        std::rotate(lenses.begin(), found, found + 1);
        return lenses.front();
    }

    SceneObjects visible() const {
        SceneObjects found;
        for (const auto& [id, object] : objects) {
            if (object.is_visible) {
                found.emplace_back(id, &object);
            }
        }
        return found;
    }

    std::vector<PlacedMesh> placed() const {
        std::vector<PlacedMesh> all;
        for (const auto& [id, object] : visible()) {
            const std::vector<PlacedMesh> own = object->placed();
            all.insert(all.end(), own.begin(), own.end());
        }
        return all;
    }

    SceneWorker::Source source_for(const CalibratedCamera& camera, const Settings& chosen,
                                   int wanted) {
        check_argument(wanted >= 0 && wanted < 2 * Frame::IsEmpty, "wanted",
                       "join the maps of Frame with |");
        const bool has_outlines =
            chosen.outlines && !chosen.wireframe && (wanted & (Frame::Color | Frame::Alpha)) != 0;
        return {buffers,
                version,
                visible(),
                lens_of(camera, chosen, wanted),
                camera.z_near,
                camera.z_far,
                has_outlines ? lens_of(outline_camera(camera), chosen, 0) : nullptr};
    }

    void sign(Frame& frame, int wanted) const {
        if ((wanted & Frame::ObjectIds) != 0) {
            frame.object_keys.clear();
            for (const auto& [id, object] : objects) {
                frame.object_keys.push_back(object.key);
            }
        }
    }
};

Scene::Scene() : state_(std::make_unique<State>()) {}
Scene::~Scene() = default;

Scene::Scene(const Scene& other)
    : settings(other.settings), state_(std::make_unique<State>(*other.state_)) {}

Scene& Scene::operator=(const Scene& other) {
    Scene copy(other);
    std::swap(settings, copy.settings);
    std::swap(state_, copy.state_);
    return *this;
}

int Scene::add(Mesh mesh, const Eigen::Matrix4d& pose) {
    return add(std::make_shared<const Mesh>(std::move(mesh)), pose);
}

int Scene::add(const std::shared_ptr<const Mesh>& mesh, const Eigen::Matrix4d& pose) {
    check_object_pose(pose);
    if (state_->meshes.count(mesh.get()) == 0) {
        check_mesh(mesh.get());
        state_->meshes.emplace(mesh.get(),
                               State::SharedMesh{mesh, state_->load(*mesh), rst::bounds(*mesh)});
    }
    State::SharedMesh& shared = state_->meshes.at(mesh.get());
    std::random_device random;
    state_->objects.emplace(state_->next_id,
                            SceneObject{std::uniform_int_distribution<std::uint64_t>()(random),
                                        mesh.get(), pose, shared.buffers, shared.box});
    ++shared.users;
    return state_->next_id++;
}

void Scene::remove(int object) {
    const SceneObject& own = state_->at(object);
    state_->unload_own_shape(own);
    if (State::SharedMesh& shared = state_->meshes.at(own.mesh); --shared.users == 0) {
        if (!own.is_cloud()) {
            unload(state_->buffers, shared.buffers);
        }
        state_->meshes.erase(own.mesh);
    }
    ++state_->version;
    state_->objects.erase(object);
}

void Scene::set_pose(int object, const Eigen::Matrix4d& pose) {
    check_object_pose(pose);
    state_->at(object).pose = pose;
}

void Scene::set_visible(int object, bool is_visible) {
    state_->at(object).is_visible = is_visible;
}

void Scene::set_color(int object, const std::optional<Eigen::Vector3f>& color) {
    check_argument(!color || (color->array() >= 0 && color->array() <= 255).all(), "color",
                   "its channels run from 0 to 255");
    state_->at(object).color = color;
}

void Scene::set_opacity(int object, float opacity) {
    SceneObject& own = state_->at(object);
    check_argument(opacity >= (own.is_cloud() ? 1 : 0) && opacity <= 1, "opacity",
                   "it runs from 0 to 1, and a point cloud's is 1");
    own.opacity = opacity;
}

void Scene::set_shader(int object, Shader shader) {
    SceneObject& own = state_->at(object);
    check_argument(!shader || !own.is_cloud(), "shader",
                   "it needs faces, and the object is a point cloud");
    own.shader = std::move(shader);
}

void Scene::set_vertices(int object, const std::vector<Eigen::Vector3d>& vertices) {
    SceneObject& own = state_->at(object);
    std::shared_ptr<const Deformer>& deformer = state_->meshes.at(own.mesh).deformer;
    deformer = deformer != nullptr ? deformer : std::make_shared<Deformer>(*own.mesh);
    const auto shape = std::make_shared<Deformer::Shape>(deformer->shape(vertices));
    if (!own.is_cloud()) {
        const pos_buf_id positions = state_->buffers.load_positions(shape->positions);
        const nor_buf_id normals = state_->buffers.load_normals(std::exchange(shape->normals, {}));
        state_->unload_own_shape(own);
        own.buffers.positions = positions;
        for (MeshBuffers::Part& part : own.buffers.parts) {
            part.surface.normals = normals;
        }
        state_->publish(own.buffers);
    }
    own.box = shape->box;
    for (const Mesh& cloud : own.mesh->clouds) {
        own.box.extend(rst::bounds(cloud));
    }
    own.own_shape = shape;
}

tex_buf_id Scene::load_texture(const cv::Mat& picture, const TextureOptions& options) {
    ++state_->version;
    return state_->buffers.load_texture(picture, options);
}

Eigen::Matrix4d Scene::pose(int object) const {
    return state_->at(object).pose;
}

bool Scene::is_visible(int object) const {
    return state_->at(object).is_visible;
}

std::optional<Eigen::Vector3f> Scene::color(int object) const {
    return state_->at(object).color;
}

float Scene::opacity(int object) const {
    return state_->at(object).opacity;
}

Eigen::AlignedBox3d Scene::bounds() const {
    Eigen::AlignedBox3d box;
    for (const auto& [mesh, positions, to_world] : state_->placed()) {
        for (const int i : used_positions(*mesh)) {
            box.extend(to_world * Eigen::Vector3d((*positions)[i].cast<double>()));
        }
    }
    return box;
}

CalibratedCamera Scene::framing_camera(cv::Size size, const std::optional<Eigen::Vector3d>& up,
                                       const Framing& framing) const {
    const SceneObjects visible = state_->visible();
    check_argument(!visible.empty(), "scene", "it has no visible object to frame");
    const SceneObject& first = *visible[0].second;
    return rst::framing_camera(sphere_round(state_->placed()), size,
                               up.value_or(first.pose.topLeftCorner<3, 3>() * first.mesh->up),
                               framing);
}

std::vector<Eigen::Vector3d> Scene::vertices(int object) const {
    const SceneObject& own = state_->at(object);
    return own.own_shape != nullptr ? own.own_shape->vertices : file_positions(*own.mesh);
}

void Scene::render(const CalibratedCamera& camera, int wanted, Frame& frame) {
    state_->workers[0].render(state_->source_for(camera, settings, wanted), camera.pose, settings,
                              wanted, frame);
    state_->sign(frame, wanted);
}

void Scene::silhouette(const CalibratedCamera& camera, int object, cv::Mat& mask) {
    SceneObject solid = state_->at(object);
    solid.opacity = 1;
    SceneWorker::Source source = state_->source_for(camera, settings, Frame::Mask);
    source.objects = {{object, &solid}};
    Frame frame;
    frame.mask = mask;
    state_->workers[0].render(source, camera.pose, settings, Frame::Mask, frame);
    mask = frame.mask;
}

// A frame to a thread, while they fit in memory side by side. A single frame gets all the threads.
void Scene::render(const CalibratedCamera& camera, const std::vector<Eigen::Matrix4d>& poses,
                   int wanted, const std::function<void(std::size_t, Frame&)>& use) {
    for (std::size_t i = 0; i < poses.size(); ++i) {
        check_camera_pose(poses[i], "poses[" + std::to_string(i) + "]");
    }
    const SceneWorker::Source source = state_->source_for(camera, settings, wanted);
    const int most_pixels =
        settings.kernel == Kernel::Scalar || settings.outlines ? 1 << 22 : 1 << 26;
    const auto count = static_cast<int>(poses.size());
    const ThreadPool pool{
        std::clamp(std::min(count, most_pixels / source.lens->pinhole_size().area()), 1,
                   pool_of(settings).workers)};
    Settings of_each = settings;
    of_each.threads = pool.workers > 1 ? 1 : settings.threads;
    state_->workers.resize(std::max<std::size_t>(state_->workers.size(), pool.workers));
    std::vector<Frame> frames(pool.workers);
    pool.run(count, [&](int pose, int worker) {
        state_->workers[worker].render(source, poses[pose], of_each, wanted, frames[worker]);
        state_->sign(frames[worker], wanted);
        use(pose, frames[worker]);
    });
}

void Scene::interpolate(const Frame& frame, int object, const cv::Mat& values,
                        cv::Mat& result) const {
    const std::vector<std::uint64_t>& keys = frame.object_keys;
    if (!keys.empty() && std::count(keys.begin(), keys.end(), state_->at(object).key) == 0) {
        throw std::invalid_argument(
            "frame: it is of another scene, or was drawn before this object was added");
    }
    interpolate_over(frame, object, *state_->at(object).mesh, values, pool_of(settings), result);
}

rasterizer& SceneInspector::last_frame(Scene& scene) {
    return scene.state_->workers[0].target();
}

std::shared_ptr<const Lens> SceneInspector::lens_of(Scene& scene, const CalibratedCamera& camera) {
    return scene.state_->lens_of(camera, scene.settings, Frame::Color);
}

SceneInspector::Identities SceneInspector::identities(const Scene& scene) {
    Identities all{{}, scene.state_->next_id};
    for (const auto& [id, object] : scene.state_->objects) {
        all.first.emplace_back(id, object.key);
    }
    return all;
}

void SceneInspector::set_identities(Scene& scene, const Identities& identities) {
    std::size_t next = 0;
    for (auto& [old_id, object] : std::exchange(scene.state_->objects, {})) {
        const auto [id, key] = identities.first.at(next++);
        object.key = key;
        scene.state_->objects.emplace(id, std::move(object));
    }
    scene.state_->next_id = identities.second;
}

}  // namespace rst
