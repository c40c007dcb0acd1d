// Converts a glTF material, whose factors are linear light, to the sRGB values that the rasterizer
// works on.
#include "mesh/pbr.hpp"

#include <algorithm>
#include <array>
#include <opencv2/imgproc.hpp>

#include "base/srgb.hpp"

namespace rst {
namespace {

/// A mask whose alpha is only a factor and a texture is a plain cut-out, which is faster.
void set_alpha(const Pbr& pbr, Material& material) {
    const float factor = pbr.base_factor.w();
    const float cutoff = pbr.alpha_mode == "MASK" ? std::max(pbr.alpha_cutoff, 0.0F) : 0;
    material.alpha_cutoff = 0;
    if (cutoff > factor) {
        material.opacity = 0;
    } else if (pbr.alpha_mode == "BLEND" || (cutoff > 0 && pbr.has_vertex_alphas)) {
        material.blends = true;
        material.opacity = factor;
        material.alpha_cutoff = cutoff;
    } else if (cutoff > 0) {
        material.alpha_cutoff = cutoff / factor;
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
    return gains;
}

}  // namespace

void apply_pbr(const Pbr& pbr, Material& material) {
    const Eigen::Vector3f base = pbr.base_factor.head<3>();
    const Eigen::Vector3f emissive = pbr.emissive_factor.cwiseMax(0).cwiseMin(1e6F);
    material.color = 255 * base.unaryExpr(&linear_to_srgb);
    material.texture = pbr.base_texture;
    set_alpha(pbr, material);
    if (emissive.isZero(0)) {
        return;
    }
    if (pbr.base_texture.empty() && pbr.emissive_texture.empty()) {
        material.emission = 255 * (base + emissive).unaryExpr(&linear_to_srgb) - material.color;
        return;
    }
    const cv::Mat4b white(1, 1, cv::Vec4b::all(255));
    material.emission.setConstant(255);
    material.emission_texture = gain_texture(
        pbr.base_texture, base,
        pbr.emissive_texture.empty() ? cv::Mat(white) : pbr.emissive_texture, emissive);
}

}  // namespace rst
