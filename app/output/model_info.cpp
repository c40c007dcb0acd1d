// Prints what --info says of a model, and gives each number only the digits that are known.
#include "app/output/model_info.hpp"

#include <cmath>
#include <iomanip>
#include <set>
#include <sstream>

#include "base/text.hpp"

namespace rst::app {
namespace {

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

void print_model_info(const Mesh& mesh, std::ostream& out) {
    out << "triangles: " << mesh.triangles.size() << "\nvertices: " << mesh.file_vertex_count
        << (mesh.clouds.empty()
                ? ""
                : "\npoints beside the faces: " + std::to_string(mesh.clouds[0].positions.size()))
        << "\nbounds: " << bounds_text(mesh) << "\narea: " << surface_area(mesh)
        << "\nvertex colours: " << (mesh.colors.empty() ? "no" : "yes")
        << "\ntexture coordinates: " << (mesh.tex_coords.empty() ? "no" : "yes")
        << "\nmaterials: " << mesh.materials.size() << "\n";

    std::set<std::string> textures;
    for (const Material& material : mesh.materials) {
        out << "material: " << printable(material.name) << ", colour "
            << triple(material.color.cast<double>().array().round(), 3);
        if (material.opacity < 1) {
            out << ", opacity " << material.opacity;
        }
        if (!material.texture.empty()) {
            out << ", texture " << printable(material.texture_name);
            textures.insert(material.texture_name + ", " + std::to_string(material.texture.cols) +
                            "x" + std::to_string(material.texture.rows));
        }
        out << "\n";
    }
    out << "textures: " << textures.size() << "\n";
    for (const std::string& texture : textures) {
        out << "texture: " << printable(texture) << "\n";
    }
}

}  // namespace rst::app
