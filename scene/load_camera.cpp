// Turns what the readers find into a camera and poses, and puts the file's name on their errors.
#include "scene/load_camera.hpp"

#include "io/cameras/camera_file.hpp"
#include "io/cameras/pose_file.hpp"
#include "scene/checks.hpp"

namespace rst {

CalibratedCamera load_camera(const std::filesystem::path& path, const CameraFileOptions& options,
                             const LoadCallbacks& callbacks) {
    Report report(path, callbacks, {});
    return report.naming_the_file([&] {
        const auto [matrix, size, distortion] =
            io::read_calibration(path, options.name, !options.distortion);
        CalibratedCamera camera{matrix, size.value_or(cv::Size(1, 1)), distortion};
        try {
            check_camera(camera);
        } catch (const std::invalid_argument& error) {
            throw ReadError(error.what());
        }
        if (distortion.empty() && !options.distortion) {
            report.warn("it has no 'distortion_coefficients'");
        }
        return CalibratedCamera{matrix, size.value_or(cv::Size()),
                                options.distortion.value_or(distortion)};
    });
}

std::vector<Eigen::Matrix4d> load_poses(const std::filesystem::path& path,
                                        const LoadCallbacks& callbacks) {
    Report report(path, callbacks, {});
    return report.naming_the_file([&] { return io::read_poses(report); });
}

}  // namespace rst
