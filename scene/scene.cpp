// Keeps the objects as draws that are bound to their buffers, which any thread's rasterizer can
// make.
#include "scene/scene.hpp"

#include <map>
#include <optional>
#include <random>
#include <stdexcept>
#include <string>
#include <utility>

#include "scene/deformer.hpp"
#include "scene/framing.hpp"
#include "scene/interpolate.hpp"
#include "scene/mesh_buffers.hpp"
#include "scene/pose.hpp"
#include "scene/render.hpp"
#include "scene/transforms.hpp"

namespace rst {
namespace {

using platform::ThreadPool;
using SharedParts = std::shared_ptr<const std::vector<pipeline::DrawCall>>;

ThreadPool pool_of(const Scene::Settings& settings) {
    return ThreadPool::of(pipeline::checked_threads(settings.threads));
}

void check_wanted(int wanted) {
    if (wanted < 0 || wanted >= 2 * Frame::Points) {
        throw std::invalid_argument("wanted: join the maps of Frame with |");
    }
}

}  // namespace

struct LoadedMesh {
    explicit LoadedMesh(std::shared_ptr<const Mesh> given);

    std::shared_ptr<const Mesh> mesh;
    BufferStore store;
    MeshBuffers buffers;
    SharedParts parts;
    Eigen::AlignedBox3d box;
    int users = 0;
    std::shared_ptr<const Deformer> deformer;  // Made when it is first needed.
};

LoadedMesh::LoadedMesh(std::shared_ptr<const Mesh> given) : mesh(std::move(given)) {
    const auto is_outside = [&](const Eigen::Vector3i& triangle) {
        return triangle.minCoeff() < 0 ||
               triangle.maxCoeff() >= static_cast<int>(mesh->positions.size());
    };
    const auto fits = [&](std::size_t count) {
        return count == 0 || count == mesh->positions.size();
    };
    if (std::any_of(mesh->triangles.begin(), mesh->triangles.end(), is_outside) ||
        !fits(mesh->normals.size()) || !fits(mesh->colors.size()) ||
        !fits(mesh->tex_coords.size()) || !fits(mesh->computed_normals.size())) {
        throw std::invalid_argument("mesh: its triangles or attributes do not fit its positions");
    }
    std::optional<Mesh> with_normals;
    if (mesh->normals.empty() && !mesh->triangles.empty()) {
        with_normals.emplace(*mesh).normals = vertex_normals(mesh->positions, mesh->triangles);
        with_normals->computed_normals.assign(mesh->positions.size(), true);
    }
    box = bounds(*mesh);
    buffers = load_by_material(store, with_normals ? *with_normals : *mesh, Shading::Lit);
    parts = std::make_shared<std::vector<pipeline::DrawCall>>(bind_parts(store, buffers));
}

struct SceneObject {
    std::uint64_t key;  // At random, as frames travel between processes.
    const Mesh* mesh;
    Eigen::Matrix4d pose;
    // Its mesh's, until it gets vertices of its own.
    SharedParts parts;
    Eigen::Vector3d origin;
    Eigen::AlignedBox3d box;
    std::shared_ptr<const std::vector<Eigen::Vector3d>> vertices = nullptr;
    bool is_visible = true;
    std::optional<Eigen::Vector3f> color = std::nullopt;
    float opacity = 1;

    RenderObject placed(int id) const {
        return {id, *parts, pose * translation(origin), color, opacity};
    }

    // Calls visit() with each vertex that is drawn, in the world.
    template <class Visit>
    void for_each_point(const Visit& visit) const {
        const Eigen::Matrix4d to_world = pose * translation(origin);
        for (const int i : used_positions(mesh->triangles, mesh->positions.size())) {
            const Eigen::Vector3f& p = parts->at(0).geometry->positions()[i];
            visit(Eigen::Vector3d((to_world * Eigen::Vector4d(p.x(), p.y(), p.z(), 1)).head<3>()));
        }
    }
};

// One thread's.
class SceneWorker {
public:
    void render(const std::vector<RenderObject>& objects, const RenderCamera& camera,
                Scene::Settings settings, int wanted, Frame& frame) {
        if (!target_ || target_->layout().size() != camera.size) {
            target_.emplace(camera.size.width, camera.size.height);
        }
        if ((wanted & Frame::Alpha) != 0) {
            settings.background.setZero();  // Colours with alpha are exact on black.
        } else if ((wanted & Frame::Color) == 0) {
            settings.sample_pattern = SamplePattern::Center;  // The plain loop draws in any case.
        }
        configure(*target_, settings);
        draw(*target_, objects, camera, settings);
        reader_.read(*target_, camera.lens.get(), wanted, pool_of(settings), frame);
    }

private:
    std::optional<rasterizer> target_;
    FrameReader reader_;
};

struct Scene::State {
    std::map<const Mesh*, LoadedMesh> meshes;
    std::map<int, SceneObject> objects;
    int next_id = 0;
    // The last few, as a rig's cameras take turns. The latest is first.
    std::vector<std::shared_ptr<const Lens>> lenses;
    std::vector<SceneWorker> workers = std::vector<SceneWorker>(1);

    SceneObject& at(int id) {
        const auto found = objects.find(id);
        if (found == objects.end()) {
            throw std::invalid_argument("object: the scene has none with the id " +
                                        std::to_string(id) + "; it was removed, or never added");
        }
        return found->second;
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

    std::vector<RenderObject> visible_objects() const {
        std::vector<RenderObject> visible;
        for (const auto& [id, object] : objects) {
            if (object.is_visible) {
                visible.push_back(object.placed(id));
            }
        }
        return visible;
    }

    RenderCamera through(const std::shared_ptr<const Lens>& lens,
                         const Eigen::Matrix4d& pose) const {
        double farthest = 0;
        for (auto each = objects.begin(); each != objects.end() && lens->is_orthographic();
             ++each) {
            const Eigen::RowVector4d depth = pose.row(2) * each->second.pose;
            const Eigen::AlignedBox3d& box = each->second.box;
            farthest = std::max(farthest, std::abs(depth.head<3>().dot(box.center()) + depth[3]) +
                                              depth.head<3>().norm() * box.diagonal().norm());
        }
        return camera_through(lens, pose, farthest);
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

Scene::Scene(const Scene& other) : Scene() {
    *this = other;
}

Scene& Scene::operator=(const Scene& other) {
    if (this == &other) {
        return *this;
    }
    settings = other.settings;
    state_->meshes = other.state_->meshes;
    state_->objects = other.state_->objects;
    state_->next_id = other.state_->next_id;
    state_->lenses = other.state_->lenses;
    return *this;
}

int Scene::add(Mesh mesh, const Eigen::Matrix4d& pose) {
    return add(std::make_shared<const Mesh>(std::move(mesh)), pose);
}

int Scene::add(const std::shared_ptr<const Mesh>& mesh, const Eigen::Matrix4d& pose) {
    check_object_pose(pose);
    if (mesh == nullptr || mesh->positions.empty()) {
        throw std::invalid_argument("mesh: it has no vertices");
    }
    const Mesh* const key = mesh.get();
    LoadedMesh& loaded = state_->meshes.try_emplace(key, mesh).first->second;
    std::random_device random;
    state_->objects.emplace(state_->next_id,
                            SceneObject{std::uniform_int_distribution<std::uint64_t>()(random), key,
                                        pose, loaded.parts, key->origin, loaded.box});
    ++loaded.users;
    return state_->next_id++;
}

void Scene::remove(int object) {
    if (const Mesh* const mesh = state_->at(object).mesh; --state_->meshes.at(mesh).users == 0) {
        state_->meshes.erase(mesh);
    }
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
    if (color && !(color->array() >= 0 && color->array() <= 255).all()) {
        throw std::invalid_argument("color: its channels run from 0 to 255");
    }
    state_->at(object).color = color;
}

void Scene::set_opacity(int object, float opacity) {
    SceneObject& own = state_->at(object);
    if (!(opacity >= (own.mesh->triangles.empty() ? 1 : 0) && opacity <= 1)) {
        throw std::invalid_argument("opacity: it runs from 0 to 1, and a point cloud's is 1");
    }
    own.opacity = opacity;
}

void Scene::set_vertices(int object, const std::vector<Eigen::Vector3d>& vertices) {
    SceneObject& own = state_->at(object);
    LoadedMesh& loaded = state_->meshes.at(own.mesh);
    if (loaded.deformer == nullptr) {
        loaded.deformer = std::make_shared<Deformer>(*own.mesh);
    }
    Deformer::Shape shape = loaded.deformer->shape(vertices);
    BufferStore store = loaded.store;
    store.update(loaded.buffers.positions, shape.positions);
    MeshBuffers buffers = loaded.buffers;
    if (std::optional<nor_buf_id>& normals = buffers.parts[0].surface.normals;
        own.mesh->triangles.empty()) {
        normals.reset();
    } else {
        store.update(*normals, shape.normals);
    }
    buffers.computed_normals = std::make_shared<std::vector<bool>>();
    SceneObject changed = own;
    changed.parts = std::make_shared<std::vector<pipeline::DrawCall>>(bind_parts(store, buffers));
    changed.origin = shape.origin;
    changed.box = shape.box;
    changed.vertices = std::make_shared<std::vector<Eigen::Vector3d>>(vertices);
    own = std::move(changed);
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
    for (const auto& [id, object] : state_->objects) {
        if (object.is_visible) {
            object.for_each_point([&](const Eigen::Vector3d& point) { box.extend(point); });
        }
    }
    return box;
}

CalibratedCamera Scene::framing_camera(cv::Size size,
                                       const std::optional<Eigen::Vector3d>& up) const {
    std::optional<Eigen::Vector3d> top = up;
    const Eigen::Vector3d center = bounds().center();
    double squared = -1;
    for (const auto& [id, object] : state_->objects) {
        if (object.is_visible) {
            top = top.value_or(object.pose.topLeftCorner<3, 3>() * object.mesh->up);
            object.for_each_point([&](const Eigen::Vector3d& point) {
                squared = std::max(squared, (point - center).squaredNorm());
            });
        }
    }
    if (squared < 0 || !top) {
        throw std::invalid_argument("scene: it has no visible object to frame");
    }
    if (!(top->allFinite() && top->norm() > 0)) {
        throw std::invalid_argument("up: it must be finite, and not zero");
    }
    check_camera({cv::Matx33d::eye(), size});
    const Sphere sphere{center, squared > 0 ? std::sqrt(squared) : 1};
    const Eigen::Vector3d eye = framing_eye(sphere, framing_fov_degrees, size.aspectRatio(), *top);
    return {framing_matrix(size), size, {}, look_at(eye, center, *top)};
}

std::vector<Eigen::Vector3d> Scene::vertices(int object) const {
    const SceneObject& own = state_->at(object);
    return own.vertices != nullptr ? *own.vertices : file_positions(*own.mesh);
}

void Scene::render(const CalibratedCamera& camera, int wanted, Frame& frame) {
    check_wanted(wanted);
    state_->workers[0].render(
        state_->visible_objects(),
        state_->through(state_->lens_of(camera, settings, wanted), camera.pose), settings, wanted,
        frame);
    state_->sign(frame, wanted);
}

void Scene::silhouette(const CalibratedCamera& camera, int object, cv::Mat& mask) {
    Frame frame;
    frame.mask = mask;
    RenderObject solid = state_->at(object).placed(object);
    solid.opacity = 1;
    state_->workers[0].render(
        {solid}, state_->through(state_->lens_of(camera, settings, Frame::Mask), camera.pose),
        settings, Frame::Mask, frame);
    mask = frame.mask;
}

void Scene::render(const CalibratedCamera& camera, const std::vector<Eigen::Matrix4d>& poses,
                   int wanted, const std::function<void(std::size_t, Frame&)>& use) {
    for (std::size_t i = 0; i < poses.size(); ++i) {
        check_camera_pose(poses[i], "poses[" + std::to_string(i) + "]");
    }
    check_wanted(wanted);
    const std::shared_ptr<const Lens> lens = state_->lens_of(camera, settings, wanted);
    const std::vector<RenderObject> objects = state_->visible_objects();
    const ThreadPool pool = pool_of(settings);
    Settings of_each = settings;
    of_each.threads = poses.size() == 1 ? settings.threads : 1;
    state_->workers.resize(std::max<std::size_t>(state_->workers.size(), pool.workers));
    std::vector<Frame> frames(pool.workers);
    pool.run(static_cast<int>(poses.size()), [&](int pose, int worker) {
        state_->workers[worker].render(objects, state_->through(lens, poses[pose]), of_each, wanted,
                                       frames[worker]);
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

}  // namespace rst
