// What goes to Assimp and what comes back. Both are plain data, so that every object of Assimp's
// lives and dies under the guard.
#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "mesh/raw_mesh.hpp"

namespace rst::io::assimp {

enum class Format { Gltf, Fbx, Collada, ThreeDs };

/// Assimp reads these from memory, and opens no file itself.
struct Source {
    Format format;
    std::string extension;  ///< In lower case, with its dot.
    std::string bytes;
    std::map<std::string, std::string> buffers;  ///< Those of glTF 1, by their URIs.
};

/// A material whose textures are named, and not yet decoded.
struct MaterialRecord {
    auto fields() { return std::tie(name, color_texture, opacity_texture, values); }

    std::string name, color_texture, opacity_texture;
    struct {
        Eigen::Vector3f color{255, 255, 255};
        float opacity = 1;
        bool unlit = false;
        Wrap wrap_u = Wrap::Repeat;
        Wrap wrap_v = Wrap::Repeat;
        Eigen::Affine2f tex_coord_transform = Eigen::Affine2f::Identity();
    } values;
};

/// A picture file that the model holds.
struct EmbeddedPicture {
    auto fields() { return std::tie(name, bytes); }

    std::string name, bytes;
};

struct Model {
    auto fields() {
        return std::tie(raw.points, raw.point_of_corner, raw.tex_coords.values,
                        raw.tex_coords.of_corner, raw.normals.values, raw.normals.of_corner,
                        raw.colors.values, raw.colors.of_corner, raw.polygons, raw.parts,
                        raw.line_count, raw.up, materials, pictures, warnings);
    }

    RawMesh raw;  ///< With no materials yet, and only the members that `fields` lists.
    std::vector<MaterialRecord> materials;
    std::vector<EmbeddedPicture> pictures;
    std::vector<std::string> warnings;
};

/// Runs Assimp, which may crash, hang or take all memory. Throws ReadError.
Model run_assimp(Source source);

}  // namespace rst::io::assimp
