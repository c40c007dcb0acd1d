// Checks that the flags and the files go together, and reads the files that hold options.
#include "app/options/options.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/core/utility.hpp>
#include <opencv2/core/utils/logger.hpp>
#include <set>
#include <stdexcept>
#include <string>

#include "app/options/flags.hpp"
#include "app/terminal.hpp"
#include "base/platform.hpp"
#include "base/spelling.hpp"
#include "io/load_mesh.hpp"
#include "io/output/save.hpp"
#include "io/pictures/textures.hpp"
#include "pipeline/sample_pattern.hpp"
#include "scene/load_camera.hpp"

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
    std::error_code ignored;
    const bool is_folder = std::filesystem::is_directory(path, ignored);
    if (!options.into.empty()) {
        require(is_folder || is_model_path(path),
                name + " is neither a model nor a folder, and --into names the pictures itself");
        options.batch.push_back(options.model = path);
    } else if (is_model_path(path)) {
        require(options.model.empty(),
                name + " is a second model: give --into DIR to draw several");
        options.model = path;
    } else if (options.task == Task::Check) {
        options.pictures_to_check.push_back(path);
    } else {
        const std::vector<std::string> models = model_formats();
        require(!is_folder || io::has_extension_for(path, io::Content::Picture),
                name + " is a folder: give --into DIR to draw the models in it");
        require(io::has_extension_for(path, io::Content::Picture),
                name + " has no known extension: use " +
                    alternatives(io::formats_for(io::Content::Picture)) + " for a picture, and " +
                    alternatives({models.begin(), models.end()}) + " for a model");
        require(options.outputs.picture.empty(), name + " is a second picture: give one to save");
        options.outputs.picture = path;
    }
}

void allow_only(const Given& given, const std::string& task, const Given& allowed,
                learn::Language language = learn::Language::English) {
    const auto stray = std::find_if(given.begin(), given.end(), [&](const std::string& name) {
        return name != task && allowed.count(name) == 0;
    });
    if (stray != given.end()) {
        throw std::invalid_argument(
            learn::Text{*stray + " does not go with " + task + ": leave one out",
                        *stray + " 不能和 " + task + " 一起使用"}
                .in(language));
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
    const auto need = [&](bool condition, const learn::Text& text) {
        require(condition, text.in(options.language));
    };
    allow_only(given, "--check",
               {"--rotate", "--axis", "--scene", "--wireframe", "--report", "--right", "--kernel",
                "--threads", "--assets", "--lang", "--csv"},
               options.language);
    need(options.scene != course::SceneName::Floor && options.model.empty(),
         {"--check knows only the course's scenes: leave out the model or the floor",
          "--check 只能检查作业里的场景，请去掉模型或 floor"});
    need(options.scene != course::SceneName::Cow || !options.settings.wireframe,
         {"--check knows no wireframe of the cow: leave out --wireframe",
          "--check 不能检查小牛的线框图，请去掉 --wireframe"});
    need(!options.pictures_to_check.empty(), {"--check needs a picture: --check mine.png",
                                              "请给出要检查的图片，例如 --check mine.png"});
    for (const std::filesystem::path& path : {options.report, options.right_picture}) {
        if (std::error_code ignored; !path.empty()) {
            need(options.pictures_to_check.size() == 1 &&
                     !std::filesystem::is_directory(options.pictures_to_check[0], ignored),
                 {"--report and --right are for one picture: check them one at a time",
                  "--report 和 --right 一次只能用于一张图片"});
            io::check_destination(path, io::Content::Picture);
        }
    }
    need(options.report.empty() || !io::is_same_file(options.report, options.right_picture),
         {"--report and --right need two names", "--report 和 --right 不能是同一个文件"});
    if (!options.csv.empty()) {
        need(io::format_of(options.csv) == "csv",
             {"--csv needs a name that ends in .csv", "--csv 的文件名应以 .csv 结尾"});
        io::check_place(options.csv);
    }
}

std::string size_text(cv::Size size) {
    return std::to_string(size.width) + "x" + std::to_string(size.height);
}

// As a share of the frame's side.
double principal_point_offset(const Options& options) {
    const cv::Matx33d& k = *options.camera.intrinsics;
    return std::max(std::abs(k(0, 2) / options.size.width - 0.5),
                    std::abs(k(1, 2) / options.size.height - 0.5));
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
    if (!options.camera.file.empty()) {
        const CalibratedCamera camera =
            load_camera(options.camera.file,
                        {given.count("--distortion") > 0 ? std::optional(options.camera.distortion)
                                                         : std::nullopt,
                         options.camera.name},
                        {print_warning});
        options.camera.intrinsics = camera.matrix;
        options.camera.distortion = camera.distortion;
        if (!camera.size.empty()) {
            take_size(camera.size, options.camera.file);
        }
    }
    if (!options.backdrop.photograph_file.empty()) {
        try {
            options.backdrop.photograph =
                std::make_shared<cv::Mat>(io::read_photograph(options.backdrop.photograph_file));
        } catch (const ReadError& error) {
            throw std::runtime_error(options.backdrop.photograph_file.u8string() +
                                     ": the photograph " + error.what());
        }
        const bool is_size_known = given.count("--size") > 0;
        take_size(options.backdrop.photograph->size(), options.backdrop.photograph_file);
        require(
            is_size_known || !options.camera.intrinsics || principal_point_offset(options) < 0.075,
            source + " has the size " + size_text(options.size) +
                ", but CX,CY is far from its middle, as if the camera was calibrated at another. "
                "Scale the one to the other; or if they do fit, give --size " +
                size_text(options.size));
    }
    if (!options.camera.poses_file.empty()) {
        options.camera.poses = load_poses(options.camera.poses_file, {print_warning});
        options.outputs.frames = static_cast<int>(options.camera.poses.size());
    }
    options.camera.pose = make_pose(options.camera.rvec, options.camera.tvec);
    if (options.camera.inverts_poses) {
        const auto invert = [](Eigen::Matrix4d& pose) {
            pose = Eigen::Affine3d(pose).inverse().matrix();
        };
        invert(options.camera.pose);
        std::for_each(options.camera.poses.begin(), options.camera.poses.end(), invert);
    }
}

// What the flags left open goes by what is drawn.
void choose_defaults(Options& options, const Given& given) {
    Scene::Settings& settings = options.settings;
    settings.sample_pattern = pattern_of(options.anti_aliasing);
    if (!options.has_mesh()) {
        settings.shading = Shading::Unlit;  // The course's triangles have no normals.
    }
    if (options.scene == course::SceneName::Cow && given.count("--shading") == 0) {
        options.course_shader = learn::CourseShading::Phong;
    }
    // The plain loop keeps every sample, and this many take a gigabyte.
    constexpr long long most_plain_samples = 1 << 27;
    const long long samples =
        1LL * options.size.area() * pipeline::sample_offsets(settings.sample_pattern).count;
    if (given.count("--kernel") == 0 && options.model.empty() && samples <= most_plain_samples) {
        settings.kernel = Kernel::Scalar;
    }
}

void validate_drawing(const Options& options, const Given& given) {
    exclude(given, "--intrinsics", {"--eye", "--target", "--up", "--fov", "--ortho", "--view"});
    exclude(given, "--camera",
            {"--intrinsics", "--eye", "--target", "--up", "--fov", "--ortho", "--view"});
    exclude(given, "--poses", {"--pose", "--frames"});
    exclude(given, "--ortho", {"--fov"});
    exclude(given, "--light", {"--light-at"});
    exclude(given, "--wireframe", {"--edges", "--outlines"});
    exclude(given, "--view", {"--eye"});
    require(!options.camera.view || !options.model.empty(), "--view frames a model: give one too");
    require(options.camera.name.empty() || !options.camera.file.empty(),
            "--camera-name needs --camera too");
    require(!options.camera.z_far || options.camera.z_near.value_or(0) < *options.camera.z_far,
            "--far must lie beyond --near");
    require(!options.camera.scale || options.camera.orthographic, "--scale needs --ortho too");
    require(!options.settings.light ||
                (!options.course_shader && options.settings.shading != Shading::Unlit &&
                 !options.model.empty()),
            "a light of your own needs a model, with --shading lit or flat");
    exclude(given, "--explain", {"--wireframe"});
    exclude(given, "--into",
            {"--frames", "--poses", "--explain", "--depth", "--ids", "--mask", "--normals"});
    require(options.into.empty() || !options.batch.empty(),
            "--into needs models, or a folder of them");
    require(!options.overwrites || !options.into.empty(),
            "--overwrite is for --into: a file that you name yourself is always replaced");
    require(options.report.empty() && options.right_picture.empty() && options.csv.empty(),
            "--report, --right and --csv need --check and a picture");
    for (const std::string flag : {"--pose", "--poses", "--distortion"}) {
        require(given.count(flag) == 0 || options.camera.intrinsics,
                flag + " needs --intrinsics or --camera too");
    }
    require(!options.camera.inverts_poses || given.count("--pose") + given.count("--poses") > 0,
            "--invert-poses needs --pose or --poses too");
    require(given.count("--opacity") == 0 || options.backdrop.photograph,
            "--opacity is over a photograph: give --background PHOTO too");
    require(given.count("--scene") == 0 || options.model.empty(),
            "--scene picks one of the course's scenes: leave out either it or the model");
    const bool has_mesh = options.has_mesh();
    require(
        given.count("--shading") == 0 || options.settings.shading == Shading::Unlit || has_mesh,
        "this --shading needs a model or --scene cow, as the course's triangles have no normals");
    require(options.assets.empty() || has_mesh,
            "--assets is for a model or --scene cow: give one too");
    require(given.count("--depth-scale") == 0 || io::is_png(options.outputs.depth),
            "--depth-scale is for a 16-bit PNG: give --depth FILE.png, or leave it out");
    if (options.anti_aliasing == AntiAliasing::Coverage) {
        require(!options.settings.outlines, "--aa coverage draws no --outlines: leave one out");
        require(!options.backdrop.transparent && !options.backdrop.photograph,
                "--aa coverage has no alpha: give a --background colour");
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
    if (!options.camera.intrinsics) {
        return;
    }
    if (given.count("--size") == 0 && principal_point_offset(options) > 0.05) {
        print_warning(
            "CX,CY is far from the middle of the default frame: give the --size that the camera "
            "was calibrated at");
    }
    if (cv::norm(options.camera.rvec) > 2 * CV_PI) {
        print_warning("--pose turns more than a full circle: RX,RY,RZ are radians, not degrees");
    }
}

// Returns whether there are any.
bool validate_outputs(const Options& options) {
    std::vector<std::filesystem::path> earlier;
    const auto add = [&](const std::filesystem::path& path, io::Content content) {
        if (path.empty()) {
            return;
        }
        io::check_destination(path, content);
        if (io::format_of(path) == "webp" &&
            std::max(options.size.width, options.size.height) > 16383) {
            io::cannot_save(path, "WebP holds at most 16383 pixels a side; use png or tiff");
        }
        for (const std::filesystem::path& other : earlier) {
            require(!io::is_same_file(path, other),
                    "'" + path.u8string() + "' is named twice: give each result its own file");
        }
        earlier.push_back(path);
    };
    add(options.outputs.picture,
        options.backdrop.transparent ? io::Content::PictureWithAlpha : io::Content::Picture);
    add(options.outputs.depth, io::Content::Depth);
    add(options.outputs.ids, io::Content::Ids);
    add(options.outputs.mask, io::Content::Mask);
    add(options.outputs.normals, io::Content::Normals);
    require(!options.outputs.frames || !earlier.empty() || options.explain,
            options.camera.poses.empty() ? "--frames needs a file name to number, such as turn.png"
                                         : "--poses needs a file name to number, such as view.png");
    return !earlier.empty();
}

}  // namespace

Options start(int argc, char** argv) {
    // It would otherwise log its own lines beside ours.
    cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_SILENT);
    auto [options, given, files, names_a_shader] =
        read_command_line(platform::start_program(argc, argv));
    if (options.task == Task::Help || options.task == Task::Version) {
        return options;
    }
    if (options.settings.threads > 0) {  // For the model readers and OpenCV's own work.
        cv::setNumThreads(std::min(options.settings.threads, cv::getNumThreads()));
    }
    for (const std::filesystem::path& path : files) {
        add_file(options, path);
    }
    if (given.count("--lang") == 0 && platform::prefers_chinese()) {
        options.language = learn::Language::Chinese;
    }
    if (names_a_shader && options.model.empty() && given.count("--scene") == 0) {
        options.scene = course::SceneName::Cow;
    }
    options.guesses_scene = given.count("--scene") + given.count("--wireframe") == 0;
    if (options.task == Task::Info) {
        allow_only(given, "--info", {"--kernel", "--threads", "--assets"});
        require(!options.model.empty(), "--info needs a model: --info model.obj");
        require(options.outputs.picture.empty(), "--info draws nothing: leave out the picture");
    } else if (options.task == Task::Check) {
        validate_check(options, given);
    } else {
        read_inputs(options, given);
        validate_drawing(options, given);
        options.task = validate_outputs(options) || options.explain ? Task::Save : Task::Window;
        options.task = options.into.empty() ? options.task : Task::Batch;
        choose_defaults(options, given);
        warn_of_odd_calibration(options, given);
    }
    return options;
}

}  // namespace rst::app
