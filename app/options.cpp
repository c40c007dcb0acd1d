// Which flags and files go together.
#include "app/options.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <stdexcept>
#include <string>

#include "app/camera_file.hpp"
#include "app/flags.hpp"
#include "app/output_files.hpp"
#include "app/pose_file.hpp"
#include "app/spelling.hpp"
#include "app/terminal.hpp"
#include "scene/load_mesh.hpp"
#include "scene/readers/textures.hpp"

namespace rst::app {
namespace {

using Given = std::set<std::string>;

void require(bool condition, const std::string& message) {
    if (!condition) {
        throw std::invalid_argument(message);
    }
}

void add_file(Options& options, const std::filesystem::path& path) {
    const std::string name = "'" + path.u8string() + "'";
    if (is_model_path(path)) {
        require(options.model.empty(), name + " is a second model: give one at a time");
        options.model = path;
    } else if (options.task == Task::Check) {
        options.pictures_to_check.push_back(path);
    } else {
        const std::vector<std::string> models = model_formats();
        require(has_extension_for(path, Content::Picture),
                name + " has no known extension: use " +
                    alternatives(formats_for(Content::Picture)) + " for a picture, and " +
                    alternatives({models.begin(), models.end()}) + " for a model");
        require(options.picture.empty(), name + " is a second picture: give one to save");
        options.picture = path;
    }
}

void allow_only(const Given& given, const std::string& task, const Given& allowed) {
    const auto stray = std::find_if(given.begin(), given.end(), [&](const std::string& name) {
        return name != task && allowed.count(name) == 0;
    });
    if (stray != given.end()) {
        throw std::invalid_argument(*stray + " does not go with " + task + ": leave one out");
    }
}

void exclude(const Given& given, const std::string& flag, const Given& others) {
    if (given.count(flag) == 0) {
        return;
    }
    Given allowed = given;
    for (const std::string& other : others) {
        allowed.erase(other);
    }
    allow_only(given, flag, allowed);
}

void validate_check(const Options& options, const Given& given) {
    allow_only(given, "--check",
               {"--rotate", "--axis", "--scene", "--wireframe", "--report", "--kernel", "--threads",
                "--assets", "--lang"});
    require(options.scene != course::SceneName::Cow || !options.wireframe,
            "--check knows no wireframe of the cow: leave out --wireframe");
    require(options.model.empty(), "--check knows only the course's scenes: leave out the model");
    require(!options.pictures_to_check.empty(), "--check needs a picture: --check mine.png");
    if (!options.report.empty()) {
        require(options.pictures_to_check.size() == 1,
                "--report shows one picture: check them one at a time");
        check_destination(options.report, Content::Picture);
    }
}

template <class Read>
auto read_input(const std::filesystem::path& path, const char* joint, const Read& read) {
    try {
        return read(path);
    } catch (const readers::ReadError& error) {
        throw std::runtime_error(path.u8string() + joint + error.what());
    }
}

std::string size_text(cv::Size size) {
    return std::to_string(size.width) + "x" + std::to_string(size.height);
}

// A calibration and a photograph each bring their size.
void read_inputs(Options& options, Given& given) {
    std::string source = "--size";
    const auto take_size = [&](cv::Size size, const std::filesystem::path& from) {
        require(given.insert("--size").second || size == options.size,
                "'" + from.u8string() + "' has the size " + size_text(size) + ", but " + source +
                    " has " + size_text(options.size) + ": they must agree");
        options.size = size;
        source = "'" + from.u8string() + "'";
    };
    if (!options.camera_file.empty()) {
        const CalibratedCamera camera = read_input(options.camera_file, ": ", read_camera);
        options.intrinsics = camera.matrix;
        options.distortion =
            given.count("--distortion") > 0 ? options.distortion : camera.distortion;
        if (!camera.size.empty()) {
            take_size(camera.size, options.camera_file);
        }
    }
    if (!options.photograph_file.empty()) {
        options.photograph = std::make_shared<cv::Mat>(
            read_input(options.photograph_file, ": the photograph ", readers::read_photograph));
        take_size(options.photograph->size(), options.photograph_file);
    }
    if (!options.poses_file.empty()) {
        options.poses = read_input(options.poses_file, ": ", read_poses);
    }
}

// rst::Scene takes the jobs of a calibrated camera, but knows nothing of the course's tools.
bool suits_scene(const Options& options) {
    const bool suits = options.task == Task::Save && options.intrinsics && !options.model.empty() &&
                       !options.wireframe && !options.explain &&
                       options.anti_aliasing != AntiAliasing::Coverage &&
                       options.shading.value_or(Look::Lit) <= Look::Normals;
    const bool is_distorted = std::any_of(options.distortion.begin(), options.distortion.end(),
                                          [](double each) { return each != 0; });
    require(suits || (!is_distorted && options.poses.empty()),
            "--poses and a lens's distortion need a model and a file to save, and do not go with "
            "--wireframe, --explain, --aa coverage or the course's shaders");
    return suits;
}

void validate_drawing(const Options& options, const Given& given) {
    exclude(given, "--intrinsics", {"--eye", "--target", "--up", "--fov", "--ortho"});
    exclude(given, "--camera", {"--intrinsics", "--eye", "--target", "--up", "--fov", "--ortho"});
    exclude(given, "--poses", {"--pose", "--frames"});
    exclude(given, "--ortho", {"--fov"});
    exclude(given, "--explain", {"--wireframe", "--frames"});
    require(options.report.empty(), "--report needs --check and a picture");
    for (const std::string flag : {"--pose", "--poses", "--distortion"}) {
        require(given.count(flag) == 0 || options.intrinsics,
                flag + " needs --intrinsics or --camera too");
    }
    require(given.count("--opacity") == 0 || options.photograph,
            "--opacity is over a photograph: give --background PHOTO too");
    require(given.count("--scene") == 0 || options.model.empty(),
            "--scene picks one of the course's scenes: leave out either it or the model");
    const bool has_mesh = !options.model.empty() || options.scene == course::SceneName::Cow;
    require(
        options.shading.value_or(Look::Unlit) == Look::Unlit || has_mesh,
        "this --shading needs a model or --scene cow, as the course's triangles have no normals");
    require(options.assets.empty() || has_mesh, "--assets is for --scene cow: give that too");
    require(given.count("--depth-scale") == 0 || is_png(options.depth),
            "--depth-scale is for a 16-bit PNG: give --depth FILE.png, or leave it out");
    if (options.anti_aliasing == AntiAliasing::Coverage) {
        require(!options.transparent && !options.photograph,
                "--aa coverage has no alpha: give a --background colour");
        require(!options.explain, "--explain follows the real pipeline: give another --aa");
    }
    if (options.explain) {
        require(options.explain->inside({{}, options.size}),
                "--explain names a pixel outside the frame: they run from 0,0 to " +
                    std::to_string(options.size.width - 1) + "," +
                    std::to_string(options.size.height - 1));
    }
}

// These are valid cameras, but more often slips.
void warn_of_odd_calibration(const Options& options, const Given& given) {
    if (!options.intrinsics) {
        return;
    }
    const double off_centre =
        std::max(std::abs((*options.intrinsics)(0, 2) / options.size.width - 0.5),
                 std::abs((*options.intrinsics)(1, 2) / options.size.height - 0.5));
    if (given.count("--size") == 0 && off_centre > 0.05) {
        print_warning(
            "CX,CY is far from the middle of the default frame: give the --size that the camera "
            "was calibrated at");
    }
    if (cv::norm(options.rvec) > 2 * CV_PI) {
        print_warning("--pose turns more than a full circle: RX,RY,RZ are radians, not degrees");
    }
}

// Returns whether there are any.
bool validate_outputs(const Options& options) {
    std::vector<std::filesystem::path> earlier;
    const auto add = [&](const std::filesystem::path& path, Content content) {
        if (path.empty()) {
            return;
        }
        check_destination(path, content);
        for (const std::filesystem::path& other : earlier) {
            require(!is_same_file(path, other),
                    "'" + path.u8string() + "' is named twice: give each result its own file");
        }
        earlier.push_back(path);
    };
    add(options.picture, options.transparent ? Content::PictureWithAlpha : Content::Picture);
    add(options.depth, Content::Depth);
    add(options.ids, Content::Ids);
    add(options.mask, Content::Mask);
    add(options.normals, Content::Normals);
    require(!options.frames || !earlier.empty(),
            "--frames needs a file name to number, such as turn.png");
    return !earlier.empty();
}

}  // namespace

Options parse_options(const std::vector<std::string>& arguments) {
    auto [options, given, files, warnings] = read_command_line(arguments);
    if (options.task == Task::Help || options.task == Task::Version) {
        return options;
    }
    for (const std::filesystem::path& path : files) {
        add_file(options, path);
    }
    if (options.task == Task::Info) {
        allow_only(given, "--info", {"--kernel", "--threads"});
        require(!options.model.empty(), "--info needs a model: --info model.obj");
        require(options.picture.empty(), "--info draws nothing: leave out the picture");
    } else if (options.task == Task::Check) {
        validate_check(options, given);
    } else {
        read_inputs(options, given);
        validate_drawing(options, given);
        options.task = validate_outputs(options) || options.explain ? Task::Save : Task::Window;
        options.task = suits_scene(options) ? Task::SaveCalibrated : options.task;
        warn_of_odd_calibration(options, given);
    }
    std::for_each(warnings.begin(), warnings.end(), print_warning);
    return options;
}

}  // namespace rst::app
