// Checks the arguments of a Scene, and names the usual slips in a camera matrix.
#include "scene/checks.hpp"

#include <algorithm>
#include <array>

#include "pipeline/samples.hpp"

namespace rst {
void check_camera(const CalibratedCamera& camera, SamplePattern pattern) {
    const cv::Matx33d& k = camera.matrix;
    const char* const name = "camera matrix K";
    check_argument(
        std::all_of(k.val, k.val + 9, [](double value) { return std::abs(value) < 1e12; }), name,
        "a value is not finite, or is past the limit of 1e12");
    check_argument(k(2, 0) == 0 && k(2, 1) == 0, name,
                   "its last row must be 0 0 1; is it transposed?");
    check_argument(k(2, 2) == 1, name, "its last row must be 0 0 1; scale only the first two");
    check_argument(k(1, 0) == 0, name, "its second row must begin with 0");
    check_argument(k(0, 0) > 0 && k(1, 1) > 0, name, "its focal lengths must be positive");
    const auto [least, most] = std::minmax(camera.size.width, camera.size.height);
    check_argument(least >= 1 && most <= max_side, "size", "each side must be from 1 to 16384");
    // A lens draws at a size of its own, so the rasterizer would not see this one.
    [[maybe_unused]] const pipeline::FrameLayout within_limit(camera.size.width, camera.size.height,
                                                              pattern);
    constexpr std::array<std::size_t, 6> lengths{0, 4, 5, 8, 12, 14};
    check_argument(std::count(lengths.begin(), lengths.end(), camera.distortion.size()) > 0,
                   "distortion", "give 4, 5, 8, 12 or 14 coefficients, in OpenCV's order");
    for (const double coefficient : camera.distortion) {
        check_argument(std::isfinite(coefficient), "distortion", "a value is not finite");
    }
    check_argument(!camera.is_orthographic || camera.distortion.empty(), "distortion",
                   "an orthographic camera has none");
    check_argument(camera.z_near >= 0 && camera.z_near < 1e30, "near",
                   "give a distance of 0 or more");
    check_argument(camera.z_far > camera.z_near, "far", "it must lie beyond the near plane");
    check_camera_pose(camera.pose);
}

void check_settings(const Scene::Settings& settings) {
    check_argument(settings.point_size >= 1 && settings.point_size <= 256, "point_size",
                   "give from 1 to 256 pixels");
    if (const std::optional<Light>& light = settings.light) {
        check_argument((light->vector.array().abs() < 1e18F).all() &&
                           (light->is_position || !light->vector.isZero(0)),
                       "light", "give a position below 1e18, or a direction that is not zero");
        check_argument(light->ambient >= 0 && light->ambient <= 1, "light",
                       "its ambient share runs from 0 to 1");
        check_argument(light->strength.value_or(0) >= 0 && light->strength.value_or(0) <= 1e6F,
                       "light", "its strength runs from 0 to 1e6");
    }
}

}  // namespace rst
