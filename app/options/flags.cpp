// The table of flags, and the ways to spell them.
#include "app/options/flags.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <stdexcept>

#include "app/options/flag_value.hpp"
#include "base/spelling.hpp"

namespace rst::app {
namespace {

using Value = const FlagValue&;

constexpr int max_frames = 10000;
constexpr double unbounded = std::numeric_limits<double>::infinity();

enum class Takes { Nothing, Text };

struct Flag {
    std::string_view name;
    Takes takes;
    void (*apply)(Options& options, Value value);
};

void set_intrinsics(Options& options, Value value) {
    const std::string expected = "FX,FY,CX,CY in pixels, with positive focal lengths";
    const std::vector<double> k = value.numbers(4, expected);
    if (k[0] <= 0 || k[1] <= 0) {
        value.reject(expected);
    }
    options.camera.intrinsics = cv::Matx33d(k[0], 0, k[2], 0, k[1], k[3], 0, 0, 1);
}

void set_pose(Options& options, Value value) {
    const std::vector<double> pose = value.numbers(6, "RX,RY,RZ,TX,TY,TZ: an rvec and a tvec");
    options.camera.rvec = cv::Vec3d(&pose[0]);
    options.camera.tvec = cv::Vec3d(&pose[3]);
}

// No colour has a full stop before letters.
void set_background(Options& options, Value value) {
    const std::string text = lower_case(value.text);
    const std::size_t stop = text.rfind('.');
    const bool is_file = stop != std::string::npos &&
                         text.find_first_of("abcdefghijklmnopqrstuvwxyz", stop) == stop + 1 &&
                         text.find(',', stop) == std::string::npos;
    options.backdrop.photograph_file = is_file ? value.file() : std::filesystem::path();
    options.backdrop.transparent = text == "transparent";
    options.settings.background =
        options.backdrop.transparent || is_file ? Eigen::Vector3f::Zero() : value.color();
}

void set_distortion(Options& options, Value value) {
    const std::string expected = "OpenCV's 4, 5, 8, 12 or 14 coefficients: K1,K2,P1,P2[,K3...]";
    for (const std::size_t count : {4, 5, 8, 12}) {
        try {
            options.camera.distortion = value.numbers(count, expected);
            return;
        } catch (const std::invalid_argument&) {
            continue;  // It may be a longer list.
        }
    }
    options.camera.distortion = value.numbers(14, expected);
}

double fraction_of(Value value) {
    return value.number_between(-1e-300, 1 + 1e-15, "a number from 0 to 1");
}

Light& light_of(Options& options) {
    return options.settings.light ? *options.settings.light : options.settings.light.emplace();
}

// The course's shaders get a lit model's buffers.
void set_shading(Options& options, Value value) {
    using learn::CourseShading;
    constexpr std::array<std::optional<CourseShading>, 9> shaders{std::nullopt,
                                                                  std::nullopt,
                                                                  CourseShading::Normal,
                                                                  CourseShading::Phong,
                                                                  CourseShading::Texture,
                                                                  CourseShading::Bump,
                                                                  CourseShading::Displacement,
                                                                  CourseShading::Normal,
                                                                  std::nullopt};
    const int choice = value.choice(
        {"unlit", "lit", "normal", "phong", "texture", "bump", "displacement", "normals", "flat"});
    options.settings.shading = choice == 0   ? Shading::Unlit
                               : choice == 8 ? Shading::Flat
                                             : Shading::Lit;
    options.course_shader = shaders.at(choice);
}

bool is_course_shader(std::string_view word) {
    return word == "normal" || word == "phong" || word == "texture" || word == "bump" ||
           word == "displacement";
}

void set_culling(Options& options, Value value) {
    options.settings.culling = static_cast<Culling>(value.choice({"none", "back", "front"}));
    options.shows_both_sides = options.settings.culling == Culling::None;
}

void set_view(Options& options, Value value) {
    if (value.text.find_first_of("0123456789") != std::string::npos) {
        options.camera.view.emplace(value.direction());
    } else {
        options.camera.view.emplace(
            static_cast<Side>(value.choice({"front", "back", "left", "right", "top", "bottom"})));
    }
}

void set_explain(Options& options, Value value) {
    const std::vector<int> pixel =
        value.integers(2, 0, max_side, "a pixel as X,Y, such as 400,300");
    options.explain = cv::Point(pixel[0], pixel[1]);
}

// The names of a choice are in the order of its enum.
// clang-format off
const std::vector<Flag> known_flags{
    {"rotate", Takes::Text, [](Options& o, Value v) { o.angle_degrees = v.numbers(1, "degrees, such as 20 or -7.5")[0]; }},
    {"help", Takes::Nothing, [](Options& o, Value) { o.task = Task::Help; }},
    {"version", Takes::Nothing, [](Options& o, Value) { o.task = Task::Version; }},
    {"info", Takes::Nothing, [](Options& o, Value) { o.task = Task::Info; }},
    {"check", Takes::Nothing, [](Options& o, Value) { o.task = Task::Check; }},
    {"report", Takes::Text, [](Options& o, Value v) { o.report = v.file(); }},
    {"right", Takes::Text, [](Options& o, Value v) { o.right_picture = v.file(); }},
    {"explain", Takes::Text, set_explain},
    {"scene", Takes::Text, [](Options& o, Value v) { o.scene = static_cast<course::SceneName>(v.choice({"two-triangles", "triangle", "cow", "floor"})); }},
    {"axis", Takes::Text, [](Options& o, Value v) { o.axis = v.direction(); }},
    {"size", Takes::Text, [](Options& o, Value v) { o.size = v.size(); }},
    {"aa", Takes::Text, [](Options& o, Value v) { o.anti_aliasing = static_cast<AntiAliasing>(v.choice({anti_aliasing_names.begin(), anti_aliasing_names.end()})); }},
    {"wireframe", Takes::Nothing, [](Options& o, Value) { o.settings.wireframe = true; }},
    {"interpolation", Takes::Text, [](Options& o, Value v) { o.settings.interpolation = static_cast<Interpolation>(v.choice({"perspective", "affine"})); }},
    {"filter", Takes::Text, [](Options& o, Value v) { o.settings.filter = static_cast<Filter>(v.choice({filter_names.begin(), filter_names.end()})); }},
    {"into", Takes::Text, [](Options& o, Value v) { o.into = v.file(); }},
    {"overwrite", Takes::Nothing, [](Options& o, Value) { o.overwrites = true; }},
    {"csv", Takes::Text, [](Options& o, Value v) { o.csv = v.file(); }},
    {"shading", Takes::Text, set_shading},
    {"background", Takes::Text, set_background},
    {"kernel", Takes::Text, [](Options& o, Value v) { o.settings.kernel = static_cast<Kernel>(v.choice({"scalar", "vector"})); }},
    {"threads", Takes::Text, [](Options& o, Value v) { o.settings.threads = v.integer(1, max_threads); }},
    {"eye", Takes::Text, [](Options& o, Value v) { o.camera.eye = v.point(); }},
    {"target", Takes::Text, [](Options& o, Value v) { o.camera.target = v.point(); }},
    {"up", Takes::Text, [](Options& o, Value v) { o.camera.up = v.direction(); }},
    {"fov", Takes::Text, [](Options& o, Value v) { o.camera.fov_degrees = v.number_between(0.001, 180, "degrees between 0.001 and 180"); }},
    {"ortho", Takes::Nothing, [](Options& o, Value) { o.camera.orthographic = true; }},
    {"view", Takes::Text, set_view},
    {"near", Takes::Text, [](Options& o, Value v) { o.camera.z_near = v.number_between(-1e-300, 1e30, "a distance of 0 or more"); }},
    {"far", Takes::Text, [](Options& o, Value v) { o.camera.z_far = v.number_between(0, unbounded, "a positive distance"); }},
    {"camera-name", Takes::Text, [](Options& o, Value v) { o.camera.name = v.text; }},
    {"outlines", Takes::Nothing, [](Options& o, Value) { o.settings.outlines = true; }},
    {"strength", Takes::Text, [](Options& o, Value v) { light_of(o).strength = static_cast<float>(v.number_between(-1e-300, 1e6, "a number of 0 or more")); }},
    {"intrinsics", Takes::Text, set_intrinsics},
    {"pose", Takes::Text, set_pose},
    {"frames", Takes::Text, [](Options& o, Value v) { o.outputs.frames = v.integer(1, max_frames); }},
    {"depth", Takes::Text, [](Options& o, Value v) { o.outputs.depth = v.file(); }},
    {"depth-scale", Takes::Text, [](Options& o, Value v) { o.outputs.depth_scale = v.number_between(0, unbounded, "a positive number"); }},
    {"ids", Takes::Text, [](Options& o, Value v) { o.outputs.ids = v.file(); }},
    {"mask", Takes::Text, [](Options& o, Value v) { o.outputs.mask = v.file(); }},
    {"assets", Takes::Text, [](Options& o, Value v) { o.assets = v.file(); }},
    {"lang", Takes::Text, [](Options& o, Value v) { o.language = static_cast<learn::Language>(v.choice({"en", "zh"})); }},
    {"cull", Takes::Text, set_culling},
    {"poses", Takes::Text, [](Options& o, Value v) { o.camera.poses_file = v.file(); }},
    {"invert-poses", Takes::Nothing, [](Options& o, Value) { o.camera.inverts_poses = true; }},
    {"camera", Takes::Text, [](Options& o, Value v) { o.camera.file = v.file(); }},
    {"distortion", Takes::Text, set_distortion},
    {"opacity", Takes::Text, [](Options& o, Value v) { o.backdrop.opacity = fraction_of(v); }},
    {"color", Takes::Text, [](Options& o, Value v) { o.color = v.color(); }},
    {"edges", Takes::Nothing, [](Options& o, Value) { o.settings.edges = true; }},
    {"light", Takes::Text, [](Options& o, Value v) { light_of(o).vector = v.direction().normalized().cast<float>(); }},
    {"light-at", Takes::Text, [](Options& o, Value v) { light_of(o) = {v.point().cast<float>(), true, light_of(o).ambient, light_of(o).strength}; }},
    {"ambient", Takes::Text, [](Options& o, Value v) { light_of(o).ambient = static_cast<float>(fraction_of(v)); }},
    {"point-size", Takes::Text, [](Options& o, Value v) { o.settings.point_size = static_cast<float>(v.number_between(1 - 1e-15, 256 + 1e-12, "pixels, from 1 to 256")); }},
    {"point-shape", Takes::Text, [](Options& o, Value v) { o.settings.point_shape = static_cast<PointShape>(v.choice({"disc", "square"})); }},
    {"scale", Takes::Text, [](Options& o, Value v) { o.camera.scale = v.number_between(1e-30, unbounded, "a positive number of pixels to a unit"); }},
    {"normals", Takes::Text, [](Options& o, Value v) { o.outputs.normals = v.file(); }},
};
// clang-format on

std::string suggested_flag(std::string_view name) {
    std::vector<std::string_view> names(known_flags.size());
    std::transform(known_flags.begin(), known_flags.end(), names.begin(),
                   [](const Flag& flag) { return flag.name; });
    return suggestion(name, names, "--");
}

[[noreturn]] void refuse_unknown(const std::string& typed) {
    const std::string name = typed.substr(0, typed.find('='));
    const std::size_t dashes = std::min(name.find_first_not_of('-'), name.size());
    std::string remedy = suggested_flag(name.substr(dashes));
    if (name == "-o" || name == "--out" || name == "--output") {
        remedy = "give the picture's name by itself, as in 'Rasterizer out.png'";
    } else if (dashes == 1) {
        remedy += "All but -r and -h start with two dashes, and --help lists the options";
    } else {
        remedy += "--help lists the options";
    }
    throw std::invalid_argument("unknown option '" + typed + "': " + remedy);
}

// The flag with this name, or the only one whose name begins so.
const Flag& find_flag(const std::string& name, const std::string& typed) {
    std::vector<const Flag*> found;
    std::vector<std::string> names;
    for (const Flag& flag : known_flags) {
        if (flag.name == name) {
            return flag;
        }
        if (!name.empty() && starts_with(flag.name, name)) {
            found.push_back(&flag);
            names.push_back("--" + std::string(flag.name));
        }
    }
    if (found.empty()) {
        refuse_unknown(typed);
    }
    if (found.size() > 1) {
        throw std::invalid_argument("'" + typed + "' is cut too short: did you mean " +
                                    alternatives({names.begin(), names.end()}) + "?");
    }
    return *found[0];
}

// One argument that begins with a dash.
struct Typed {
    const Flag& flag;
    std::string name;                  // For messages.
    std::optional<std::string> value;  // If it is joined on.
};

Typed split(const std::string& typed) {
    if (starts_with(typed, "--")) {
        const std::size_t equals = typed.find('=');
        const std::string name = typed.substr(0, equals).substr(2);
        const Flag& flag = find_flag(name, typed);
        return {flag, "--" + std::string(flag.name),
                equals < typed.size() ? std::optional(typed.substr(equals + 1)) : std::nullopt};
    }
    if (typed[1] == 'h') {
        return {find_flag("help", typed), "-h", std::nullopt};
    }
    if (typed[1] != 'r' || typed == "-rotate" || typed == "-report") {
        refuse_unknown(typed);
    }
    return {find_flag("rotate", typed), "-r",
            typed.size() > 2 ? std::optional(typed.substr(2)) : std::nullopt};
}

}  // namespace

CommandLine read_command_line(const std::vector<std::string>& arguments) {
    CommandLine line;
    bool flags_ended = false;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const std::string& argument = arguments[i];
        if (!line.files.empty() && line.options.task != Task::Check && is_course_shader(argument)) {
            set_shading(line.options, {"the shader", argument});  // As assignment 3's own program.
            line.given.insert("--shading");
            line.names_a_shader = true;
            continue;
        }
        if (flags_ended || argument.size() < 2 || argument[0] != '-') {
            line.files.push_back(std::filesystem::u8path(argument));
            continue;
        }
        if (argument == "--") {
            flags_ended = true;
            continue;
        }
        auto [flag, name, value] = split(argument);
        if (flag.takes == Takes::Nothing && value) {
            throw std::invalid_argument(name + " takes no value: put a space before a file's name");
        }
        if (flag.takes == Takes::Text && !value) {
            if (++i == arguments.size()) {
                throw std::invalid_argument(name + " needs a value: --help shows which");
            }
            value = arguments[i];
        }
        flag.apply(line.options, {name, value.value_or("")});
        line.given.insert("--" + std::string(flag.name));
        if (line.options.task == Task::Help || line.options.task == Task::Version) {
            break;
        }
    }
    return line;
}

}  // namespace rst::app
