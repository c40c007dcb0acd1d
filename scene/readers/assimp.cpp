// Reads glTF, GLB, FBX, Collada and 3DS through Assimp.
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <assimp/DefaultLogger.hpp>
#include <assimp/Importer.hpp>
#include <assimp/LogStream.hpp>
#include <cmath>
#include <map>
#include <mutex>
#include <utility>

#include "scene/readers/assimp_files.hpp"
#include "scene/readers/gltf_extensions.hpp"
#include "scene/readers/readers.hpp"
#include "scene/readers/text.hpp"
#include "scene/readers/textures.hpp"
#include "scene/readers/welder.hpp"

namespace rst::readers {
namespace {

/// Assimp drops glTF faces with bad indices and says so only in its log. The log is global, so
/// imports take turns while this listens; a logger that the application set up stays in place.
class DroppedFaceWatch : public Assimp::LogStream {
public:
    DroppedFaceWatch() : turn_(mutex()), owns_logger_(Assimp::DefaultLogger::isNullLogger()) {
        if (owns_logger_) {
            Assimp::DefaultLogger::create("", Assimp::Logger::NORMAL, 0);
        }
        Assimp::DefaultLogger::get()->attachStream(this, Assimp::Logger::Warn);
    }

    ~DroppedFaceWatch() override {
        Assimp::DefaultLogger::get()->detachStream(this, Assimp::Logger::Warn);
        if (owns_logger_) {
            Assimp::DefaultLogger::kill();
        }
    }

    void write(const char* message) override {
        if (std::string_view(message).find("out-of-range indices") != std::string_view::npos) {
            saw_dropped_faces_ = true;
        }
    }

    bool saw_dropped_faces() const { return saw_dropped_faces_; }

private:
    static std::mutex& mutex() {
        static std::mutex only;
        return only;
    }

    std::lock_guard<std::mutex> turn_;
    bool owns_logger_;
    bool saw_dropped_faces_ = false;
};

const aiScene& import_scene(Assimp::Importer& importer, const std::filesystem::path& path,
                            Report& report) {
    // Otherwise a file of only bones, cameras or lights yields invented triangles.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetIOHandler(new AssimpFiles(path, report));  // The importer owns it.
    DroppedFaceWatch watch;
    const aiScene* scene = importer.ReadFile(path.u8string(), aiProcess_ValidateDataStructure);
    if (watch.saw_dropped_faces()) {
        throw ReadError("a face uses a vertex that the file does not have");
    }
    if (scene == nullptr || scene->mRootNode == nullptr) {
        throw ReadError("Assimp cannot read it: " + std::string(trim(importer.GetErrorString())));
    }
    return *scene;
}

/// All of them, though only the colour and the opacity are drawn.
void report_texture_files(const aiScene& scene, const std::filesystem::path& folder,
                          Report& report) {
    FileFinder finder(report);
    for (unsigned i = 0; i < scene.mNumMaterials; ++i) {
        const aiMaterial& material = *scene.mMaterials[i];
        for (unsigned j = 0; j < material.mNumProperties; ++j) {
            const aiMaterialProperty& property = *material.mProperties[j];
            if (aiString name; material.Get(_AI_MATKEY_TEXTURE_BASE, property.mSemantic,
                                            property.mIndex, name) == AI_SUCCESS) {
                finder.find(folder, name.C_Str());
            }
        }
    }
}

struct Instance {
    const aiMesh* mesh;
    Eigen::Affine3d to_file;
};

Eigen::Affine3d transform_of(const aiNode& node) {
    Eigen::Affine3d transform = Eigen::Affine3d::Identity();
    for (unsigned row = 0; row < 3; ++row) {
        for (unsigned column = 0; column < 4; ++column) {
            transform(row, column) = node.mTransformation[row][column];
        }
    }
    return transform;
}

/// Every placed mesh, depth first in the file's order.
std::vector<Instance> find_instances(const aiScene& scene, const Eigen::Affine3d& root_transform) {
    std::vector<Instance> instances;
    std::vector<std::pair<const aiNode*, Eigen::Affine3d>> pending{
        {scene.mRootNode, root_transform}};
    while (!pending.empty()) {
        const auto [node, to_file] = pending.back();
        pending.pop_back();
        for (unsigned i = 0; i < node->mNumMeshes; ++i) {
            instances.push_back({scene.mMeshes[node->mMeshes[i]], to_file});
        }
        for (unsigned i = node->mNumChildren; i-- > 0;) {
            pending.emplace_back(node->mChildren[i], to_file * transform_of(*node->mChildren[i]));
        }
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

float linear_to_srgb(float linear) {
    return linear <= 0.0031308F ? 12.92F * linear : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
}

/// KHR_texture_transform, for coordinates whose v Assimp has flipped. Assimp rewrites the offset
/// for a turn about the picture's centre, which is undone here first.
Eigen::Affine2f gltf_uv_transform(const aiUVTransform& given) {
    const Eigen::Vector2f scale(given.mScaling.x, given.mScaling.y);
    const float sine = std::sin(-given.mRotation);
    const float cosine = std::cos(given.mRotation);
    const Eigen::Vector2f offset(
        given.mTranslation.x - scale.x() * (sine - cosine + 1) / 2,
        scale.y() * (sine + cosine - 1) / 2 + 1 - scale.y() - given.mTranslation.y);
    Eigen::Affine2f flip = Eigen::Affine2f::Identity();
    flip.translate(Eigen::Vector2f(0, 1)).scale(Eigen::Vector2f(1, -1));
    Eigen::Affine2f transform = flip;
    return transform.translate(offset).rotate(given.mRotation).scale(scale) * flip;
}

Eigen::Affine2f plain_uv_transform(const aiUVTransform& given) {
    const Eigen::Vector2f centre(0.5F, 0.5F);
    Eigen::Affine2f transform = Eigen::Affine2f::Identity();
    transform.translate(Eigen::Vector2f(given.mTranslation.x, given.mTranslation.y));
    transform.translate(centre).rotate(given.mRotation).translate(-centre);
    return transform.scale(Eigen::Vector2f(given.mScaling.x, given.mScaling.y));
}

/// A cut-out is the nearest that the rasterizer has to BLEND.
float alpha_cutoff_of(const aiMaterial& source) {
    aiString mode;
    source.Get("$mat.gltf.alphaMode", 0, 0, mode);
    float cutoff = Material().alpha_cutoff;
    if (mode == aiString("MASK")) {
        source.Get("$mat.gltf.alphaCutoff", 0, 0, cutoff);
    }
    return mode == aiString("OPAQUE") || !(cutoff > 0) ? 0 : cutoff;
}

class SceneReader {
public:
    SceneReader(const aiScene& scene, std::filesystem::path folder, bool is_gltf, Report& report)
        : scene_(scene),
          folder_(std::move(folder)),
          is_gltf_(is_gltf),
          report_(report),
          textures_(report),
          welder_(raw_.points) {}

    RawMesh read() {
        // Outside glTF the root is Assimp's own. It changes the units and the up axis, which would
        // take depths and camera poses out of the file's coordinates.
        const std::vector<Instance> instances = find_instances(
            scene_, is_gltf_ ? transform_of(*scene_.mRootNode) : Eigen::Affine3d::Identity());
        check_size(instances);
        for (const Instance& instance : instances) {
            add_instance(instance);
        }
        return std::move(raw_);
    }

private:
    struct MaterialUse {
        int material = none;
        unsigned uv_channel = 0;
    };

    Eigen::Vector3f display_color(const aiColor4D& color) const {
        const Eigen::Vector3f rgb(color.r, color.g, color.b);
        return 255 * (is_gltf_ ? Eigen::Vector3f(rgb.unaryExpr(&linear_to_srgb)) : rgb);
    }

    const Image* load_image(const aiMaterial& source, aiTextureType type) {
        aiString name;
        if (source.GetTexture(type, 0, &name) != AI_SUCCESS || name.length == 0) {
            return nullptr;
        }
        const aiTexture* embedded = scene_.GetEmbeddedTexture(name.C_Str());
        if (embedded == nullptr || embedded->mHeight != 0) {
            return textures_.from_file(folder_, name.C_Str());
        }
        // With no height, the width counts the bytes of an image file.
        return textures_.from_bytes(
            "embedded " + std::string(name.C_Str()),
            {reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth});
    }

    Wrap to_wrap(int mode) {
        if (mode == aiTextureMapMode_Mirror) {
            report_.warn("a texture that repeats mirrored is drawn with a plain repeat");
        }
        const bool clamps = mode == aiTextureMapMode_Clamp || mode == aiTextureMapMode_Decal;
        return clamps ? Wrap::Clamp : Wrap::Repeat;
    }

    void read_mapping(const aiMaterial& source, aiTextureType type, RawMaterial& raw) {
        int mode_u = aiTextureMapMode_Wrap;
        int mode_v = aiTextureMapMode_Wrap;
        source.Get(AI_MATKEY_MAPPINGMODE_U(type, 0), mode_u);
        source.Get(AI_MATKEY_MAPPINGMODE_V(type, 0), mode_v);
        raw.material.wrap_u = to_wrap(mode_u);
        raw.material.wrap_v = to_wrap(mode_v);
        aiUVTransform given;
        if (source.Get(AI_MATKEY_UVTRANSFORM(type, 0), given) == AI_SUCCESS) {
            raw.tex_coord_transform =
                is_gltf_ ? gltf_uv_transform(given) : plain_uv_transform(given);
        }
    }

    /// Assimp makes up a material for meshes that have none; in glTF 2 it is always the last.
    bool is_made_up(unsigned index) const {
        const aiMaterial& source = *scene_.mMaterials[index];
        aiString text;
        source.Get(AI_MATKEY_NAME, text);
        if (!is_gltf_) {
            return (text == aiString(AI_DEFAULT_MATERIAL_NAME) || text == aiString("%%%DEFAULT")) &&
                   source.GetTextureCount(aiTextureType_DIFFUSE) == 0;
        }
        const bool is_version_2 = source.Get("$mat.gltf.alphaMode", 0, 0, text) == AI_SUCCESS;
        return is_version_2 && index + 1 == scene_.mNumMaterials;
    }

    MaterialUse add_material(const aiMaterial& source) {
        RawMaterial& raw = raw_.materials.emplace_back();
        aiString name;
        source.Get(AI_MATKEY_NAME, name);
        raw.material.name = name.C_Str();
        raw.material.alpha_cutoff = alpha_cutoff_of(source);

        const Image* color = load_image(source, aiTextureType_DIFFUSE);
        const Image* opacity = load_image(source, aiTextureType_OPACITY);
        textures_.apply(color, opacity, raw.material);
        // Only in glTF does the colour tint the texture; elsewhere the texture replaces it.
        aiColor4D diffuse;
        if ((is_gltf_ || color == nullptr) &&
            source.Get(AI_MATKEY_COLOR_DIFFUSE, diffuse) == AI_SUCCESS) {
            raw.material.color = display_color(diffuse);
        }
        const aiTextureType type = color != nullptr ? aiTextureType_DIFFUSE : aiTextureType_OPACITY;
        read_mapping(source, type, raw);
        int channel = 0;
        source.Get(AI_MATKEY_UVWSRC(type, 0), channel);
        return {static_cast<int>(raw_.materials.size() - 1), static_cast<unsigned>(channel)};
    }

    MaterialUse use_material(unsigned index) {
        const auto [place, is_new] = uses_.try_emplace(index);
        if (is_new && index < scene_.mNumMaterials && !is_made_up(index)) {
            place->second = add_material(*scene_.mMaterials[index]);
        }
        return place->second;
    }

    static Eigen::Vector3d to_eigen(const aiVector3D& v) { return {v.x, v.y, v.z}; }

    std::vector<Corner> add_vertices(const Instance& instance, unsigned uv_channel) {
        const aiMesh& mesh = *instance.mesh;
        const Eigen::Matrix3d normal_matrix = instance.to_file.linear().inverse().transpose();
        const unsigned channel = mesh.HasTextureCoords(uv_channel) ? uv_channel : 0;
        std::vector<Corner> vertices(mesh.mNumVertices);
        for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
            const Eigen::Vector3d point = instance.to_file * to_eigen(mesh.mVertices[i]);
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
                vertices[i].color = raw_.colors.add(display_color(mesh.mColors[0][i]));
            }
        }
        return vertices;
    }

    void add_instance(const Instance& instance) {
        const MaterialUse use = use_material(instance.mesh->mMaterialIndex);
        const std::vector<Corner> vertices = add_vertices(instance, use.uv_channel);
        const bool is_mirrored = instance.to_file.linear().determinant() < 0;
        std::vector<Corner> ring;
        for (unsigned i = 0; i < instance.mesh->mNumFaces; ++i) {
            const aiFace& face = instance.mesh->mFaces[i];
            ring.clear();
            for (unsigned corner = 0; corner < face.mNumIndices; ++corner) {
                ring.push_back(vertices[face.mIndices[corner]]);
            }
            if (is_mirrored) {
                std::reverse(ring.begin(), ring.end());
            }
            raw_.add_face(ring, use.material);
        }
    }

    const aiScene& scene_;
    std::filesystem::path folder_;
    bool is_gltf_;
    Report& report_;
    Textures textures_;
    RawMesh raw_;
    Welder welder_;
    std::map<unsigned, MaterialUse> uses_;
};

}  // namespace

RawMesh read_with_assimp(const std::filesystem::path& path, Report& report) {
    if (has_utf16_mark(Input(path).peek(2))) {
        throw ReadError(not_text);
    }
    const bool is_gltf = starts_with(lower_case(path.extension().u8string()), ".gl");
    if (is_gltf) {
        check_gltf_extensions(path, report);
    }
    Assimp::Importer importer;
    const aiScene& scene = import_scene(importer, path, report);
    report_texture_files(scene, path.parent_path(), report);
    report.progress(reading_share);
    return SceneReader(scene, path.parent_path(), is_gltf, report).read();
}

bool has_assimp() {
    return true;
}

}  // namespace rst::readers
