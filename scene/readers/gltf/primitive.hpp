// One primitive's vertices and indices, with its morph targets at their default weights.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scene/readers/gltf/accessor.hpp"

namespace rst::readers::gltf {

class Primitive {
public:
    Primitive(File& file, const Json& source, const Json& morph_weights);

    /// A column for each vertex; empty if the primitive lacks it. POSITION must be asked for first.
    Values attribute(const std::string& name, int least_rows);
    /// Three for each triangle, whatever the mode.
    std::vector<int> corners(Eigen::Index vertex_count);

private:
    const DracoMesh* draco();

    File& file_;
    Json source_;
    Json weights_;
    std::optional<DracoMesh> draco_;
    std::optional<Eigen::Index> vertex_count_;
};

enum Mode : std::size_t { Points = 0, Triangles = 4, Strip = 5, Fan = 6 };

}  // namespace rst::readers::gltf
