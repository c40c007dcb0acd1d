// Objects with poses, seen by calibrated cameras. All of it speaks OpenCV's conventions: the camera
// looks along +z with x to the right and y down, and (0, 0) is the centre of the top left pixel.
#pragma once

#include <Eigen/Core>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <opencv2/core.hpp>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "../mesh/mesh.hpp"
#include "../pipeline/maps.hpp"

namespace rst {

/// A pose is a 4x4 matrix that takes a point p to R p + t, and is used as it is given. An object's
/// R is any invertible matrix. A camera's is a rotation, each of whose entries may be off by 0.01.
Eigen::Matrix4d make_pose(const cv::Vec3d& rvec, const cv::Vec3d& tvec);
/// The pose of a camera at `eye`, with `up` upwards in its picture. If it looks along `up`, as from
/// straight above, then x runs to the right.
Eigen::Matrix4d look_at(const Eigen::Vector3d& eye, const Eigen::Vector3d& target,
                        const Eigen::Vector3d& up = Eigen::Vector3d::UnitY());

/// A point lands where cv::projectPoints puts it. Unlike there, the matrix's skew counts. A pixel
/// that the distortion leaves with no ray shows the background.
struct CalibratedCamera {
    cv::Matx33d matrix;
    cv::Size size;
    std::vector<double> distortion{};  ///< OpenCV's 4, 5, 8, 12 or 14 coefficients, or none.
    /// From the world to the camera, as solvePnP's.
    Eigen::Matrix4d pose = Eigen::Matrix4d::Identity();
    bool is_orthographic = false;  ///< Then (x, y, z) lands at the matrix times (x, y, 1).
    /// It sees only what has a z between these in its frame, in the colour and in every map.
    double z_near = 0;
    double z_far = std::numeric_limits<double>::infinity();

    /// For each point of the world, the x and y of its pixel, and its depth. x and y are NaN where
    /// a perspective camera has the point behind it, or the distortion folds over.
    std::vector<Eigen::Vector3d> project(const std::vector<Eigen::Vector3d>& points) const;
};

/// The front is +z, or -y where z is up. `Oblique` is from the front, a little to the right and
/// above.
enum class Side { Front, Back, Left, Right, Top, Bottom, Oblique };

/// How Scene::framing_camera looks at the objects.
struct Framing {
    /// A side, or the direction from the objects to the camera.
    std::variant<Side, Eigen::Vector3d> view = Side::Oblique;
    bool is_orthographic = false;
    /// Gets a line if stray points of a cloud, far from its bulk, are left out of the frame.
    std::function<void(const std::string& message)> on_warning = nullptr;
};

/// With `scale` pixels to a unit, and its axis through the middle of the frame. Like any camera, it
/// sees what has a positive z in its frame.
CalibratedCamera orthographic_camera(double scale, cv::Size size,
                                     const Eigen::Matrix4d& pose = Eigen::Matrix4d::Identity());

/// What a camera sees. All but the colour belong to the ray through each pixel's centre. Its depth
/// is z in the camera's frame, and its triangle ids count in each object's own mesh. A point
/// cloud's are those of its vertices, and points beside faces count on from the last triangle.
struct Frame : Maps {
    /// Join them, and those of Maps, with |. `Alpha` gives the colour a fourth channel.
    static constexpr int Color = 16, Alpha = 32, Mask = 64, ObjectIds = 128, Normals = 256,
                         Points = 512, IsEmpty = 1024;

    cv::Mat color;       ///< CV_8UC3, BGR; or CV_8UC4, as rasterizer::image_with_alpha().
    cv::Mat mask;        ///< CV_8UC1: 255 or 0.
    cv::Mat object_ids;  ///< CV_32SC1; -1 for none.
    cv::Mat normals;  ///< CV_32FC3: x, y, z in the camera's frame, of the visible side; 0 for none.
    cv::Mat points;   ///< CV_32FC3: likewise.
    bool is_empty = false;  ///< Whether the camera sees nothing at all.
    /// Which objects `object_ids` speaks of, so that no other scene takes them for its own.
    std::vector<std::uint64_t> object_keys;
};

/// A bad argument throws std::invalid_argument, which names it, and changes nothing. One thread at
/// a time may use a scene. A copy shares the meshes, and is otherwise its own.
class Scene {
public:
    struct Settings {
        Shading shading = Shading::Lit;
        SamplePattern sample_pattern = SamplePattern::Grid2x2;
        Eigen::Vector3f background{0, 0, 0};  ///< RGB, 0 to 255.
        Culling culling = Culling::None;
        Kernel kernel = Kernel::Vector;
        int threads = 0;                            ///< 0 for all of OpenCV's.
        std::optional<Light> light = std::nullopt;  ///< In the camera's frame.
        bool edges = false;    ///< The triangles' visible edges, as thin lines over them.
        float point_size = 3;  ///< Of point clouds, from 1 to 256 pixels.
        PointShape point_shape = PointShape::Disc;
        /// Only the triangles' edges, hidden ones too: in an object's `set_color`, or else white,
        /// or black on a light background. The maps are still those of the faces.
        bool wireframe = false;
        std::optional<Filter> filter = std::nullopt;  ///< In place of the textures' own.
        Interpolation interpolation = Interpolation::Perspective;
        /// Dark lines over the faces: along silhouettes, steps in depth and creases alone.
        bool outlines = false;
    } settings;

    Scene();
    Scene(const Scene& other);
    Scene& operator=(const Scene& other);
    ~Scene();

    // Objects count from 0, and a number is never used again. A pose takes the coordinates of the
    // mesh's file to the world's. Vertices are the file's, in its order: see file_positions().

    /// Objects that are given the same pointer share the mesh's memory.
    int add(const std::shared_ptr<const Mesh>& mesh,
            const Eigen::Matrix4d& pose = Eigen::Matrix4d::Identity());
    int add(Mesh mesh, const Eigen::Matrix4d& pose = Eigen::Matrix4d::Identity());
    void remove(int object);
    void set_pose(int object, const Eigen::Matrix4d& pose);
    void set_visible(int object, bool is_visible);
    /// RGB from 0 to 255, in place of the mesh's colours and textures; or nothing, for those.
    void set_color(int object, const std::optional<Eigen::Vector3f>& color);
    /// From 0 to 1, times the mesh's own. A point cloud's is always 1.
    void set_opacity(int object, float opacity);
    /// In place of the settings' shading, or nullptr for that. A Fragment is in the rasterizer's
    /// eye space, which has y up and looks down -z. The shader runs on several threads at once,
    /// during render() alone. A point cloud takes none.
    void set_shader(int object, Shader shader);
    /// For this object alone. Its normals are computed afresh, with the sharp edges of its mesh.
    void set_vertices(int object, const std::vector<Eigen::Vector3d>& vertices);

    /// A picture for the shaders' Fragment::sample: 8-bit grey, BGR or BGRA, as cv::imread gives
    /// it.
    tex_buf_id load_texture(const cv::Mat& picture, const TextureOptions& options = {});

    Eigen::Matrix4d pose(int object) const;
    bool is_visible(int object) const;
    std::optional<Eigen::Vector3f> color(int object) const;
    float opacity(int object) const;
    std::vector<Eigen::Vector3d> vertices(int object) const;

    /// The box round the visible objects, in the world. It is empty if there are none.
    Eigen::AlignedBox3d bounds() const;
    /// Shows them all. Without an `up`, it is that of the first one's file.
    CalibratedCamera framing_camera(cv::Size size,
                                    const std::optional<Eigen::Vector3d>& up = std::nullopt,
                                    const Framing& framing = {}) const;

    /// Like cv::Mat::create, these write into the caller's memory where that fits. Maps that are
    /// not wanted are left as they are. The first frame through a new lens takes longer.
    void render(const CalibratedCamera& camera, int wanted, Frame& frame);
    /// The mask that the object would have if it were alone and visible.
    void silhouette(const CalibratedCamera& camera, int object, cv::Mat& mask);

    /// Renders from each of these camera poses in place of the camera's own, a pose to a thread.
    /// `use` is called on those threads, in no fixed order. The frame's memory is used again unless
    /// `use` moves it away. An exception from it stops the rest, and reaches the caller.
    void render(const CalibratedCamera& camera, const std::vector<Eigen::Matrix4d>& poses,
                int wanted, const std::function<void(std::size_t pose, Frame& frame)>& use);

    /// Spreads N x C floats, a row for each vertex, over the object's pixels; the rest get 0. The
    /// frame needs its object ids, triangle ids and barycentrics, and must have been drawn with
    /// this object in the scene. The result is CV_32FC(C), or past
    /// CV_CN_MAX channels has C columns for each pixel.
    void interpolate(const Frame& frame, int object, const cv::Mat& values, cv::Mat& result) const;

private:
    friend struct SceneInspector;
    struct State;
    std::unique_ptr<State> state_;
};

/// Lays a frame's colour with alpha over a CV_8UC3 photograph of its size. Where alpha is 0, the
/// photograph is untouched.
void overlay(const cv::Mat& color_with_alpha, double opacity, cv::Mat& photograph);

}  // namespace rst
