// Where the scene's nodes put its meshes, in double.
#pragma once

#include <Eigen/Geometry>
#include <optional>
#include <vector>

#include "io/gltf/file.hpp"

namespace rst::io::gltf {

struct Instance {
    Json node;
    Json mesh;
    Eigen::Affine3d to_file;
};

class Nodes {
public:
    explicit Nodes(File& file);

    /// Depth first, in the file's order.
    std::vector<Instance> instances();
    /// For each joint, from the mesh's coordinates to the file's.
    std::vector<Eigen::Affine3d> joints_of(const Json& skin);

private:
    std::vector<Json> roots() const;
    const Eigen::Affine3d& to_file(std::size_t node);
    void add_instances(const Json& node, const Eigen::Affine3d& to_file,
                       std::vector<Instance>& all);

    File& file_;
    Json nodes_;
    std::vector<std::size_t> parents_;  ///< A root is its own.
    std::vector<std::optional<Eigen::Affine3d>> placed_;
};

}  // namespace rst::io::gltf
