// The flags, and which of them go together.
#include "app/options.hpp"

#include <getopt.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>
#include <stdexcept>
#include <string>

#include "app/flag_value.hpp"
#include "app/picture_file.hpp"
#include "app/terminal.hpp"
#include "scene/load_mesh.hpp"

namespace rst::app {
namespace {

using Given = std::set<std::string>;
using Value = const FlagValue&;

constexpr int first_code = 256;  // What getopt_long returns for the first flag: above the letters.
constexpr int max_frames = 10000;
constexpr double unbounded = std::numeric_limits<double>::infinity();

struct Flag {
    const char* name;
    int has_arg;
    void (*apply)(Options& options, Value value);
};

void set_intrinsics(Options& options, Value value) {
    const std::string expected = "FX,FY,CX,CY in pixels, with positive focal lengths";
    const std::vector<double> k = value.numbers(4, expected);
    if (k[0] <= 0 || k[1] <= 0) {
        value.reject(expected);
    }
    options.intrinsics = cv::Matx33d(k[0], 0, k[2], 0, k[1], k[3], 0, 0, 1);
}

void set_pose(Options& options, Value value) {
    const std::vector<double> pose = value.numbers(6, "RX,RY,RZ,TX,TY,TZ: an rvec and a tvec");
    options.rvec = cv::Vec3d(&pose[0]);
    options.tvec = cv::Vec3d(&pose[3]);
}

void set_background(Options& options, Value value) {
    options.transparent = lower_case(value.text) == "transparent";
    options.background = options.transparent ? Eigen::Vector3f::Zero() : value.color();
}

void set_explain(Options& options, Value value) {
    const std::vector<int> pixel =
        value.integers(2, 0, max_side, "a pixel as X,Y, such as 400,300");
    options.explain = cv::Point(pixel[0], pixel[1]);
}

// The names of a choice are in the order of its enum.
// clang-format off
const std::vector<Flag> flags{
    {"rotate", required_argument, [](Options& o, Value v) { o.angle_degrees = v.numbers(1, "degrees, such as 20 or -7.5")[0]; }},
    {"help", no_argument, [](Options& o, Value) { o.task = Task::Help; }},
    {"version", no_argument, [](Options& o, Value) { o.task = Task::Version; }},
    {"info", no_argument, [](Options& o, Value) { o.task = Task::Info; }},
    {"check", no_argument, [](Options& o, Value) { o.task = Task::Check; }},
    {"report", required_argument, [](Options& o, Value v) { o.report = v.file(); }},
    {"explain", required_argument, set_explain},
    {"scene", required_argument, [](Options& o, Value v) { o.scene = static_cast<course::SceneName>(v.choice({"two-triangles", "triangle"})); }},
    {"axis", required_argument, [](Options& o, Value v) { o.axis = v.direction(); }},
    {"size", required_argument, [](Options& o, Value v) { o.size = v.size(); }},
    {"aa", required_argument, [](Options& o, Value v) { o.anti_aliasing = static_cast<AntiAliasing>(v.choice({anti_aliasing_names.begin(), anti_aliasing_names.end()})); }},
    {"wireframe", no_argument, [](Options& o, Value) { o.wireframe = true; }},
    {"shading", required_argument, [](Options& o, Value v) { o.shading = static_cast<Shading>(v.choice({"unlit", "lit", "normals"})); }},
    {"background", required_argument, set_background},
    {"kernel", required_argument, [](Options& o, Value v) { o.kernel = static_cast<Kernel>(v.choice({"scalar", "vector"})); }},
    {"threads", required_argument, [](Options& o, Value v) { o.threads = v.integer(1, max_threads); }},
    {"eye", required_argument, [](Options& o, Value v) { o.eye = v.point(); }},
    {"target", required_argument, [](Options& o, Value v) { o.target = v.point(); }},
    {"up", required_argument, [](Options& o, Value v) { o.up = v.direction(); }},
    {"fov", required_argument, [](Options& o, Value v) { o.fov_degrees = v.number_between(0.001, 180, "degrees between 0.001 and 180"); }},
    {"ortho", no_argument, [](Options& o, Value) { o.orthographic = true; }},
    {"intrinsics", required_argument, set_intrinsics},
    {"pose", required_argument, set_pose},
    {"frames", required_argument, [](Options& o, Value v) { o.frames = v.integer(1, max_frames); }},
    {"depth", required_argument, [](Options& o, Value v) { o.depth = v.file(); }},
    {"depth-scale", required_argument, [](Options& o, Value v) { o.depth_scale = v.number_between(0, unbounded, "a positive number"); }},
    {"ids", required_argument, [](Options& o, Value v) { o.ids = v.file(); }},
    {"mask", required_argument, [](Options& o, Value v) { o.mask = v.file(); }},
};
// clang-format on

void require(bool condition, const std::string& message) {
    if (!condition) {
        throw std::invalid_argument(message);
    }
}

// Names the slip behind a flag that getopt_long has just refused.
[[noreturn]] void refuse_flag(const std::string& typed) {
    const std::string name = typed.substr(0, typed.find('='));
    require(optopt < first_code, name + " takes no value: put a space before a file's name");
    std::string remedy = "--help lists the options";
    if (name == "-o" || name == "--out" || name == "--output") {
        remedy = "give the picture's name by itself, as in 'Rasterizer out.png'";
    } else if (optopt != 0) {
        remedy = "all but -r and -h start with two dashes, and " + remedy;
    }
    throw std::invalid_argument("unknown option '" + typed + "': " + remedy);
}

// Applies the flags, and leaves `optind` at the file names.
Given read_flags(int argc, char** argv, Options& options) {
    std::vector<option> table;
    table.reserve(flags.size() + 1);
    for (const Flag& flag : flags) {
        table.push_back(
            {flag.name, flag.has_arg, nullptr, first_code + static_cast<int>(table.size())});
    }
    table.push_back({});

    Given given;
    opterr = 0;
    for (int code = 0; (code = getopt_long(argc, argv, ":r:h", table.data(), nullptr)) != -1;) {
        const bool is_letter = code == '?' && optopt > 0 && optopt < first_code;
        const std::string typed =
            is_letter ? std::string{'-', static_cast<char>(optopt)} : argv[optind - 1];
        if (code == '?') {
            refuse_flag(typed);
        }
        require(code != ':', typed + " needs a value: --help shows which");

        const Flag& flag = flags[code >= first_code ? code - first_code : code == 'r' ? 0 : 1];
        const std::string name = std::string("--") + flag.name;
        flag.apply(options, {code == 'r' ? "-r" : name, optarg != nullptr ? optarg : ""});
        given.insert(name);
        if (options.task == Task::Help || options.task == Task::Version) {
            break;
        }
    }
    return given;
}

void add_file(Options& options, const std::filesystem::path& path) {
    const std::string name = "'" + path.string() + "'";
    if (is_model_path(path)) {
        require(options.model.empty(), name + " is a second model: give one at a time");
        options.model = path;
    } else if (options.task == Task::Check) {
        options.pictures_to_check.push_back(path);
    } else {
        const std::vector<std::string> models = model_formats();
        require(has_extension_for(path, Content::Picture),
                name + " has no known extension: use " + extensions_for(Content::Picture) +
                    " for a picture, and " + alternatives({models.begin(), models.end()}) +
                    " for a model");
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
    allow_only(
        given, "--check",
        {"--rotate", "--axis", "--scene", "--wireframe", "--report", "--kernel", "--threads"});
    require(options.model.empty(), "--check knows only the course's scenes: leave out the model");
    require(!options.pictures_to_check.empty(), "--check needs a picture: --check mine.png");
    if (!options.report.empty()) {
        require(options.pictures_to_check.size() == 1,
                "--report shows one picture: check them one at a time");
        check_destination(options.report, Content::Picture);
        require(!is_same_file(options.report, options.pictures_to_check[0]),
                "--report would overwrite the picture that is being checked: give another name");
    }
}

void validate_drawing(const Options& options, const Given& given) {
    exclude(given, "--intrinsics", {"--eye", "--target", "--up", "--fov", "--ortho"});
    exclude(given, "--ortho", {"--fov"});
    exclude(given, "--explain", {"--wireframe", "--frames"});
    require(options.report.empty(), "--report needs --check and a picture");
    require(given.count("--pose") == 0 || options.intrinsics, "--pose needs --intrinsics too");
    require(given.count("--scene") == 0 || options.model.empty(),
            "--scene picks one of the course's scenes: leave out either it or the model");
    require(given.count("--shading") == 0 || options.shading == Shading::Unlit ||
                !options.model.empty(),
            "this --shading needs a model, as the course's triangles have no normals");
    require(given.count("--depth-scale") == 0 || is_png(options.depth),
            "--depth-scale is for a 16-bit PNG: give --depth FILE.png, or leave it out");
    if (options.anti_aliasing == AntiAliasing::Coverage) {
        require(!options.transparent, "--aa coverage has no alpha: give a --background colour");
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
                    "'" + path.string() + "' is named twice: give each result its own file");
        }
        earlier.push_back(path);
    };
    add(options.picture, options.transparent ? Content::PictureWithAlpha : Content::Picture);
    add(options.depth, Content::Depth);
    add(options.ids, Content::Ids);
    add(options.mask, Content::Mask);
    require(!options.frames || !earlier.empty(),
            "--frames needs a file name to number, such as turn.png");
    return !earlier.empty();
}

}  // namespace

Options parse_options(int argc, char** argv) {
    Options options;
    const Given given = read_flags(argc, argv, options);
    if (options.task == Task::Help || options.task == Task::Version) {
        return options;
    }
    for (int i = optind; i < argc; ++i) {
        add_file(options, argv[i]);
    }
    if (options.task == Task::Info) {
        allow_only(given, "--info", {"--kernel", "--threads"});
        require(!options.model.empty(), "--info needs a model: --info model.obj");
        require(options.picture.empty(), "--info draws nothing: leave out the picture");
    } else if (options.task == Task::Check) {
        validate_check(options, given);
    } else {
        validate_drawing(options, given);
        options.task = validate_outputs(options) || options.explain ? Task::Save : Task::Window;
        warn_of_odd_calibration(options, given);
    }
    return options;
}

}  // namespace rst::app
