// Connects the model readers to the terminal and the rasterizer.
#include "app/model.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <set>
#include <sstream>
#include <stdexcept>

#include "app/terminal.hpp"
#include "scene/load_mesh.hpp"

namespace rst::app {
namespace {

// Tells the terminal of a load, and notes its files.
class Loading {
public:
    explicit Loading(std::filesystem::path model) : model_(std::move(model)) {}

    InputFiles files;
    const LoadCallbacks callbacks{
        [this](const std::string& message) {
            progress_.erase();
            print_warning(message);
        },
        [this](double fraction) { fraction < 1 ? progress_.show(fraction) : progress_.erase(); },
        [this](const std::filesystem::path& file) { files.add(file); },
        [this](const std::function<void()>& parse) { read_guarded(model_, "Assimp", parse); }};

private:
    std::filesystem::path model_;
    Progress progress_{"loading the model"};
};

// The course's lights stand where they suit the cow, which lies 10 from the eye.
float light_scale(const Options& options, const Subject& subject) {
    const double distance = (first_view(options, subject).eye - subject.bounds.center).norm();
    return subject.cow ? 1
                       : static_cast<float>(course::cow_eye_distance /
                                            std::max(distance, subject.bounds.radius));
}

// A part's own texture is its map. A mesh with coordinates but no texture can take the cow's.
void use_course_shaders(rasterizer& target, const Mesh& mesh, Look look, const Options& options,
                        const LoadCallbacks& callbacks, Subject& subject) {
    const auto shading =
        static_cast<learn::CourseShading>(static_cast<int>(look) - static_cast<int>(Look::Normals));
    std::vector<MeshBuffers::Part>& parts = subject.buffers.parts;
    learn::CourseShader plain{look == Look::Normals ? shading : learn::CourseShading::Phong,
                              {},
                              {},
                              light_scale(options, subject)};
    const bool needs_map = look >= Look::Texture;
    if (needs_map && std::none_of(parts.begin(), parts.end(), [](const auto& part) {
            return part.surface.texture.has_value();
        })) {
        const learn::CowMap which =
            look == Look::Texture ? learn::CowMap::Texture : learn::CowMap::Heights;
        const cv::Mat map =
            subject.cow
                ? (look == Look::Texture ? subject.cow->texture : subject.cow->heights)
                : learn::load_cow_map(options.assets.empty() ? options.model.parent_path()
                                                             : learn::find_cow(options.assets, {}),
                                      which, callbacks);
        if (mesh.tex_coords.empty() || map.empty()) {
            throw std::invalid_argument(
                "this --shading needs " +
                std::string(
                    mesh.tex_coords.empty()
                        ? "texture coordinates and a texture, and the model has none: try phong"
                        : "a texture, and the model has none: give --assets DIR for the cow's, or "
                          "try phong"));
        }
        const Wrap wrap = subject.cow ? Wrap::Clamp : Wrap::Repeat;
        plain = {shading, target.load_texture(map, {wrap, wrap, 0}), map.size(), plain.scale};
    }
    for (std::size_t i = 0; i < parts.size(); ++i) {
        Surface& surface = parts[i].surface;
        learn::CourseShader& shader = subject.shaders.emplace_back(plain);
        if (needs_map && surface.texture) {
            shader = {shading, *surface.texture,
                      mesh.materials[mesh.parts[i].material].texture.size(), plain.scale};
        }
        if (look == Look::Phong || look == Look::Displacement) {
            surface.texture.reset();  // Their kd is the surface's own colour.
        }
        surface.shader = shader;
    }
}

std::string triple(const Eigen::Vector3d& values, int digits) {
    std::ostringstream text;
    // Adding zero turns -0 into 0.
    text << std::setprecision(digits) << values.x() + 0.0 << "," << values.y() + 0.0 << ","
         << values.z() + 0.0;
    return text.str();
}

// With as many digits as are known. Far from the origin, that goes by the model's size.
std::string bounds_text(const Mesh& mesh) {
    const Eigen::AlignedBox3d box = bounds(mesh);
    const double size = box.diagonal().norm();
    if (mesh.origin.isZero(0) || size == 0) {
        return triple(box.min(), 7) + ".." + triple(box.max(), 7);
    }
    const double step = std::pow(10, std::ceil(std::log10(size)) - 6);
    const auto rounded = [&](const Eigen::Vector3d& point) {
        return triple((point / step).array().round() * step, 15);
    };
    return rounded(box.min()) + ".." + rounded(box.max());
}

}  // namespace

Model read_model(const Options& options) {
    Loading loading(options.model);
    Mesh mesh = load_mesh(options.model, loading.callbacks);
    if (options.culling == Culling::None) {
        mesh.one_sided.clear();
    }
    return {std::move(mesh), loading.files};
}

Subject load_model(rasterizer& target, const Options& options) {
    Loading loading(options.model);
    Subject subject;
    Model model;
    if (options.model.empty()) {
        subject.cow = learn::load_cow(learn::find_cow(options.assets, options.pictures_to_check),
                                      loading.callbacks);
    } else {
        model = read_model(options);
        loading.files = model.files;
    }
    const Mesh& mesh = subject.cow ? subject.cow->mesh : model.mesh;
    const Look look = options.shading.value_or(subject.cow ? Look::Phong : Look::Lit);
    subject.buffers =
        load_buffers(target, mesh, look == Look::Unlit ? Shading::Unlit : Shading::Lit);
    subject.bounds = bounding_sphere(mesh.positions, mesh.triangles);
    subject.origin = mesh.origin;
    subject.up = mesh.up;
    if (subject.cow) {
        subject.buffers.parts[0].surface.color = learn::cow_color;
    }
    if (look >= Look::Normals) {
        use_course_shaders(target, mesh, look, options, loading.callbacks, subject);
    }
    subject.files = loading.files;
    return subject;
}

void print_model_info(const std::filesystem::path& path, std::ostream& out) {
    const Mesh mesh = load_mesh(path, Loading(path).callbacks);
    out << "triangles: " << mesh.triangles.size() << "\nvertices: " << mesh.file_vertex_count
        << "\nbounds: " << bounds_text(mesh) << "\narea: " << surface_area(mesh)
        << "\nvertex colours: " << (mesh.colors.empty() ? "no" : "yes")
        << "\ntexture coordinates: " << (mesh.tex_coords.empty() ? "no" : "yes")
        << "\nmaterials: " << mesh.materials.size() << "\n";

    std::set<std::string> textures;
    for (const Material& material : mesh.materials) {
        out << "material: " << material.name << ", colour "
            << triple(material.color.cast<double>().array().round(), 3);
        if (material.opacity < 1) {
            out << ", opacity " << material.opacity;
        }
        if (!material.texture.empty()) {
            out << ", texture " << material.texture_name;
            textures.insert(material.texture_name + ", " + std::to_string(material.texture.cols) +
                            "x" + std::to_string(material.texture.rows));
        }
        out << "\n";
    }
    out << "textures: " << textures.size() << "\n";
    for (const std::string& texture : textures) {
        out << "texture: " << texture << "\n";
    }
}

}  // namespace rst::app
