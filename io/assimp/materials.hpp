// The materials of a scene that Assimp has read.
#pragma once

#include <assimp/scene.h>

#include <map>
#include <set>

#include "io/assimp/model.hpp"

namespace rst::io::assimp {

class Materials {
public:
    struct Use {
        int material = none;
        unsigned uv_channel = 0;
    };

    Materials(const aiScene& scene, Format format, Model& model)
        : scene_(scene), format_(format), model_(model) {}

    /// Adds the material to the model at its first use.
    Use use(unsigned index);
    Eigen::Vector3f display_color(const aiColor4D& color) const;

private:
    std::string texture_name(const aiMaterial& source, aiTextureType type);
    void read_mapping(const aiMaterial& source, aiTextureType type, MaterialRecord& record) const;
    unsigned read(const aiMaterial& source, MaterialRecord& record);

    const aiScene& scene_;
    Format format_;
    Model& model_;
    std::map<unsigned, Use> uses_;
    std::set<std::string> embedded_;
};

}  // namespace rst::io::assimp
