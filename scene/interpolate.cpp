// Spreads values from a mesh's vertices over its pixels, by each pixel's barycentrics.
#include "scene/interpolate.hpp"

#include <stdexcept>
#include <string>

#include "base/pose.hpp"
#include "mesh/deformer.hpp"

namespace rst {

void interpolate_over(const Frame& frame, int object, const Mesh& mesh, const cv::Mat& values,
                      const platform::ThreadPool& pool, cv::Mat& result) {
    const auto fits = [&](const cv::Mat& map, int type) {
        return !map.empty() && map.dims == 2 && map.type() == type &&
               map.size() == frame.object_ids.size();
    };
    check_argument(fits(frame.object_ids, CV_32SC1) && fits(frame.triangle_ids, CV_32SC1) &&
                       fits(frame.barycentrics, CV_32FC3),
                   "frame", "it needs its object_ids, triangle_ids and barycentrics");
    if (values.empty() || values.dims > 2 || values.depth() != CV_32F ||
        static_cast<std::size_t>(values.rows) != file_vertex_count(mesh)) {
        throw std::invalid_argument("values: give floats, in a row for each of the mesh's " +
                                    std::to_string(file_vertex_count(mesh)) + " vertices");
    }
    const int count = values.cols * values.channels();
    const cv::Size size = frame.object_ids.size();
    check_argument(1LL * size.width * count <= INT32_MAX, "values",
                   "the frame's width times their columns is past the limit of 2^31");
    count <= CV_CN_MAX ? result.create(size, CV_32FC(count))
                       : result.create(size.height, size.width * count, CV_32FC1);
    pool.run_rows(size.height, [&](int y) {
        float* out = result.ptr<float>(y);
        for (int x = 0; x < size.width; ++x, out += count) {
            const auto triangle = static_cast<std::size_t>(frame.triangle_ids.at<int>(y, x));
            const bool is_point_beside = !mesh.clouds.empty() && triangle >= mesh.triangles.size();
            if (frame.object_ids.at<int>(y, x) != object || is_point_beside) {
                std::fill_n(out, count, 0.0F);
                continue;
            }
            const bool is_cloud = mesh.triangles.empty();
            if (triangle >= (is_cloud ? file_vertex_count(mesh) : mesh.triangles.size())) {
                throw std::invalid_argument("frame: its triangle ids are not this object's");
            }
            const auto row = [&](int corner) {
                return values.ptr<float>(
                    is_cloud ? static_cast<int>(triangle)
                             : file_vertex_of(mesh, mesh.triangles[triangle][corner]));
            };
            const float* const a = row(0);
            const float* const b = row(1);
            const float* const c = row(2);
            const cv::Vec3f weights = frame.barycentrics.at<cv::Vec3f>(y, x);
            // In this form, equal corners give exactly their value, so a label stays whole.
            for (int i = 0; i < count; ++i) {
                out[i] = a[i] + weights[1] * (b[i] - a[i]) + weights[2] * (c[i] - a[i]);
            }
        }
    });
}

}  // namespace rst
