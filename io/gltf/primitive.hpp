// One primitive's vertices and indices, with its morph targets at their default weights.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/gltf/accessor.hpp"

namespace rst::io::gltf {

class Primitive {
public:
    Primitive(File& file, const Json& source, const Json& morph_weights);

    /// A column for each vertex; empty if the primitive lacks it.
    Values attribute(const std::string& name, int least_rows);
    /// Three for each triangle, whatever the mode; or one for each point.
    std::vector<int> corners();
    /// From now on it has only the vertices that these corners use, which are renumbered.
    void keep_only(std::vector<int>& corners);

private:
    const DracoMesh* draco();
    Eigen::Index vertex_count();

    File& file_;
    Json source_;
    Json weights_;
    std::optional<DracoMesh> draco_;
    Selection kept_;
};

enum Mode : std::size_t { Points = 0, Triangles = 4, Strip = 5, Fan = 6 };

}  // namespace rst::io::gltf
