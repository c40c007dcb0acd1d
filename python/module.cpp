// Binds the library's calls as rst101._core. The package's Python files check shapes and take
// locks.
#include <pybind11/stl.h>

#include <map>
#include <opencv2/imgproc.hpp>

#include "base/text.hpp"
#include "io/load_mesh.hpp"
#include "io/output/encode.hpp"
#include "mesh/mesh_arrays.hpp"
#include "python/mesh_parts.hpp"
#include "python/mesh_state.hpp"
#include "scene/checks.hpp"
#include "scene/inspector.hpp"
#include "scene/load_camera.hpp"

namespace rst::python {
namespace {

using SharedMesh = std::shared_ptr<Mesh>;

// What `read` makes of a file, or None; and its warnings or its error. A file's name need not be
// UTF-8, so those are bytes.
template <class Read>
auto loaded(const std::string& name, const Read& read) {
    std::vector<std::string> lines;
    const LoadCallbacks callbacks{[&](const std::string& line) { lines.push_back(line); }};
    std::optional<decltype(read(std::filesystem::path(), callbacks))> result;
    without_gil([&] {
        try {
            result = read(std::filesystem::u8path(name), callbacks);
        } catch (const std::runtime_error& error) {
            lines = {printable(error.what())};
        }
    });
    return std::pair(std::move(result), std::vector<py::bytes>(lines.begin(), lines.end()));
}

void bind_readers(py::module_& module) {
    module.def("load_mesh", [](const std::string& name, const std::string& assets) {
        return loaded(name, [&](const auto& path, const auto& callbacks) {
            return std::make_shared<Mesh>(
                load_mesh(path, callbacks, std::filesystem::u8path(assets)));
        });
    });
    module.def("load_camera", [](const std::string& name,
                                 const std::optional<std::vector<double>>& distortion,
                                 const std::string& camera_name) {
        return loaded(name, [&](const auto& path, const auto& callbacks) {
            const CalibratedCamera camera = load_camera(path, {distortion, camera_name}, callbacks);
            return std::tuple(std::vector(camera.matrix.val, camera.matrix.val + 9),
                              std::pair(camera.size.width, camera.size.height), camera.distortion);
        });
    });
    module.def("load_poses", [](const std::string& name) {
        const auto [poses, lines] = loaded(name, load_poses);
        using Columns = Eigen::Matrix<double, 16, 1>;
        std::vector<Columns> rows;
        for (std::size_t i = 0; poses && i < poses->size(); ++i) {
            rows.emplace_back(Eigen::Matrix4d((*poses)[i].transpose()).data());
        }
        return std::pair(poses ? std::optional(array_of(rows)) : std::nullopt, lines);
    });
}

// To RGB, and to a mask of NumPy's booleans.
void to_python_habits(Frame& frame) {
    if (!frame.color.empty()) {
        const cv::Mat bgr = std::exchange(frame.color, {});
        cv::cvtColor(bgr, frame.color,
                     bgr.channels() == 3 ? cv::COLOR_BGR2RGB : cv::COLOR_BGRA2RGBA);
    }
    if (!frame.mask.empty()) {
        frame.mask &= 1;
    }
}

py::dict maps_of(const Frame& frame) {
    py::dict maps;
    for (const auto& [name, map] : {std::pair("color", &frame.color),
                                    {"depth", &frame.depth},
                                    {"mask", &frame.mask},
                                    {"object_ids", &frame.object_ids},
                                    {"triangle_ids", &frame.triangle_ids},
                                    {"barycentrics", &frame.barycentrics},
                                    {"normals", &frame.normals},
                                    {"points", &frame.points}}) {
        if (!map->empty()) {
            maps[name] = array_of(*map);
        }
    }
    if (frame.is_empty) {
        maps["_is_empty"] = true;
    }
    if (!frame.object_keys.empty()) {
        maps["_object_keys"] = flat_array_of(frame.object_keys);
    }
    return maps;
}

py::list render(Scene& scene, const CalibratedCamera& camera, const Array<double>& matrices,
                int wanted) {
    std::vector<Eigen::Matrix4d> poses(matrices.size() / 16);
    for (std::size_t i = 0; i < poses.size(); ++i) {
        poses[i] = pose_of(matrices, static_cast<py::ssize_t>(i));
    }
    std::vector<Frame> frames(poses.size());
    without_gil([&] {
        scene.render(camera, poses, wanted | Frame::IsEmpty, [&](std::size_t i, Frame& frame) {
            to_python_habits(frames[i] = std::exchange(frame, {}));
        });
    });
    py::list all;
    for (const Frame& frame : frames) {
        all.append(maps_of(frame));
    }
    return all;
}

py::array interpolate(const Scene& scene, const Array<int>& object_ids,
                      const Array<int>& triangle_ids, const Array<float>& barycentrics,
                      const Array<std::uint64_t>& keys, int object, const Array<float>& values) {
    Frame frame;
    frame.object_ids = view_of(object_ids);
    frame.triangle_ids = view_of(triangle_ids);
    frame.barycentrics = view_of(barycentrics);
    frame.object_keys.assign(keys.data(), keys.data() + keys.size());
    const cv::Mat rows = view_of(values);
    cv::Mat result;
    without_gil([&] { scene.interpolate(frame, object, rows, result); });
    return array_of(result);
}

void bind_scene(py::module_& module) {
    py::class_<Scene>(module, "Scene")
        .def(py::init<>())
        .def("copy", [](const Scene& scene) { return std::make_unique<Scene>(scene); })
        .def("configure",
             [](Scene& scene, int shading, int pattern, const Array<float>& background, int culling,
                int threads, const std::optional<Light>& light, bool edges, float point_size,
                int point_shape, bool wireframe, int filter, int interpolation, bool outlines) {
                 const Scene::Settings settings{
                     static_cast<Shading>(shading),
                     static_cast<SamplePattern>(pattern),
                     rows_of<Eigen::Vector3f>(background).at(0),
                     static_cast<Culling>(culling),
                     Kernel::Vector,
                     threads,
                     light,
                     edges,
                     point_size,
                     static_cast<PointShape>(point_shape),
                     wireframe,
                     filter > 0 ? std::optional(static_cast<Filter>(filter - 1)) : std::nullopt,
                     static_cast<Interpolation>(interpolation),
                     outlines};
                 check_settings(settings);
                 scene.settings = settings;
             })
        .def("set_color",
             [](Scene& scene, int object, const Array<float>& color) {
                 const std::vector<Eigen::Vector3f> rows = rows_of<Eigen::Vector3f>(color);
                 scene.set_color(object, rows.empty() ? std::nullopt : std::optional(rows[0]));
             })
        .def("color",
             [](const Scene& scene, int object) {
                 const std::optional<Eigen::Vector3f> color = scene.color(object);
                 return color ? std::optional(std::array{color->x(), color->y(), color->z()})
                              : std::nullopt;
             })
        .def("set_opacity", &Scene::set_opacity)
        .def("opacity", &Scene::opacity)
        .def("bounds",
             [](const Scene& scene) {
                 const Eigen::AlignedBox3d box = scene.bounds();
                 return array_of(std::vector<Eigen::Vector3d>{box.min(), box.max()});
             })
        .def("framing_camera",
             [](const Scene& scene, int width, int height, const Array<double>& up, int side,
                const Array<double>& direction, bool is_orthographic) {
                 const std::vector<Eigen::Vector3d> rows = rows_of<Eigen::Vector3d>(up);
                 std::vector<std::string> warnings;
                 Framing framing{static_cast<Side>(side), is_orthographic,
                                 [&](const std::string& line) { warnings.push_back(line); }};
                 for (const Eigen::Vector3d& view : rows_of<Eigen::Vector3d>(direction)) {
                     framing.view = view;
                 }
                 const CalibratedCamera camera = scene.framing_camera(
                     {width, height}, rows.empty() ? std::nullopt : std::optional(rows[0]),
                     framing);
                 return py::make_tuple(Array<double>({3, 3}, camera.matrix.val),
                                       pose_array(camera.pose), warnings);
             })
        .def("identities", SceneInspector::identities)
        .def("set_identities", SceneInspector::set_identities)
        .def("add", [](Scene& scene, const SharedMesh& mesh,
                       const Array<double>& pose) { return scene.add(mesh, pose_of(pose)); })
        .def("remove", &Scene::remove)
        .def("set_pose", [](Scene& scene, int object,
                            const Array<double>& pose) { scene.set_pose(object, pose_of(pose)); })
        .def("pose", [](const Scene& scene, int object) { return pose_array(scene.pose(object)); })
        .def("set_visible", &Scene::set_visible)
        .def("is_visible", &Scene::is_visible)
        .def("set_vertices",
             [](Scene& scene, int object, const Array<double>& vertices) {
                 const std::vector<Eigen::Vector3d> rows = rows_of<Eigen::Vector3d>(vertices);
                 without_gil([&] { scene.set_vertices(object, rows); });
             })
        .def("vertices",
             [](const Scene& scene, int object) { return array_of(scene.vertices(object)); })
        .def("render", render)
        .def("silhouette",
             [](Scene& scene, const CalibratedCamera& camera, int object) {
                 Frame frame;
                 without_gil([&] {
                     scene.silhouette(camera, object, frame.mask);
                     to_python_habits(frame);
                 });
                 return array_of(frame.mask);
             })
        .def("interpolate", interpolate);
}

void bind(py::module_& module) {
    py::register_local_exception_translator([](std::exception_ptr failure) {
        try {
            std::rethrow_exception(std::move(failure));
        } catch (const cv::Exception& error) {
            PyErr_SetString(
                error.code == cv::Error::StsNoMem ? PyExc_MemoryError : PyExc_RuntimeError,
                error.err.c_str());
        }
    });
    bind_parts(module);
    py::class_<Mesh, SharedMesh>(module, "Mesh")
        .def(py::init([](const std::vector<MeshArrays>& parts) {
            return std::make_shared<Mesh>(join_arrays(parts));
        }))
        .def("vertices", [](const Mesh& mesh) { return array_of(file_positions(mesh)); })
        .def("faces", [](const Mesh& mesh) { return array_of(file_triangles(mesh)); })
        .def("state", state_of);
    py::class_<CalibratedCamera>(module, "Camera")
        .def(py::init([](const std::array<double, 9>& k, int width, int height,
                         std::vector<double> distortion, const Array<double>& pose,
                         bool is_orthographic, double z_near, double z_far) {
            CalibratedCamera camera{cv::Matx33d(k.data()),
                                    {width, height},
                                    std::move(distortion),
                                    pose_of(pose),
                                    is_orthographic,
                                    z_near,
                                    z_far};
            check_camera(camera);
            return camera;
        }))
        .def("project", [](const CalibratedCamera& camera, const Array<double>& points) {
            return array_of(camera.project(rows_of<Eigen::Vector3d>(points)));
        });
    py::class_<Light>(module, "Light")
        .def(py::init([](const Array<float>& vector, bool is_position, float ambient,
                         std::optional<float> strength) {
            Scene::Settings settings;
            const Light& light = settings.light.emplace(
                Light{rows_of<Eigen::Vector3f>(vector).at(0), is_position, ambient, strength});
            check_settings(settings);
            return Light(light);
        }));
    bind_scene(module);

    module.attr("MAP_BITS") = std::map<std::string, int>{{"color", Frame::Color},
                                                         {"alpha", Frame::Alpha},
                                                         {"depth", Frame::Depth},
                                                         {"mask", Frame::Mask},
                                                         {"object_ids", Frame::ObjectIds},
                                                         {"triangle_ids", Frame::TriangleIds},
                                                         {"barycentrics", Frame::Barycentrics},
                                                         {"normals", Frame::Normals},
                                                         {"points", Frame::Points}};
    bind_readers(module);
    module.def("mesh_of",
               [](const py::dict& state) { return std::make_shared<Mesh>(mesh_of(state)); });
    module.def("check_pose", [](const Array<double>& pose, const std::string& name) {
        check_camera_pose(pose_of(pose), name);
    });
    module.def("make_pose",
               [](const std::array<double, 3>& rvec, const std::array<double, 3>& tvec) {
                   return pose_array(make_pose(cv::Vec3d(rvec.data()), cv::Vec3d(tvec.data())));
               });
    module.def("look_at", [](const Array<double>& rows) {
        const std::vector<Eigen::Vector3d> points = rows_of<Eigen::Vector3d>(rows);
        return pose_array(look_at(points.at(0), points.at(1), points.at(2)));
    });
    module.def("overlay",
               [](const Array<uchar>& color, double opacity, const Array<uchar>& photograph) {
                   cv::Mat result = view_of(photograph).clone();
                   overlay(view_of(color), opacity, result);
                   return array_of(result);
               });
    module.def("encode_png", [](const Array<uchar>& bgra) {
        const std::vector<uchar> bytes = io::encode("frame.png", view_of(bgra));
        return py::bytes(std::string(bytes.begin(), bytes.end()));
    });
    module.attr("VERSION") = RST_VERSION;
    module.def("thread_count", cv::getNumThreads);
    // Given 1, OpenCV's own pool would wait for its threads to end, and a fork's child has none.
    module.def("use_one_thread", [] { cv::setNumThreads(0); });
}

}  // namespace
}  // namespace rst::python

PYBIND11_MODULE(_core, module) {
    rst::python::bind(module);
}
