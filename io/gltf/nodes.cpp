// Works out where glTF's nodes put each mesh. It walks them without recursion, as chains of them
// can be long.
#include "io/gltf/nodes.hpp"

#include <numeric>
#include <utility>

#include "io/gltf/accessor.hpp"

namespace rst::io::gltf {
namespace {

constexpr std::size_t max_instances = 5'000'000;
constexpr const char* tangled =
    "its nodes form a loop, or place more than the limit of 5 million things";

Eigen::Affine3d from_columns(const double* numbers) {
    Eigen::Affine3d transform = Eigen::Affine3d::Identity();
    transform.affine() = Eigen::Map<const Eigen::Matrix4d>(numbers).topRows<3>();
    return transform;
}

Eigen::Affine3d from_parts(const Eigen::Vector3d& shift, const Eigen::Vector4d& turn,
                           const Eigen::Vector3d& scale) {
    return Eigen::Affine3d().fromPositionOrientationScale(
        shift, Eigen::Quaterniond(turn).normalized(), scale);
}

Eigen::Affine3d to_parent(const Json& node) {
    if (node["matrix"]) {
        return from_columns(node["matrix"].numbers(Eigen::VectorXd::Zero(16)).data());
    }
    return from_parts(node["translation"].numbers(Eigen::Vector3d::Zero()),
                      node["rotation"].numbers(Eigen::Vector4d::UnitW()),
                      node["scale"].numbers(Eigen::Vector3d::Ones()));
}

}  // namespace

Nodes::Nodes(File& file)
    : file_(file), nodes_(file["nodes"]), parents_(nodes_.size()), placed_(nodes_.size()) {
    std::iota(parents_.begin(), parents_.end(), 0);
    for (std::size_t i = 0; i < parents_.size(); ++i) {
        for (const Json& child : nodes_.at(i)["children"].items()) {
            if (child.whole() < parents_.size()) {
                parents_[child.whole()] = i;
            }
        }
    }
}

std::vector<Json> Nodes::roots() const {
    std::vector<Json> found;
    if (file_["scenes"].size() > 0) {
        for (const Json& index : file_["scenes"].at(file_["scene"].whole(0))["nodes"].items()) {
            found.push_back(nodes_.at(index));
        }
    }
    for (std::size_t i = 0; i < parents_.size() && file_["scenes"].size() == 0; ++i) {
        if (parents_[i] == i) {
            found.push_back(nodes_.at(i));
        }
    }
    return found;
}

std::vector<Instance> Nodes::instances() {
    std::vector<Instance> all;
    for (const Json& mesh : parents_.empty() ? file_["meshes"].items() : std::vector<Json>()) {
        all.push_back({{}, mesh, Eigen::Affine3d::Identity()});
    }
    std::vector<std::pair<Json, Eigen::Affine3d>> pending;
    const std::vector<Json> tops = roots();
    for (auto top = tops.rbegin(); top != tops.rend(); ++top) {
        pending.emplace_back(*top, Eigen::Affine3d::Identity());
    }
    // A node should have one parent, but some exporters give it several.
    for (std::size_t visits = 0; !pending.empty(); ++visits) {
        if (visits + pending.size() >
            std::min(1000 * parents_.size() + tops.size(), max_instances)) {
            throw ReadError(tangled);
        }
        const auto [node, above] = pending.back();
        pending.pop_back();
        const Json children = node["children"];
        if ((!node["mesh"] && !children) ||
            !node.extension("KHR_node_visibility")["visible"].flag(true)) {
            continue;
        }
        const Eigen::Affine3d here = above * to_parent(node);
        if (node["mesh"]) {
            add_instances(node, here, all);
        }
        for (std::size_t i = children.size(); i-- > 0;) {
            pending.emplace_back(nodes_.at(children.at(i)), here);
        }
    }
    return all;
}

void Nodes::add_instances(const Json& node, const Eigen::Affine3d& to_file,
                          std::vector<Instance>& all) {
    const Json mesh = file_["meshes"].at(node["mesh"]);
    const Json copies = node.extension("EXT_mesh_gpu_instancing")["attributes"];
    const auto read = [&](const char* name, const Eigen::VectorXd& otherwise) -> Values {
        const auto rows = static_cast<int>(otherwise.size());
        return copies[name] ? Values(read_accessor(file_, copies[name], rows).topRows(rows))
                            : Values(otherwise);
    };
    const Values shifts = read("TRANSLATION", Eigen::Vector3d::Zero());
    const Values turns = read("ROTATION", Eigen::Vector4d::UnitW());
    const Values scales = read("SCALE", Eigen::Vector3d::Ones());
    const Eigen::Index count = std::max({shifts.cols(), turns.cols(), scales.cols()});
    if (all.size() + count > max_instances) {
        throw ReadError(tangled);
    }
    for (Eigen::Index i = 0;
         i < count && std::min({shifts.cols(), turns.cols(), scales.cols()}) > 0; ++i) {
        const auto own = [i](const Values& values) { return values.col(i % values.cols()); };
        all.push_back({node, mesh, to_file * from_parts(own(shifts), own(turns), own(scales))});
    }
}

const Eigen::Affine3d& Nodes::to_file(std::size_t node) {
    std::vector<std::size_t> chain{node};
    while (!placed_[chain.back()] && parents_[chain.back()] != chain.back()) {
        if (chain.size() > parents_.size()) {
            throw ReadError(tangled);
        }
        chain.push_back(parents_[chain.back()]);
    }
    const Eigen::Affine3d* above = nullptr;
    for (auto link = chain.rbegin(); link != chain.rend(); ++link) {
        std::optional<Eigen::Affine3d>& own = placed_[*link];
        above = own ? &*own
                    : &own.emplace((above != nullptr ? *above : Eigen::Affine3d::Identity()) *
                                   to_parent(nodes_.at(*link)));
    }
    return *above;
}

std::vector<Eigen::Affine3d> Nodes::joints_of(const Json& skin) {
    const Values unbound = skin["inverseBindMatrices"]
                               ? read_accessor(file_, skin["inverseBindMatrices"], 16)
                               : Values();
    std::vector<Eigen::Affine3d> joints;
    for (const Json& joint : skin["joints"].items()) {
        nodes_.at(joint);
        const auto i = static_cast<Eigen::Index>(joints.size());
        joints.push_back(to_file(joint.whole()) * (i < unbound.cols()
                                                       ? from_columns(unbound.col(i).data())
                                                       : Eigen::Affine3d::Identity()));
    }
    return joints;
}

}  // namespace rst::io::gltf
