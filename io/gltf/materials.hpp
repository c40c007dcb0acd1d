// glTF's materials, as far as they colour a surface.
#pragma once

#include <map>
#include <optional>
#include <tuple>

#include "io/gltf/file.hpp"
#include "io/pictures/textures.hpp"
#include "mesh/pbr.hpp"
#include "mesh/raw_mesh.hpp"

namespace rst::io::gltf {

class Materials {
public:
    Materials(File& file, Report& report) : file_(file), report_(report), textures_(report) {}

    /// The attribute that holds the coordinates of its textures, such as TEXCOORD_0.
    std::string tex_coords_of(const Json& index) const;
    bool is_double_sided(const Json& index) const { return at(index)["doubleSided"].flag(false); }
    bool counts_alpha(const Json& index) const;
    Eigen::Vector3f base_color(const Json& index) const;  ///< Its linear factor.

    /// Its place in the mesh, to which it is added at its first use with vertices of this kind.
    int use(const Json& index, bool has_tex_coords, bool has_alphas, RawMesh& raw);

private:
    Json at(const Json& index) const;
    const Image* image_of(const Json& reference);
    void set_sampling(const Json& reference, RawMaterial& raw) const;
    /// Empty, with a warning, if it cannot be drawn.
    cv::Mat texture_of(const Json& reference, const Json& source, Material& material);
    Pbr pbr_of(const Json& source, Material& material);

    File& file_;
    Report& report_;
    Textures textures_;
    std::map<std::tuple<std::size_t, bool, bool>, int> places_;
};

}  // namespace rst::io::gltf
