// Reads a glTF primitive's vertices and indices, from Draco's data or from accessors, and checks
// that they fit each other.
#include "io/gltf/primitive.hpp"

#include <algorithm>
#include <array>

#include "mesh/raw_mesh.hpp"

namespace rst::io::gltf {
namespace {

constexpr const char* draco_extension = "KHR_draco_mesh_compression";

}  // namespace

Primitive::Primitive(File& file, const Json& source, const Json& morph_weights)
    : file_(file), source_(source), weights_(morph_weights) {}

// A file may hold the same data uncompressed too.
const DracoMesh* Primitive::draco() {
    const Json compressed = source_.extension(draco_extension);
    if (!draco_ && compressed &&
        !file_["accessors"].at(source_["attributes"]["POSITION"])["bufferView"]) {
        draco_ = decode_draco(file_.view(compressed["bufferView"]));
    }
    return draco_ ? &*draco_ : nullptr;
}

Eigen::Index Primitive::vertex_count() {
    if (const DracoMesh* mesh = draco(); mesh != nullptr && !mesh->attributes.empty()) {
        return mesh->attributes.begin()->second.cols();
    }
    return static_cast<Eigen::Index>(
        kept_.empty() ? file_["accessors"].at(source_["attributes"]["POSITION"])["count"].whole()
                      : kept_.size());
}

void Primitive::keep_only(std::vector<int>& corners) {
    if (draco() != nullptr) {  // Its data is its own.
        return;
    }
    kept_ = corners;
    std::sort(kept_.begin(), kept_.end());
    kept_.erase(std::unique(kept_.begin(), kept_.end()), kept_.end());
    for (int& corner : corners) {
        corner =
            static_cast<int>(std::lower_bound(kept_.begin(), kept_.end(), corner) - kept_.begin());
    }
}

Values Primitive::attribute(const std::string& name, int least_rows) {
    const Json index = source_["attributes"][name];
    if (!index) {
        return {};
    }
    const Json id = source_.extension(draco_extension)["attributes"][name];
    Values values;
    if (const DracoMesh* mesh = id ? draco() : nullptr) {
        const auto found = mesh->attributes.find(id.whole());
        if (found == mesh->attributes.end() || found->second.rows() < least_rows) {
            id.fail("is not in the Draco data");
        }
        values = found->second;
        normalize(file_["accessors"].at(index), values);
    } else {
        values = read_accessor(file_, index, least_rows, kept_);
    }
    if (values.cols() < vertex_count()) {
        index.fail("has fewer values than there are positions");
    }

    const Json targets = source_["targets"];
    for (std::size_t i = 0; i < std::min(targets.size(), weights_.size()); ++i) {
        const double weight = weights_.at(i).number(0);
        if (const Json target = targets.at(i)[name]; target && weight != 0) {
            const Values change = read_accessor(file_, target, least_rows, kept_);
            if (change.cols() != values.cols()) {
                target.fail("has a morph target of another length");
            }
            const Eigen::Index rows = std::min(change.rows(), values.rows());
            values.topRows(rows) += weight * change.topRows(rows);
        }
    }
    return values;
}

std::vector<int> Primitive::corners() {
    const Eigen::Index vertices = vertex_count();
    RawMesh::check_point_count(vertices);
    const DracoMesh* mesh = draco();
    const bool is_indexed = mesh != nullptr || source_["indices"];
    const Values indices = mesh != nullptr ? mesh->indices
                           : is_indexed    ? read_accessor(file_, source_["indices"], 1)
                                           : Values();
    const std::size_t mode = mesh != nullptr ? Triangles : source_["mode"].whole(Triangles);
    const Eigen::Index count = is_indexed ? indices.cols() : vertices;
    std::vector<int> found;
    found.reserve(mode == Triangles ? count : 3 * count);
    const auto add = [&](Eigen::Index place) {
        const double index = is_indexed ? indices(0, place) : static_cast<double>(place);
        if (!(index >= 0 && index < static_cast<double>(vertices))) {
            throw ReadError("a face uses a vertex that the file does not have");
        }
        found.push_back(static_cast<int>(index));
    };
    for (Eigen::Index place = 0; mode == Points && place < count; ++place) {
        add(place);
    }
    for (Eigen::Index last = 2; mode != Points && last < count; last += mode == Triangles ? 3 : 1) {
        const Eigen::Index turned = mode == Strip ? last % 2 : 0;
        const std::array<Eigen::Index, 3> places =
            mode == Fan ? std::array<Eigen::Index, 3>{last - 1, last, 0}
                        : std::array{last - 2, last - 1 + turned, last - turned};
        std::for_each(places.begin(), places.end(), add);
    }
    return found;
}

}  // namespace rst::io::gltf
