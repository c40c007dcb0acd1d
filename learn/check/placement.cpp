// Projects the scene through right and wrong cameras, and lists the cameras worth trying.
#include "learn/check/placement.hpp"

#include <Eigen/Geometry>
#include <cmath>
#include <stdexcept>

namespace rst::learn {
namespace {

constexpr double radians_per_degree = 3.14159265358979323846 / 180;
constexpr double near_triangle_depth = 2;  // It lies in the plane z = -2.

// Fields of view from 169 degrees down to 2.4.
constexpr ZoomRange all_zooms{0.04, 20};

double right_tangent() {
    return std::tan(course::fov_degrees / 2.0 * radians_per_degree);
}

double tangent(const Placement& view) {
    return view.cause == ZoomCause::FieldOfView ? right_tangent() / view.zoom : right_tangent();
}

}  // namespace

Eigen::Vector2d axis_signs(Orientation orientation) {
    const bool turned = orientation == Orientation::Turned;
    return {turned || orientation == Orientation::Mirrored ? -1.0 : 1.0,
            turned || orientation == Orientation::Flipped ? -1.0 : 1.0};
}

Eigen::Matrix3d model_rotation(const Assignment& assignment) {
    const double degrees = assignment.angle_degrees.value_or(0);
    const Eigen::Vector3d axis = assignment.axis.cast<double>();
    if (!std::isfinite(degrees) || !axis.allFinite() || axis.norm() == 0) {
        throw std::invalid_argument("the model's turn needs a finite angle and a non-zero axis");
    }
    const double radians = std::fmod(degrees, 360.0) * radians_per_degree;
    return Eigen::AngleAxisd(radians, axis.normalized()).toRotationMatrix();
}

double focal_length() {
    return half_frame / right_tangent();
}

double fov_degrees(const Placement& view) {
    return 2 * std::atan(tangent(view)) / radians_per_degree;
}

double eye_distance(const Placement& view) {
    if (view.cause == ZoomCause::FieldOfView) {
        return course::eye_distance;
    }
    return (course::eye_distance + near_triangle_depth) / view.zoom - near_triangle_depth;
}

std::vector<TangentSlip> tangent_slips() {
    const auto zoom = [](double argument) {
        return right_tangent() / std::abs(std::tan(argument));
    };
    const double fov = course::fov_degrees;
    const double z_near = course::z_near;
    return {
        {zoom(fov / 2),
         {"That is what degrees passed to tan give: convert first, tan(fov / 2 * pi / 180).",
          "这是把角度直接传给 tan 的结果：先换成弧度，tan(fov / 2 * pi / 180)。"}},
        {zoom(fov),
         {"That is what degrees passed to tan give, with the angle not halved: use tan(fov / 2 * "
          "pi / 180).",
          "这是把角度直接传给 tan、又没有除以 2 的结果：应为 tan(fov / 2 * pi / 180)。"}},
        {zoom(fov * radians_per_degree),
         {"That is what the tangent of the whole angle gives: halve it, tan(fov / 2 * pi / 180).",
          "这是对整个视场角取正切的结果：要先除以 2，tan(fov / 2 * pi / 180)。"}},
        {zoom(fov / 2 / radians_per_degree),
         {"That is what multiplying by 180 / pi gives: radians are degrees * pi / 180.",
          "这是乘了 180 / pi 的结果：弧度应为角度 * pi / 180。"}},
        {zoom(fov / 2 * radians_per_degree * z_near) * z_near,
         {"That is what near multiplied inside tan gives: close the bracket first, tan(fov / 2 * "
          "pi / 180) * |near|.",
          "这是把 near 乘进了 tan 的括号里的结果：应为 tan(fov / 2 * pi / 180) * |near|。"}},
    };
}

std::vector<ZoomGuess> zoom_guesses() {
    std::vector<ZoomGuess> guesses{{ZoomCause::FieldOfView, 1.0}};
    for (const TangentSlip& slip : tangent_slips()) {
        guesses.push_back({ZoomCause::FieldOfView, slip.zoom});
    }
    guesses.push_back({ZoomCause::FieldOfView, std::nullopt});
    guesses.push_back({ZoomCause::EyeDistance, std::nullopt});
    return guesses;
}

std::optional<ZoomRange> fitting_zooms(const ZoomGuess& guess, double step_ratio,
                                       const std::function<bool(ZoomRange)>& fits) {
    if (guess.zoom) {
        const ZoomRange only{*guess.zoom, *guess.zoom};
        return fits(only) ? std::optional(only) : std::nullopt;
    }
    std::optional<ZoomRange> span;
    for (ZoomRange step{0, all_zooms.low}; step.high < all_zooms.high;) {
        step = {step.high, step.high * step_ratio};
        if (fits(step)) {
            span = ZoomRange{span ? span->low : step.low, step.high};
        }
    }
    const bool limited = span && span->low > all_zooms.low && span->high < all_zooms.high;
    return limited ? span : std::nullopt;
}

TurnedScene::TurnedScene(const Assignment& assignment) {
    const Eigen::Matrix3d rotation = model_rotation(assignment);
    const course::Scene scene = course::scene(assignment.scene);
    const auto turned = [&](int index) -> Eigen::Vector3d {
        return rotation * scene.positions[index].cast<double>();
    };
    for (const Eigen::Vector3i& corners : scene.indices) {
        triangles_.push_back({turned(corners[0]), turned(corners[1]), turned(corners[2])});
    }
    normal_ = rotation.col(2);
}

Outline TurnedScene::outline(std::size_t triangle, const Placement& view) const {
    const double eye_z = eye_distance(view);
    const double near_z = eye_z - course::z_near;
    const Eigen::Vector2d scale = axis_signs(view.orientation) * (half_frame / tangent(view));
    Outline corners;
    corners.reserve(4);
    const auto add = [&](const Eigen::Vector3d& point) {
        corners.emplace_back(point.head<2>().cwiseProduct(scale) / (eye_z - point.z()));
    };
    for (std::size_t i = 0; i < 3; ++i) {
        const Eigen::Vector3d& from = triangles_[triangle][i];
        const Eigen::Vector3d& to = triangles_[triangle][(i + 1) % 3];
        if (from.z() < near_z) {
            add(from);
        }
        if ((from.z() < near_z) != (to.z() < near_z)) {
            add(from + (to - from) * ((near_z - from.z()) / (to.z() - from.z())));
        }
    }
    return corners;
}

std::size_t TurnedScene::nearest(const Placement& view) const {
    const Eigen::Vector3d eye(0, 0, eye_distance(view));
    const auto distance = [&](const auto& triangle) {
        return std::abs(normal_.dot(triangle[0] - eye));
    };
    return distance(triangles_.back()) < distance(triangles_.front()) ? size() - 1 : 0;
}

}  // namespace rst::learn
