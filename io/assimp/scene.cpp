// Has Assimp parse a file, and copies the meshes out of its scene, each in its place.
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <assimp/version.h>

#include <assimp/Importer.hpp>
#include <cmath>
#include <map>
#include <utility>

#include "base/text.hpp"
#include "io/assimp/files.hpp"
#include "io/assimp/materials.hpp"
#include "io/assimp/mend.hpp"
#include "mesh/bounds.hpp"
#include "mesh/welder.hpp"

namespace rst::io::assimp {
namespace {

const aiScene& import_scene(Assimp::Importer& importer, const Source& source) {
    // Otherwise a file of only bones, cameras or lights yields invented triangles.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    for (const char* unused : {AI_CONFIG_IMPORT_FBX_READ_CAMERAS, AI_CONFIG_IMPORT_FBX_READ_LIGHTS,
                               AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS}) {
        importer.SetPropertyBool(unused, false);
    }
    auto* const files = new MemoryFiles(source);
    importer.SetIOHandler(files);  // The importer owns them.
    // Assimp's validation refuses a file for its cameras and lights too, so indices are checked
    // here.
    const aiScene* scene = importer.ReadFile(
        files->model_name(),
        source.format == Format::Gltf ? unsigned{aiProcess_ValidateDataStructure} : 0);
    if (scene == nullptr || scene->mRootNode == nullptr) {
        const std::string_view cause = trim(importer.GetErrorString());
        const bool is_huge = cause.find("bad_a") != std::string_view::npos;
        throw ReadError(is_huge ? "it is damaged, or too large for this machine"
                                : "Assimp cannot read it: " + in_quotes(cause));
    }
    return *scene;
}

struct Instance {
    const aiMesh* mesh;
    const aiNode* node;
    Eigen::Affine3d to_file;
};

Eigen::Affine3d transform_of(const aiMatrix4x4& matrix) {
    Eigen::Affine3d transform = Eigen::Affine3d::Identity();
    for (unsigned row = 0; row < 3; ++row) {
        for (unsigned column = 0; column < 4; ++column) {
            transform(row, column) = matrix[row][column];
        }
    }
    return transform;
}

/// To the file's coordinates, by the node's name.
using NodePlaces = std::map<std::string, Eigen::Affine3d>;

/// Whether a property of an FBX node is absent or not zero, whichever type the exporter gave it.
bool is_set(const aiNode& node, const char* property) {
    float real = 1;
    int whole = 1;
    bool flag = true;
    if (const aiMetadata* properties = node.mMetaData) {
        properties->Get(property, real);
        properties->Get(property, whole);
        properties->Get(property, flag);
    }
    return real != 0 && whole != 0 && flag;
}

/// Every placed mesh that is not hidden, depth first in the file's order.
std::vector<Instance> find_instances(const aiScene& scene, const Eigen::Affine3d& root_transform,
                                     NodePlaces& nodes) {
    std::vector<Instance> instances;
    bool has_hidden = false;
    std::vector<std::tuple<const aiNode*, Eigen::Affine3d, bool>> pending{
        {scene.mRootNode, root_transform, false}};
    while (!pending.empty()) {
        const auto [node, to_file, is_parent_hidden] = pending.back();
        pending.pop_back();
        nodes.emplace(node->mName.C_Str(), to_file);
        const bool is_hidden = !is_set(*node, "Visibility") ||
                               (is_parent_hidden && is_set(*node, "Visibility Inheritance"));
        has_hidden |= is_hidden && node->mNumMeshes > 0;
        for (unsigned i = 0; i < node->mNumMeshes && !is_hidden; ++i) {
            if (node->mMeshes[i] >= scene.mNumMeshes ||
                scene.mMeshes[node->mMeshes[i]] == nullptr) {
                throw ReadError("a node uses a mesh that the file does not have");
            }
            instances.push_back({scene.mMeshes[node->mMeshes[i]], node, to_file});
        }
        for (unsigned i = node->mNumChildren; i-- > 0;) {
            const aiNode* child = node->mChildren[i];
            pending.emplace_back(child, to_file * transform_of(child->mTransformation), is_hidden);
        }
    }
    if (has_hidden && instances.empty()) {
        throw ReadError("all its meshes are hidden; show them, and export it again");
    }
    return instances;
}

/// Instances multiply a small file, so they are counted before any is expanded.
void check_size(const std::vector<Instance>& instances) {
    std::size_t faces = 0;
    std::size_t vertices = 0;
    for (const Instance& instance : instances) {
        faces += instance.mesh->mNumFaces;
        vertices += instance.mesh->mNumVertices;
    }
    RawMesh::check_triangle_count(faces);
    RawMesh::check_point_count(vertices);
}

/// FBX says so itself. For the others, Assimp turns its own root node until y is up.
Eigen::Vector3d up_of(const aiScene& scene, Format format) {
    int axis = 1;
    int sign = 1;
    if (format == Format::Fbx && scene.mMetaData != nullptr) {
        scene.mMetaData->Get("UpAxis", axis);
        scene.mMetaData->Get("UpAxisSign", sign);
    } else if (format != Format::Gltf) {
        transform_of(scene.mRootNode->mTransformation).linear().row(1).cwiseAbs().maxCoeff(&axis);
    }
    return Eigen::Vector3d::Unit(std::clamp(axis, 0, 2)) * (sign < 0 ? -1 : 1);
}

/// FBX can move a mesh within its node. Assimp makes nodes of that move, and before version 5.3
/// leaves it out of a skin's matrices.
Eigen::Affine3d move_missing_from_skin(const aiNode& node) {
    Eigen::Affine3d move = Eigen::Affine3d::Identity();
    const std::string prefix = node.mName.C_Str() + std::string("_$AssimpFbx$_Geometric");
    for (const aiNode* above = node.mParent;
         aiGetVersionMajor() == 5 && aiGetVersionMinor() < 3 && above != nullptr &&
         starts_with(above->mName.C_Str(), prefix);
         above = above->mParent) {
        move = transform_of(above->mTransformation) * move;
    }
    return move;
}

/// Where the joints put each vertex: the weighted sum of their matrices. Empty without a skin.
std::vector<Eigen::Matrix4d> skin_of(const Instance& instance, const NodePlaces& nodes,
                                     Model& model) {
    const aiMesh& mesh = *instance.mesh;
    const Eigen::Affine3d move = move_missing_from_skin(*instance.node);
    std::vector<Eigen::Matrix4d> sums(mesh.HasBones() ? mesh.mNumVertices : 0,
                                      Eigen::Matrix4d::Zero());
    for (unsigned i = 0; i < mesh.mNumBones && !sums.empty(); ++i) {
        const aiBone& bone = *mesh.mBones[i];
        const auto node = nodes.find(bone.mName.C_Str());
        if (node == nodes.end()) {
            model.warnings.push_back("mesh " + in_quotes(mesh.mName.C_Str()) +
                                     " is drawn unposed, as one of its joints is missing");
            return {};
        }
        const Eigen::Matrix4d joint =
            (node->second * transform_of(bone.mOffsetMatrix) * move).matrix();
        for (unsigned j = 0; j < bone.mNumWeights; ++j) {
            if (const aiVertexWeight& weight = bone.mWeights[j];
                weight.mVertexId < sums.size() && weight.mWeight > 0) {
                sums[weight.mVertexId] += weight.mWeight * joint;
            }
        }
    }
    return sums;
}

/// Assimp keeps nodes, and but for Collada's its vertices, in float, whatever the file has.
/// `largest` is the most that such a float held.
void warn_of_lost_precision(Model& model, double largest) {
    const RawMesh& raw = model.raw;
    Eigen::AlignedBox3d box;
    double edges = 0;
    for (std::size_t i = 0; i < raw.point_of_corner.size(); i += 3) {
        box.extend(raw.points[raw.point_of_corner[i]]);
        box.extend(raw.points[raw.point_of_corner[i + 1]]);
        edges +=
            (raw.points[raw.point_of_corner[i]] - raw.points[raw.point_of_corner[i + 1]]).norm();
    }
    const double step = 0x1p-23 * largest;
    if (!box.isEmpty() && !origin_for(box).isZero(0) &&
        step > 1e-4 * edges / static_cast<double>(raw.triangle_count())) {
        model.warnings.push_back(
            "it lies so far from the origin that Assimp's floats blur it by up to " +
            cv::format("%.2g", step) + "; move it nearer, or export it as OBJ, PLY or glTF");
    }
}

class SceneReader {
public:
    SceneReader(const aiScene& scene, Format format, const Origins& origins)
        : scene_(scene), format_(format), origins_(origins) {}

    Model read() {
        raw_.up = up_of(scene_, format_);
        // Outside glTF the root is Assimp's own. It changes the units and the up axis, which would
        // take depths and camera poses out of the file's coordinates.
        const std::vector<Instance> instances =
            find_instances(scene_,
                           format_ == Format::Gltf ? transform_of(scene_.mRootNode->mTransformation)
                                                   : Eigen::Affine3d::Identity(),
                           nodes_);
        check_size(instances);
        for (const Instance& instance : instances) {
            add_instance(instance);
        }
        warn_of_lost_precision(model_, largest_float_);
        return std::move(model_);
    }

private:
    static Eigen::Vector3d to_eigen(const aiVector3D& v) { return {v.x, v.y, v.z}; }

    std::vector<Corner> add_vertices(const Instance& instance, unsigned uv_channel,
                                     bool& is_mirrored) {
        const aiMesh& mesh = *instance.mesh;
        const std::vector<Eigen::Matrix4d> skin = skin_of(instance, nodes_, model_);
        const auto moved = origins_.find(mesh.mName.C_Str());
        const Eigen::Vector3d origin =
            moved != origins_.end() ? moved->second : Eigen::Vector3d::Zero();
        Eigen::Affine3d to_file;
        Eigen::Matrix3d normal_matrix;
        const unsigned channel = mesh.HasTextureCoords(uv_channel) ? uv_channel : 0;
        std::vector<Corner> vertices(mesh.HasPositions() ? mesh.mNumVertices : 0);
        for (unsigned i = 0; i < vertices.size(); ++i) {
            if (i == 0 || !skin.empty()) {
                const bool is_skinned = !skin.empty() && skin[i](3, 3) > 0;
                to_file = is_skinned ? Eigen::Affine3d(skin[i] / skin[i](3, 3)) : instance.to_file;
                normal_matrix = to_file.linear().inverse().transpose();
                is_mirrored = to_file.linear().determinant() < 0;
            }
            const Eigen::Vector3d stored = to_eigen(mesh.mVertices[i]);
            largest_float_ = std::max(
                {largest_float_, (to_file.linear() * stored).norm(), to_file.translation().norm()});
            const Eigen::Vector3d point = to_file * (origin + stored);
            if (!point.unaryExpr(&narrow).allFinite()) {
                throw ReadError("vertex " + std::to_string(i) + " of mesh " +
                                in_quotes(mesh.mName.C_Str()) + " is NaN or infinite");
            }
            vertices[i].point = welder_.index_of(point);
            if (mesh.HasNormals()) {
                const Eigen::Vector3d normal = normal_matrix * to_eigen(mesh.mNormals[i]);
                vertices[i].normal = raw_.normals.add(normal.normalized().cast<float>());
            }
            if (mesh.HasTextureCoords(channel)) {
                const aiVector3D& uv = mesh.mTextureCoords[channel][i];
                vertices[i].tex_coord = raw_.tex_coords.add({uv.x, uv.y});
            }
            if (mesh.HasVertexColors(0)) {
                vertices[i].color = raw_.colors.add(materials_.display_color(mesh.mColors[0][i]));
            }
        }
        return vertices;
    }

    void add_instance(const Instance& instance) {
        const Materials::Use use = materials_.use(instance.mesh->mMaterialIndex);
        bool is_mirrored = false;
        const std::vector<Corner> vertices = add_vertices(instance, use.uv_channel, is_mirrored);
        std::vector<Corner> ring;
        for (unsigned i = 0; i < instance.mesh->mNumFaces; ++i) {
            const aiFace& face = instance.mesh->mFaces[i];
            ring.clear();
            for (unsigned corner = 0; corner < face.mNumIndices; ++corner) {
                if (face.mIndices[corner] >= vertices.size()) {
                    throw ReadError("a face uses a vertex that the file does not have");
                }
                ring.push_back(vertices[face.mIndices[corner]]);
            }
            if (is_mirrored) {
                std::reverse(ring.begin(), ring.end());
            }
            raw_.add_face(ring, use.material);
        }
    }

    const aiScene& scene_;
    Format format_;
    const Origins& origins_;
    NodePlaces nodes_;
    double largest_float_ = 0;
    Model model_;
    RawMesh& raw_ = model_.raw;
    Materials materials_{scene_, format_, model_};
    Welder welder_{raw_.points};
};

}  // namespace

Model run_assimp(Source source) {
    const Origins origins =
        source.format == Format::Collada ? mend_collada(source.bytes) : Origins();
    if (source.format == Format::Fbx) {
        mend_fbx(source.bytes);
    }
    Assimp::Importer importer;
    return SceneReader(import_scene(importer, source), source.format, origins).read();
}

}  // namespace rst::io::assimp
