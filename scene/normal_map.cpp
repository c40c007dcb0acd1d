// Makes the map of normals. It mixes a file's own normals by the barycentrics, and otherwise takes
// the face's normal, which agrees with the depth.
#include "scene/normal_map.hpp"

#include <Eigen/Geometry>

namespace rst {
namespace {

// A column for each corner, in the user's order: out of the visible side, in OpenCV's axes.
Eigen::Matrix3f corner_normals(const pipeline::DrawCall& draw, const Mesh* mesh, int triangle) {
    using Rows = Eigen::Matrix<float, 3, 4, Eigen::RowMajor>;
    const Eigen::Matrix<double, 3, 4> to_eye =
        Eigen::Map<const Rows>(draw.transform.to_eye[0].data()).cast<double>();
    const Eigen::Matrix3d turn = to_eye.leftCols<3>();
    const Eigen::Vector3i& corners = draw.corners_of(triangle);
    const auto point = [&](int i) -> Eigen::Vector3d {
        return draw.geometry->positions()[corners[i]].cast<double>();
    };
    const Eigen::Matrix3d for_normals = turn.inverse().transpose();
    const Eigen::Vector3d face =
        (for_normals * (point(1) - point(0)).cross(point(2) - point(0))).stableNormalized();
    const double facing =
        draw.transform.perspective ? -face.dot(turn * point(0) + to_eye.col(3)) : face.z();

    const auto is_given = [&](int i) {
        return mesh->computed_normals.empty() || !mesh->computed_normals[corners[i]];
    };
    const bool are_given =
        mesh != nullptr && !mesh->normals.empty() && is_given(0) && is_given(1) && is_given(2);
    Eigen::Matrix3d normals = face.replicate<1, 3>();
    for (int i = 0; i < 3 && are_given; ++i) {
        normals.col(i) = (for_normals * draw.surface.normals->data()[corners[i]].cast<double>())
                             .stableNormalized();
    }
    if (draw.geometry->indices().is_reversed(triangle)) {
        normals.col(1).swap(normals.col(2));
    }
    return ((facing < 0 ? -1 : 1) * Eigen::Vector3d(1, -1, -1))
               .asDiagonal()
               .toDenseMatrix()
               .cast<float>() *
           normals.cast<float>();
}

}  // namespace

void normal_map(pipeline::DrawRange draws, const std::vector<DrawnPart>& parts, const Maps& maps,
                const platform::ThreadPool& pool, cv::Mat& normals) {
    normals.create(maps.triangle_ids.size(), CV_32FC3);
    pool.run_rows(normals.rows, [&](int y) {
        int current = -1;
        Eigen::Matrix3f corners = Eigen::Matrix3f::Zero();
        for (int x = 0; x < normals.cols; ++x) {
            const int id = maps.triangle_ids.at<int>(y, x);
            Eigen::Map<Eigen::Vector3f> normal(normals.ptr<float>(y, x));
            if (id < 0) {
                normal.setZero();
                continue;
            }
            if (id != current) {
                const int draw = maps.draw_ids.at<int>(y, x);
                corners = corner_normals(draws[draw], parts[draw].mesh,
                                         static_cast<int>(id - draws[draw].first_triangle));
                current = id;
            }
            normal =
                (corners * Eigen::Map<const Eigen::Vector3f>(maps.barycentrics.ptr<float>(y, x)))
                    .normalized();
        }
    });
}

}  // namespace rst
