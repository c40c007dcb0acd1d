// Hands assignment 3's calls to the library. Students' programs catch nothing, so errors end here.
#include "learn/course3/assignment3.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <iostream>
#include <stdexcept>
#include <utility>

#include "base/text.hpp"
#include "io/pictures/textures.hpp"
#include "learn/cow.hpp"
#include "rasterizer.hpp"

namespace {

namespace fs = std::filesystem;

template <class Work>
void or_exit(const Work& work) {
    try {
        work();
    } catch (const std::exception& error) {
        std::cerr << "Homework: " << error.what() << "\n";
        std::exit(2);
    }
}

// The starter's paths hold only in a folder beside `models`, so a file is also looked for near the
// student's main.cpp.
fs::path find_file(const std::string& name) {
    // The program is the user's own, so it may read any folder.
    rst::Report report({}, {}, fs::absolute(fs::u8path(name)).root_path());
    rst::io::FileFinder finder(report);
    const fs::path source = fs::u8path(RST_COURSE_FOLDER);
    for (const fs::path& folder :
         {fs::path("."), source, source.parent_path(), source / "models/spot"}) {
        if (const std::optional<fs::path> found =
                finder.find(folder, name, rst::io::FileKind::Texture)) {
            return *found;
        }
    }
    throw std::runtime_error(
        "cannot find " + rst::in_quotes(name) +
        ": put the starter's models folder beside your main.cpp, or correct the path");
}

}  // namespace

namespace course3 {

Texture::Texture(const std::string& path) {
    or_exit([&] {
        const fs::path file = find_file(path);
        try {
            pixels_ = rst::io::read_picture(file);
        } catch (const rst::ReadError& error) {
            throw std::runtime_error("texture '" + file.u8string() + "' " + error.what());
        }
    });
    width = pixels_.cols;
    height = pixels_.rows;
}

cv::Point2f Texture::place_of(float u, float v) const {
    // The cow's own coordinates reach a little outside.
    constexpr float leeway = 0.06F;
    static bool has_warned = false;
    if (!(std::abs(u - 0.5F) < 0.5F + leeway && std::abs(v - 0.5F) < 0.5F + leeway) &&
        !std::exchange(has_warned, true)) {
        std::cerr << "Homework: warning: a texture was read at (" << u << ", " << v
                  << "), outside 0..1, where the starter's reads past its memory. "
                     "The nearest texel is used. One texel's step is 1.0f / width.\n";
    }
    return {u * static_cast<float>(pixels_.cols), (1 - v) * static_cast<float>(pixels_.rows)};
}

Eigen::Vector3f Texture::texel(float column, float row) const {
    const auto within = [](float at, int size) {
        return static_cast<int>(std::min(std::max(0.0F, at), static_cast<float>(size - 1)));
    };
    const auto& bgra =
        pixels_.at<cv::Vec4b>(within(row, pixels_.rows), within(column, pixels_.cols));
    return Eigen::Vector3i(bgra[2], bgra[1], bgra[0]).cast<float>();
}

Eigen::Vector3f Texture::getColor(float u, float v) const {
    const cv::Point2f at = place_of(u, v);
    return texel(at.x, at.y);
}

Eigen::Vector3f Texture::getColorBilinear(float u, float v) const {
    const cv::Point2f at = place_of(u, v) - cv::Point2f(0.5F, 0.5F);
    const float s = at.x - std::floor(at.x);
    const float t = at.y - std::floor(at.y);
    const auto in_row = [&](float row) -> Eigen::Vector3f {
        return (1 - s) * texel(at.x, row) + s * texel(at.x + 1, row);
    };
    return (1 - t) * in_row(at.y) + t * in_row(at.y + 1);
}

Triangle::Triangle() {
    v.fill({0, 0, 0, 1});
    color.fill(Eigen::Vector3f::Zero());
    normal.fill(Eigen::Vector3f::Zero());
    tex_coords.fill(Eigen::Vector2f::Zero());
}

struct rasterizer::Library : rst::rasterizer {
    using rst::rasterizer::rasterizer;
};

rasterizer::rasterizer(cv::Size size) {
    or_exit([&] { library_ = std::make_unique<Library>(size.width, size.height); });
    library_->set_threads(1);  // A student's shader may print, or keep a count.
}

rasterizer::~rasterizer() = default;

void rasterizer::set_model(const Eigen::Matrix4f& model) {
    or_exit([&] { library_->set_model(model); });
}
void rasterizer::set_view(const Eigen::Matrix4f& view) {
    or_exit([&] { library_->set_view(view); });
}
void rasterizer::set_projection(const Eigen::Matrix4f& projection) {
    or_exit([&] { library_->set_projection(projection); });
}
void rasterizer::clear(Buffers buffers) {
    or_exit([&] { library_->clear(static_cast<rst::Buffers>(buffers)); });
}

void rasterizer::draw(const std::vector<Triangle*>& triangles) {
    std::vector<Eigen::Vector3f> positions, normals;
    std::vector<Eigen::Vector2f> tex_coords;
    std::vector<Eigen::Vector3i> indices;
    for (const Triangle* triangle : triangles) {
        const auto first = static_cast<int>(positions.size());
        indices.emplace_back(first, first + 1, first + 2);
        for (int i = 0; i < 3; ++i) {
            positions.emplace_back(triangle->v[i].hnormalized());
            normals.push_back(triangle->normal[i]);
            tex_coords.push_back(triangle->tex_coords[i]);
        }
    }
    or_exit([&] {
        if (!shader_) {
            throw std::runtime_error(
                "there is no fragment shader: call set_fragment_shader before draw");
        }
        rst::BufferStore& buffers = *library_;
        buffers = {};  // Those of the draw before.
        const auto shade = [shader = shader_, texture = texture_](const rst::Fragment& f) mutable {
            fragment_shader_payload payload(f.color / 255, f.normal, f.tex_coords,
                                            texture ? &*texture : nullptr);
            payload.view_pos = f.position;
            return shader(payload);
        };
        rst::Surface surface;
        surface.color = rst::learn::cow_color;
        surface.normals = buffers.load_normals(normals);
        surface.tex_coords = buffers.load_tex_coords(tex_coords);
        surface.shader = shade;
        library_->draw(buffers.load_positions(positions), buffers.load_indices(indices), surface);
        library_->frame_buffer();  // The shader runs now, as the student expects.
    });
}

std::vector<Eigen::Vector3f>& rasterizer::frame_buffer() {
    return library_->frame_buffer();
}

}  // namespace course3

bool objl::Loader::LoadFile(const std::string& path) {
    rst::Mesh mesh;
    or_exit([&] { mesh = rst::load_mesh(find_file(path)); });
    *this = {};
    for (const rst::Material& material : mesh.materials) {
        const Eigen::Vector3f kd = material.color / 255;
        LoadedMaterials.push_back({material.name, {kd.x(), kd.y(), kd.z()}, material.texture_name});
    }
    for (const rst::MeshPart& part : mesh.parts) {
        Mesh& own = LoadedMeshes.emplace_back();
        own.MeshMaterial = part.material >= 0 ? LoadedMaterials[part.material] : Material();
        for (std::size_t corner = 3 * part.first_triangle;
             own.Vertices.size() < 3 * part.triangle_count; ++corner) {
            const int i = mesh.triangles[corner / 3][static_cast<int>(corner % 3)];
            const Eigen::Vector3f p = mesh.positions[i] + mesh.origin.cast<float>();
            const Eigen::Vector3f& n = mesh.normals[i];
            const Eigen::Vector2f uv =
                mesh.tex_coords.empty() ? Eigen::Vector2f(0, 0) : mesh.tex_coords[i];
            own.Indices.push_back(static_cast<unsigned>(own.Vertices.size()));
            own.Vertices.push_back(
                {{p.x(), p.y(), p.z()}, {n.x(), n.y(), n.z()}, {uv.x(), uv.y()}});
            LoadedIndices.push_back(static_cast<unsigned>(LoadedVertices.size()));
            LoadedVertices.push_back(own.Vertices.back());
        }
    }
    return true;
}
