// The colours and textures of one 3MF model part. 3MF calls them properties, and keeps them in
// groups. A triangle names a group, and an entry of it for each corner.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "io/3mf/elements.hpp"
#include "io/pictures/textures.hpp"

namespace rst::io::three_mf {

/// A triangle whose corners count its object's vertices, and the mesh's colours and coordinates.
struct Face {
    std::array<Corner, 3> corners;
    int material = none;
};

class Properties {
public:
    using Entries = std::array<int, 3>;

    /// The materials, colours and texture coordinates that faces use are added to `raw`.
    Properties(Element resources, Package& package, Textures& textures, RawMesh& raw,
               Report& report);

    /// A group or an entry that does not exist gives a warning, and leaves the face plain.
    void paint(Face& face, int group_id, const Entries& entries);

private:
    struct Group {
        enum class Kind { Materials, Colors, Texture, Layers } kind = Kind::Colors;
        Element element;
        std::vector<Element> entries;
        std::vector<Eigen::Vector4f> colors;  ///< RGB from 0 to 255, and an alpha from 0 to 1.
        std::vector<int> added;  ///< Each entry's index in the mesh, or none until it is used.
        int material = none;     ///< Of a texture, or of layers that have one.
        std::vector<Eigen::Vector4f> baked;  ///< The plain layers that are a part of that texture.
    };
    struct Layer {
        Group* group;
        Entries entries;
        bool multiplies;
    };

    void add_group(Element element);
    std::vector<Eigen::Vector4f> mix_materials(const Group& mixtures);
    Group* find(int group_id, const Entries& entries);
    int material_of(Group& group, int entry);
    int add_texture(const Group& group, const std::vector<Layer>& layers);
    void map_corners(Face& face, Group& texture, const Entries& entries);
    void paint_layers(Face& face, Group& group, const Entries& entries);

    Package& package_;
    Textures& textures_;
    RawMesh& raw_;
    Report& report_;
    std::map<int, Group> groups_;
    std::map<int, Element> pictures_;
};

}  // namespace rst::io::three_mf
