// cv::FileStorage parses it. The keys have no standard, so their usual spellings are all taken.
#include "app/camera_file.hpp"

#include <algorithm>
#include <opencv2/core/persistence.hpp>

#include "app/terminal.hpp"
#include "scene/pose.hpp"
#include "scene/readers/input.hpp"
#include "scene/readers/text.hpp"

namespace rst::app {
namespace {

using namespace readers;

// Letter case and underscores make no difference.
cv::FileNode find(const cv::FileNode& root, const std::vector<std::string_view>& names) {
    for (const std::string_view name : names) {
        for (const cv::FileNode& node : root) {
            std::string key = lower_case(node.name());
            key.erase(std::remove(key.begin(), key.end(), '_'), key.end());
            if (key == name) {
                return node;
            }
        }
    }
    return {};
}

// Of a matrix, or of lists in a list.
void add_numbers(const cv::FileNode& node, std::vector<double>& numbers) {
    if (node.isMap()) {
        add_numbers(node["data"], numbers);
    } else if (node.isSeq()) {
        for (const cv::FileNode& each : node) {
            add_numbers(each, numbers);
        }
    } else if (node.isInt() || node.isReal()) {
        numbers.push_back(node.real());
    } else if (!node.empty()) {
        throw ReadError(in_quotes(node.string()) + " is not a number");
    }
}

std::vector<double> numbers_of(const cv::FileNode& root,
                               const std::vector<std::string_view>& names) {
    std::vector<double> numbers;
    add_numbers(find(root, names), numbers);
    return numbers;
}

CalibratedCamera camera_of(const cv::FileNode& root, bool& has_distortion) {
    const std::vector<double> k =
        root.isMap() ? numbers_of(root, {"cameramatrix", "k", "mtx", "intrinsicmatrix",
                                         "intrinsics", "intrinsic"})
                     : std::vector<double>();
    if (k.size() != 9) {
        throw ReadError("it has no 'camera_matrix' of 3x3 numbers");
    }
    const std::string model = lower_case(find(root, {"distortionmodel"}).string());
    if (numbers_of(root, {"fisheyemodel", "fisheye"}) == std::vector{1.0} ||
        model == "equidistant" || model == "fisheye") {
        throw ReadError("it is of OpenCV's fisheye model, and only its ordinary one is known");
    }
    CalibratedCamera camera{
        cv::Matx33d(k.data()),
        {1, 1},
        numbers_of(root, {"distortioncoefficients", "distcoeffs", "distcoeff", "distcoefs",
                          "distortioncoeffs", "distortion", "dist", "d"})};
    has_distortion = !camera.distortion.empty();
    std::vector<double> size = numbers_of(root, {"imagesize", "cameraresolution", "resolution"});
    add_numbers(find(root, {"imagewidth", "width"}), size);
    add_numbers(find(root, {"imageheight", "height"}), size);
    if (size.size() >= 2) {
        camera.size = {cvRound(std::clamp(size[0], 0.0, 1e9)),
                       cvRound(std::clamp(size[1], 0.0, 1e9))};
    }
    try {
        check_camera(camera);
    } catch (const std::invalid_argument& error) {
        throw ReadError(error.what());
    }
    camera.size = size.size() >= 2 ? camera.size : cv::Size();
    return camera;
}

}  // namespace

CalibratedCamera read_camera(const std::filesystem::path& path) {
    if (readable_size(path) > 100'000'000) {
        throw ReadError("it is larger than the limit of 100 MB");
    }
    std::string text;
    Input input(path);
    for (std::string_view line; input.next_line(line);) {
        text.append(line).append("\n");
    }
    // OpenCV knows the format by its first bytes, and ROS and Python write YAML without them.
    const std::string_view start = trim(text);
    text = (starts_with(start, "%") || starts_with(start, "<") || starts_with(start, "{")
                ? ""
                : "%YAML:1.0\n") +
           std::string(start) + "\n";
    CalibratedCamera camera;
    bool has_distortion = false;
    read_guarded(path, "OpenCV", [&] {
        try {
            const cv::FileStorage storage(text, cv::FileStorage::READ | cv::FileStorage::MEMORY);
            camera = camera_of(storage.root(), has_distortion);
        } catch (const cv::Exception&) {
            throw ReadError("it is not YAML, XML or JSON that OpenCV reads");
        }
    });
    if (!has_distortion) {
        print_warning(path.u8string() + ": it has no 'distortion_coefficients'");
    }
    return camera;
}

}  // namespace rst::app
