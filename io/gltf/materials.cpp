// Reads the base colour, alpha, emission and samplers of glTF's materials. It passes over what only
// changes how light is reflected.
#include "io/gltf/materials.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "io/gltf/extensions.hpp"

namespace rst::io::gltf {
namespace {

Json glossy(const Json& material) {
    return material.extension("KHR_materials_pbrSpecularGlossiness");
}

Json glass(const Json& material) {
    return material.extension("KHR_materials_transmission");
}

Json base(const Json& material, const char* usual, const char* older) {
    return glossy(material) ? glossy(material)[older] : material["pbrMetallicRoughness"][usual];
}

Json base_texture(const Json& material) {
    return base(material, "baseColorTexture", "diffuseTexture");
}

/// A vertex has one pair of coordinates, which this texture chooses.
Json leading_texture(const Json& material) {
    for (const Json& reference :
         {base_texture(material), material["emissiveTexture"],
          glossy(material)["specularGlossinessTexture"], glass(material)["transmissionTexture"]}) {
        if (reference) {
            return reference;
        }
    }
    return {};
}

std::size_t set_of(const Json& reference) {
    return reference.extension("KHR_texture_transform")["texCoord"].whole(
        reference["texCoord"].whole(0));
}

/// For coordinates whose v runs upwards. glTF's runs down.
Eigen::Affine2f transform_of(const Json& reference) {
    const Json given = reference.extension("KHR_texture_transform");
    if (!given) {
        return Eigen::Affine2f::Identity();
    }
    const Eigen::Affine2d flip = Eigen::Translation2d(0, 1) * Eigen::Scaling(1.0, -1.0);
    Eigen::Affine2d transform = flip;
    transform.translate(Eigen::Vector2d(given["offset"].numbers(Eigen::Vector2d::Zero())))
        .rotate(-given["rotation"].number(0))
        .scale(Eigen::Vector2d(given["scale"].numbers(Eigen::Vector2d::Ones())));
    return Eigen::Affine2f((transform * flip).matrix().unaryExpr(&narrow));
}

Wrap wrap_of(const Json& mode) {
    return mode.whole(0) == 33071   ? Wrap::Clamp
           : mode.whole(0) == 33648 ? Wrap::Mirror
                                    : Wrap::Repeat;
}

float fraction(double value) {
    return static_cast<float>(std::clamp(value, 0.0, 1.0));
}

Eigen::Vector4f base_factor(const Json& material) {
    return base(material, "baseColorFactor", "diffuseFactor")
        .numbers(Eigen::Vector4d::Ones())
        .unaryExpr(&fraction);
}

}  // namespace

std::string Materials::tex_coords_of(const Json& index) const {
    return "TEXCOORD_" + std::to_string(set_of(leading_texture(at(index))));
}

bool Materials::counts_alpha(const Json& index) const {
    const std::string_view mode = at(index)["alphaMode"].text();
    return mode == "MASK" || mode == "BLEND";
}

Json Materials::at(const Json& index) const {
    return index && index.whole() < file_["materials"].size() ? file_["materials"].at(index)
                                                              : Json();
}

const Image* Materials::image_of(const Json& reference) {
    if (!reference) {
        return nullptr;
    }
    const Json texture = file_["textures"].at(reference["index"]);
    const Json source =
        texture["source"] ? texture["source"] : texture.extension("EXT_texture_webp")["source"];
    if (!source) {
        report_.warn(
            "a texture has no image in a format that is read; convert it to PNG, JPEG or WebP");
        return nullptr;
    }
    const Json image = file_["images"].at(source);
    const std::string name = "embedded *" + std::to_string(source.whole());
    if (image["bufferView"]) {
        return textures_.from_bytes(name, file_.view(image["bufferView"]));
    }
    const std::optional<std::string> bytes = data_of(image["uri"].text());
    return bytes ? textures_.from_bytes(name, *bytes)
                 : textures_.from_file(file_.folder(), image["uri"].text());
}

cv::Mat Materials::texture_of(const Json& reference, const Json& source, Material& material) {
    const Json leading = leading_texture(source);
    try {
        if (reference && (set_of(reference) != set_of(leading) ||
                          !transform_of(reference).isApprox(transform_of(leading)))) {
            throw ReadError("it is not mapped like its colour");
        }
        if (const Image* image = image_of(reference)) {
            material.texture_name =
                material.texture_name.empty() ? image->name : material.texture_name;
            return image->pixels;
        }
    } catch (const ReadError& error) {
        report_.warn("a texture of material " + in_quotes(material.name) +
                     " is not drawn: " + error.what());
    }
    return {};
}

void Materials::set_sampling(const Json& reference, RawMaterial& raw) const {
    const Json index = reference ? file_["textures"].at(reference["index"])["sampler"] : Json();
    const Json sampler = index ? file_["samplers"].at(index) : Json();
    constexpr std::size_t nearest = 9728;
    constexpr std::size_t linear = 9729;
    const std::size_t shrinking = sampler["minFilter"].whole(0);
    raw.material.wrap_u = wrap_of(sampler["wrapS"]);
    raw.material.wrap_v = wrap_of(sampler["wrapT"]);
    raw.material.nearest = sampler["magFilter"].whole(shrinking) == nearest;
    raw.material.mipmaps = shrinking != nearest && shrinking != linear;
    raw.tex_coord_transform = transform_of(reference);
}

Pbr Materials::pbr_of(const Json& source, Material& material) {
    Pbr pbr;
    pbr.base_factor = base_factor(source);
    pbr.base_texture = texture_of(base_texture(source), source, material);
    pbr.alpha_mode = source["alphaMode"].text();
    pbr.alpha_cutoff = narrow(source["alphaCutoff"].number(0.5));
    if (material.unlit) {
        return pbr;
    }
    const Eigen::Vector3d emissive =
        source.extension("KHR_materials_emissive_strength")["emissiveStrength"].number(1) *
        source["emissiveFactor"].numbers(Eigen::Vector3d::Zero());
    if (!emissive.isZero(0)) {
        pbr.emissive_texture = texture_of(source["emissiveTexture"], source, material);
        if (!source["emissiveTexture"] || !pbr.emissive_texture.empty()) {
            pbr.emissive_factor = emissive.cwiseMax(0).cwiseMin(1e6).cast<float>();
        }
    }
    // A file that names no specular colour means its diffuse one, and not the default of a mirror.
    const Json specular = glossy(source)["specularGlossinessTexture"];
    if (const cv::Mat texture = texture_of(specular, source, material);
        specular ? !texture.empty() : static_cast<bool>(glossy(source)["specularFactor"])) {
        add_specular(
            glossy(source)["specularFactor"].numbers(Eigen::Vector3d::Ones()).unaryExpr(&fraction),
            texture, pbr);
    }
    if (glass(source)) {
        const Json metal = source["pbrMetallicRoughness"];  // Metal passes no light.
        add_transmission(fraction(glass(source)["transmissionFactor"].number(0)) *
                             (metal["metallicRoughnessTexture"]
                                  ? 1
                                  : 1 - fraction(metal["metallicFactor"].number(1))),
                         texture_of(glass(source)["transmissionTexture"], source, material), pbr);
    }
    return pbr;
}

Eigen::Vector3f Materials::base_color(const Json& index) const {
    return base_factor(at(index)).head<3>();
}

int Materials::use(const Json& index, bool has_tex_coords, bool has_alphas, RawMesh& raw) {
    const Json source = at(index);
    if (!source) {
        if (index) {
            report_.warn("a mesh uses a material that the file does not have");
        }
        return none;
    }
    const auto [place, is_new] =
        places_.try_emplace({index.whole(), has_tex_coords || !leading_texture(source), has_alphas},
                            static_cast<int>(raw.materials.size()));
    if (is_new) {
        RawMaterial& added = raw.materials.emplace_back();
        Material& material = added.material;
        material.name = source["name"].text();
        material.unlit = static_cast<bool>(source.extension("KHR_materials_unlit"));
        added.may_be_mapped = has_tex_coords;
        try {
            Pbr pbr = pbr_of(source, material);
            pbr.has_vertex_alphas = has_alphas;
            apply_pbr(pbr, material);
            set_sampling(leading_texture(source), added);
        } catch (const ReadError& error) {
            report_.warn("material " + in_quotes(material.name) + " is damaged: " + error.what());
        }
    }
    return place->second;
}

}  // namespace rst::io::gltf
