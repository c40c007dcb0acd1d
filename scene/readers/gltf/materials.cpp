// Base colour, alpha, emission and sampling. What only changes how light is reflected is passed
// over.
#include "scene/readers/gltf/materials.hpp"

#include <array>
#include <opencv2/imgproc.hpp>

#include "scene/readers/srgb.hpp"
#include "scene/readers/text.hpp"

namespace rst::readers::gltf {
namespace {

Json base(const Json& material, const char* usual, const char* glossy) {
    const Json older = material.extension("KHR_materials_pbrSpecularGlossiness");
    return older ? older[glossy] : material["pbrMetallicRoughness"][usual];
}

Json base_texture(const Json& material) {
    return base(material, "baseColorTexture", "diffuseTexture");
}

/// A vertex has one pair of coordinates, which this texture chooses.
Json leading_texture(const Json& material) {
    return base_texture(material) ? base_texture(material) : material["emissiveTexture"];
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

/// A mask whose alpha is only a factor and a texture is a plain cut-out, which is faster.
void set_alpha(const Json& source, float factor, bool has_alphas, Material& material) {
    const std::string_view mode = source["alphaMode"].text();
    const double cutoff = mode == "MASK" ? source["alphaCutoff"].number(0.5) : 0;
    material.alpha_cutoff = 0;
    if (cutoff > factor) {
        material.opacity = 0;
    } else if (mode == "BLEND" || (cutoff > 0 && has_alphas)) {
        material.blends = true;
        material.opacity = factor;
        material.alpha_cutoff = fraction(cutoff);
    } else if (cutoff > 0) {
        material.alpha_cutoff = fraction(cutoff / factor);
    }
}

/// Light adds up in linear values, and the rasterizer adds stored ones. So this is what the stored
/// value must gain, for each stored value of the base (the row) and of the emission (the column).
cv::Mat1b gain_table(float base_factor, float emission_factor) {
    cv::Mat1b gains(256, 256);
    std::array<float, 256> linear{};
    for (int i = 0; i < 256; ++i) {
        linear[i] = srgb_to_linear(static_cast<float>(i) / 255);
    }
    for (int row = 0; row < 256; ++row) {
        const float below = base_factor * linear[row];
        const float stored = linear_to_srgb(below);
        for (int column = 0; column < 256; ++column) {
            gains(row, column) = cv::saturate_cast<uchar>(
                255 * (linear_to_srgb(below + emission_factor * linear[column]) - stored));
        }
    }
    return gains;
}

cv::Mat gain_texture(const cv::Mat& base, const Eigen::Vector3f& base_factor,
                     const cv::Mat& emission, const Eigen::Vector3f& emission_factor) {
    const cv::Size size(std::max(base.cols, emission.cols), std::max(base.rows, emission.rows));
    cv::Mat4b below;
    cv::Mat4b gains;
    cv::resize(base.empty() ? cv::Mat4b(1, 1, cv::Vec4b::all(255)) : base, below, size, 0, 0,
               cv::INTER_NEAREST);
    cv::resize(emission, gains, size, 0, 0, cv::INTER_NEAREST);
    for (int i = 0; i < 3; ++i) {
        const cv::Mat1b table = gain_table(base_factor[2 - i], emission_factor[2 - i]);
        for (int y = 0; y < size.height; ++y) {
            for (int x = 0; x < size.width; ++x) {
                gains(y, x)[i] = table(below(y, x)[i], gains(y, x)[i]);
            }
        }
    }
    return std::move(gains);
}

}  // namespace

std::string Materials::tex_coords_of(const Json& index) const {
    return "TEXCOORD_" + std::to_string(set_of(leading_texture(at(index))));
}

bool Materials::counts_alpha(const Json& index) const {
    const std::string_view mode = at(index)["alphaMode"].text();
    return mode == "MASK" || mode == "BLEND";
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

void Materials::set_emission(const Json& source, const Eigen::Vector3f& base_factor,
                             Material& material) {
    const double strength =
        source.extension("KHR_materials_emissive_strength")["emissiveStrength"].number(1);
    const Eigen::Vector3f factor =
        (strength * source["emissiveFactor"].numbers(Eigen::Vector3d::Zero()))
            .cwiseMax(0)
            .cwiseMin(1e6)
            .cast<float>();
    if (factor.isZero(0) || material.unlit) {
        return;
    }
    const Json reference = source["emissiveTexture"];
    const Json leading = leading_texture(source);
    if (reference && (set_of(reference) != set_of(leading) ||
                      !transform_of(reference).isApprox(transform_of(leading)))) {
        report_.warn("the emission of " + in_quotes(material.name) +
                     " is not drawn, as it is not mapped like its colour");
    } else if (!reference && material.texture.empty()) {
        material.emission =
            255 * (base_factor + factor).unaryExpr(&linear_to_srgb) - material.color;
    } else if (const Image* image = image_of(reference); image != nullptr || !reference) {
        material.emission.setConstant(255);
        material.emission_texture = gain_texture(
            material.texture, base_factor,
            image != nullptr ? image->pixels : cv::Mat4b(1, 1, cv::Vec4b::all(255)), factor);
    }
}

int Materials::use(const Json& index, bool has_tex_coords, bool has_alphas, RawMesh& raw) {
    if (!index) {
        return none;
    }
    const Json source = at(index);
    const auto [place, is_new] =
        places_.try_emplace({index.whole(), has_tex_coords || !leading_texture(source), has_alphas},
                            static_cast<int>(raw.materials.size()));
    if (is_new) {
        RawMaterial& added = raw.materials.emplace_back();
        Material& material = added.material;
        const Eigen::Vector4f factor = base(source, "baseColorFactor", "diffuseFactor")
                                           .numbers(Eigen::Vector4d::Ones())
                                           .unaryExpr(&fraction);
        material.name = source["name"].text();
        material.color = 255 * factor.head<3>().unaryExpr(&linear_to_srgb);
        material.unlit = static_cast<bool>(source.extension("KHR_materials_unlit"));
        textures_.apply(image_of(base_texture(source)), nullptr, material);
        set_alpha(source, factor.w(), has_alphas, material);
        set_emission(source, factor.head<3>(), material);
        set_sampling(leading_texture(source), added);
        added.may_be_mapped = has_tex_coords;
    }
    return place->second;
}

}  // namespace rst::readers::gltf
