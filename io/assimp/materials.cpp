// Copies materials out of Assimp's scene. Assimp files the same value under different keys, and in
// different units, for each format.
#include "io/assimp/materials.hpp"

#include "base/srgb.hpp"

namespace rst::io::assimp {
namespace {

Eigen::Affine2f uv_transform(const aiUVTransform& given) {
    const Eigen::Vector2f centre(0.5F, 0.5F);
    Eigen::Affine2f transform = Eigen::Affine2f::Identity();
    transform.translate(Eigen::Vector2f(given.mTranslation.x, given.mTranslation.y));
    transform.translate(centre).rotate(given.mRotation).translate(-centre);
    return transform.scale(Eigen::Vector2f(given.mScaling.x, given.mScaling.y));
}

/// Such as Collada's <constant>, or an emission on black.
bool only_emits(const aiMaterial& source) {
    int mode = 0;
    aiColor3D diffuse(1);
    aiColor3D emission;
    source.Get(AI_MATKEY_SHADING_MODEL, mode);
    source.Get(AI_MATKEY_COLOR_DIFFUSE, diffuse);
    source.Get(AI_MATKEY_COLOR_EMISSIVE, emission);
    return (mode == aiShadingMode_NoShading || diffuse.IsBlack()) &&
           source.GetTextureCount(aiTextureType_DIFFUSE) +
                   source.GetTextureCount(aiTextureType_BASE_COLOR) ==
               0 &&
           (!emission.IsBlack() || source.GetTextureCount(aiTextureType_EMISSIVE) > 0);
}

/// Assimp makes up a material for meshes that have none.
bool is_made_up(const aiMaterial& source) {
    aiString name;
    source.Get(AI_MATKEY_NAME, name);
    return (name == aiString(AI_DEFAULT_MATERIAL_NAME) || name == aiString("%%%DEFAULT")) &&
           source.GetTextureCount(aiTextureType_DIFFUSE) == 0;
}

Wrap to_wrap(int mode) {
    const bool clamps = mode == aiTextureMapMode_Clamp || mode == aiTextureMapMode_Decal;
    return mode == aiTextureMapMode_Mirror ? Wrap::Mirror : clamps ? Wrap::Clamp : Wrap::Repeat;
}

}  // namespace

Eigen::Vector3f Materials::display_color(const aiColor4D& color) const {
    const Eigen::Vector3f rgb(color.r, color.g, color.b);
    return 255 * (format_ == Format::Gltf ? Eigen::Vector3f(rgb.unaryExpr(&linear_to_srgb)) : rgb);
}

/// Empty for none. A picture that the model holds is added to its pictures.
std::string Materials::texture_name(const aiMaterial& source, aiTextureType type) {
    aiString name;
    if (source.GetTexture(type, 0, &name) != AI_SUCCESS || name.length == 0) {
        return "";
    }
    // With no height, the width counts the bytes of an image file.
    if (const aiTexture* own = scene_.GetEmbeddedTexture(name.C_Str());
        own != nullptr && own->mHeight == 0 && embedded_.insert(name.C_Str()).second) {
        model_.pictures.push_back(
            {name.C_Str(), {reinterpret_cast<const char*>(own->pcData), own->mWidth}});
    }
    return name.C_Str();
}

void Materials::read_mapping(const aiMaterial& source, aiTextureType type,
                             MaterialRecord& record) const {
    int mode_u = aiTextureMapMode_Wrap;
    int mode_v = aiTextureMapMode_Wrap;
    source.Get(AI_MATKEY_MAPPINGMODE_U(type, 0), mode_u);
    source.Get(AI_MATKEY_MAPPINGMODE_V(type, 0), mode_v);
    record.values.wrap_u = to_wrap(mode_u);
    record.values.wrap_v = to_wrap(mode_v);
    aiUVTransform given;
    if (source.Get(AI_MATKEY_UVTRANSFORM(type, 0), given) == AI_SUCCESS) {
        // Assimp passes FBX's degrees on as they are.
        given.mRotation *= format_ == Format::Fbx ? static_cast<float>(CV_PI / 180) : 1;
        record.values.tex_coord_transform = uv_transform(given);
    }
}

/// Returns the channel of its texture coordinates.
unsigned Materials::read(const aiMaterial& source, MaterialRecord& record) {
    const bool is_gltf = format_ == Format::Gltf;
    aiString name;
    source.Get(AI_MATKEY_NAME, name);
    record.name = name.C_Str();

    record.values.unlit = !is_gltf && only_emits(source);
    // The physical materials of Maya and 3ds Max have a base colour.
    const aiTextureType color_type = record.values.unlit ? aiTextureType_EMISSIVE
                                     : source.GetTextureCount(aiTextureType_DIFFUSE) > 0
                                         ? aiTextureType_DIFFUSE
                                         : aiTextureType_BASE_COLOR;
    record.color_texture = texture_name(source, color_type);
    record.opacity_texture = texture_name(source, aiTextureType_OPACITY);
    aiColor4D diffuse;
    if ((record.values.unlit && source.Get(AI_MATKEY_COLOR_EMISSIVE, diffuse) == AI_SUCCESS) ||
        source.Get(AI_MATKEY_COLOR_DIFFUSE, diffuse) == AI_SUCCESS ||
        source.Get(AI_MATKEY_BASE_COLOR, diffuse) == AI_SUCCESS) {
        record.values.color = display_color(diffuse);
    }
    // Beside a map of the opacity, exporters leave any number here.
    if (!is_gltf && source.GetTextureCount(aiTextureType_OPACITY) == 0) {
        source.Get(AI_MATKEY_OPACITY, record.values.opacity);
    }
    const aiTextureType type = !record.color_texture.empty() ? color_type : aiTextureType_OPACITY;
    read_mapping(source, type, record);
    int channel = 0;
    source.Get(AI_MATKEY_UVWSRC(type, 0), channel);
    return static_cast<unsigned>(channel);
}

Materials::Use Materials::use(unsigned index) {
    const auto [place, is_new] = uses_.try_emplace(index);
    if (is_new && index < scene_.mNumMaterials && !is_made_up(*scene_.mMaterials[index])) {
        place->second.material = static_cast<int>(model_.materials.size());
        place->second.uv_channel = read(*scene_.mMaterials[index], model_.materials.emplace_back());
    }
    return place->second;
}

}  // namespace rst::io::assimp
