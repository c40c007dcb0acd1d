// Folds glTF's specular and transmission extensions into a material's base colour and opacity.
// Where they have textures, it works out a new texture, texel by texel.
#include "io/gltf/extensions.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <opencv2/imgproc.hpp>
#include <utility>

#include "base/srgb.hpp"

namespace rst::io::gltf {
namespace {

/// Calls change(texel, the other's texel) on a copy of `base` that is as fine as both.
template <class Change>
cv::Mat combined(const cv::Mat& base, const cv::Mat& other, const Change& change) {
    const cv::Size size(std::max({base.cols, other.cols, 1}), std::max({base.rows, other.rows, 1}));
    const auto enlarged = [&](const cv::Mat& texture) {
        cv::Mat4b result;
        cv::resize(texture.empty() ? cv::Mat4b(1, 1, cv::Vec4b::all(255)) : texture, result, size);
        return result;
    };
    cv::Mat4b result = enlarged(base);
    const cv::Mat4b others = enlarged(other);
    result.forEach([&](cv::Vec4b& texel, const int* at) { change(texel, others(at[0], at[1])); });
    return result;
}

/// The conversion that goes with KHR_materials_pbrSpecularGlossiness: it solves for how metallic
/// the material is, and mixes the base colours that its diffuse and its specular part imply.
Eigen::Array3f base_color(const Eigen::Array3f& diffuse, const Eigen::Array3f& specular) {
    constexpr float dielectric = 0.04F;
    const auto brightness = [](const Eigen::Array3f& rgb) {
        return std::sqrt((Eigen::Array3f(0.299F, 0.587F, 0.114F) * rgb.square()).sum());
    };
    const Eigen::Array3f matte = diffuse * (1 - specular.maxCoeff()) / (1 - dielectric);
    const float b = brightness(matte) + brightness(specular) - 2 * dielectric;
    const float c = std::min(dielectric - brightness(specular), 0.0F);
    const float metallic =
        c < 0 ? std::min((std::sqrt(b * b - 4 * dielectric * c) - b) / (2 * dielectric), 1.0F) : 0;
    return (matte * (1 + metallic) + (specular - dielectric * (1 - metallic)) * metallic)
        .max(0)
        .min(1);
}

}  // namespace

void add_specular(const Eigen::Vector3f& factor, const cv::Mat& texture, Pbr& pbr) {
    const Eigen::Array3f diffuse = pbr.base_factor.head<3>();
    if (texture.empty() && factor.maxCoeff() <= 0.05F) {
        return;
    }
    if (texture.empty() && pbr.base_texture.empty()) {
        pbr.base_factor.head<3>() = base_color(diffuse, factor);
        return;
    }
    std::array<float, 256> linear{};
    for (std::size_t i = 0; i < linear.size(); ++i) {
        linear[i] = srgb_to_linear(static_cast<float>(i) / 255);
    }
    const auto rgb_of = [&](const cv::Vec4b& bgra) {
        return Eigen::Array3f(linear[bgra[2]], linear[bgra[1]], linear[bgra[0]]);
    };
    pbr.base_factor.head<3>().setOnes();
    pbr.base_texture =
        combined(pbr.base_texture, texture, [&](cv::Vec4b& texel, const cv::Vec4b& specular) {
            const Eigen::Array3f rgb =
                base_color(diffuse * rgb_of(texel), factor.array() * rgb_of(specular));
            for (int i = 0; i < 3; ++i) {
                texel[2 - i] = cv::saturate_cast<uchar>(255 * linear_to_srgb(rgb[i]));
            }
        });
}

void add_transmission(float factor, const cv::Mat& texture, Pbr& pbr) {
    // Blending cannot tint what is behind, so tinted glass passes less, and shows its own colour.
    const float passes = 0.85F * factor * pbr.base_factor.head<3>().mean();
    if (passes <= 0) {
        return;
    }
    const std::string mode = std::exchange(pbr.alpha_mode, "BLEND");
    const float given = pbr.base_factor.w();
    const auto opacity = [&](float alpha, float share) {
        const bool is_hole = mode == "MASK" && given * alpha < pbr.alpha_cutoff;
        return (mode == "BLEND" ? given * alpha : is_hole ? 0 : 1) * (1 - passes * share);
    };
    if (texture.empty() && pbr.base_texture.empty()) {
        pbr.base_factor.w() = opacity(1, 1);
        return;
    }
    pbr.base_factor.w() = 1;
    pbr.base_texture =
        combined(pbr.base_texture, texture, [&](cv::Vec4b& texel, const cv::Vec4b& share) {
            texel[3] = cv::saturate_cast<uchar>(255 * opacity(static_cast<float>(texel[3]) / 255,
                                                              static_cast<float>(share[2]) / 255));
        });
}

}  // namespace rst::io::gltf
