// Finds outlines in the maps: a line runs between two neighbouring samples unless they see one
// smooth surface.
#include "scene/outlines.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

namespace rst {
namespace {

constexpr double outline_crease_cosine = 0.927;  // 22 degrees.
constexpr int ink = 16;

// What one sample sees, in the camera's frame.
struct SeenFace {
    Eigen::Vector3d point, normal;
    // As columns. They are the shading's, so the two agree on creases.
    Eigen::Matrix3d corner_normals;
};

class OutlineFinder {
public:
    OutlineFinder(const Frame& maps, const Lens& lens, const SceneObjects& objects,
                  const Eigen::Matrix4d& pose)
        : maps_(maps), lens_(lens), objects_(objects) {
        for (const auto& [id, object] : objects) {
            for_normals_.emplace_back(
                (pose * object->pose).topLeftCorner<3, 3>().inverse().transpose());
        }
    }

    bool runs_between(cv::Point a, cv::Point b) const {
        if (maps_.object_ids.at<int>(a) == maps_.object_ids.at<int>(b) &&
            maps_.triangle_ids.at<int>(a) == maps_.triangle_ids.at<int>(b)) {
            return false;
        }
        const std::optional<SeenFace> first = face_at(a), second = face_at(b);
        if (!first || !second || maps_.object_ids.at<int>(a) != maps_.object_ids.at<int>(b)) {
            return first || second;
        }
        if ((first->corner_normals.transpose() * second->corner_normals).cwiseAbs().maxCoeff() <
            outline_crease_cosine) {
            return true;
        }
        // On one surface, at least one of the points lies within a sample of the other's plane.
        // Between parallel faces, a much smaller step is certain.
        const float depth = maps_.depth.at<float>(a);
        const double spacing =
            cv::norm(lens_.point(a.x, a.y, depth) - lens_.point(b.x, b.y, depth));
        const Eigen::Vector3d apart = second->point - first->point;
        const bool are_parallel = first->normal.cross(second->normal).norm() < 0.002;
        return std::min(std::abs(first->normal.dot(apart)), std::abs(second->normal.dot(apart))) >
               (are_parallel ? 0.1 : 3) * spacing;
    }

private:
    // Nothing for the background, or for a point of a cloud.
    std::optional<SeenFace> face_at(cv::Point at) const {
        const int id = maps_.object_ids.at<int>(at);
        const auto triangle = static_cast<std::size_t>(maps_.triangle_ids.at<int>(at));
        const auto found = std::partition_point(objects_.begin(), objects_.end(),
                                                [&](const auto& each) { return each.first < id; });
        if (id < 0 || triangle >= found->second->mesh->triangles.size()) {
            return std::nullopt;
        }
        const SceneObject& object = *found->second;
        const Eigen::Matrix3d& for_normals = for_normals_[found - objects_.begin()];
        const Eigen::Vector3i& corners = object.mesh->triangles[triangle];
        const auto corner = [&](int i) -> Eigen::Vector3d {
            return object.positions()[corners[i]].cast<double>();
        };
        const cv::Vec3f point = lens_.point(at.x, at.y, maps_.depth.at<float>(at));
        SeenFace face{
            {point[0], point[1], point[2]},
            (for_normals * (corner(1) - corner(0)).cross(corner(2) - corner(0))).normalized(),
            {}};
        for (int i = 0; i < 3; ++i) {
            face.corner_normals.col(i) =
                object.has_mesh_normals()
                    ? (for_normals * object.mesh->normals[corners[i]].cast<double>()).normalized()
                    : face.normal;
        }
        return face;
    }

    const Frame& maps_;
    const Lens& lens_;
    const SceneObjects& objects_;
    std::vector<Eigen::Matrix3d> for_normals_;
};

}  // namespace

CalibratedCamera outline_camera(CalibratedCamera camera) {
    if (std::max(camera.size.width, camera.size.height) <= max_side / 2) {
        camera.matrix = cv::Matx33d(2, 0, 0.5, 0, 2, 0.5, 0, 0, 1) * camera.matrix;
        camera.size *= 2;
    }
    return camera;
}

void draw_outlines(const Frame& maps, const Lens& lens, const SceneObjects& objects,
                   const Eigen::Matrix4d& pose, const platform::ThreadPool& pool,
                   cv::Mat& picture) {
    const OutlineFinder finder(maps, lens, objects, pose);
    cv::Mat1b lines(maps.depth.size());
    pool.run_rows(lines.rows, [&](int y) {
        for (int x = 0; x < lines.cols; ++x) {
            const bool is_line = (x > 0 && finder.runs_between({x - 1, y}, {x, y})) ||
                                 (y > 0 && finder.runs_between({x, y - 1}, {x, y}));
            lines(y, x) = is_line ? 255 : 0;
        }
    });
    // A line also covers the samples on its other side.
    cv::dilate(lines, lines, cv::Mat1b::ones(2, 2), {0, 0});
    cv::resize(lines, lines, picture.size(), 0, 0, cv::INTER_AREA);
    const int channels = picture.channels();
    pool.run_rows(picture.rows, [&](int y) {
        uchar* pixel = picture.ptr(y);
        for (int x = 0; x < picture.cols; ++x, pixel += channels) {
            if (const double line = lines(y, x) / 255.0; line > 0) {
                const double below = (1 - line) * (channels == 4 ? pixel[3] / 255.0 : 1);
                for (int i = 0; i < channels; ++i) {
                    pixel[i] = cv::saturate_cast<uchar>(i == 3 ? 255 * (line + below)
                                                               : (line * ink + below * pixel[i]) /
                                                                     (line + below));
                }
            }
        }
    });
}

}  // namespace rst
