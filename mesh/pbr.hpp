// A material in glTF's terms, which trimesh uses too.
#pragma once

#include <string>

#include "mesh/mesh.hpp"

namespace rst {

/// Factors are linear. Textures are CV_8UC4 in sRGB, or empty.
struct Pbr {
    Eigen::Vector4f base_factor = Eigen::Vector4f::Ones();
    cv::Mat base_texture;
    Eigen::Vector3f emissive_factor = Eigen::Vector3f::Zero();
    cv::Mat emissive_texture;
    std::string alpha_mode;  ///< MASK, BLEND, or anything else for opaque.
    float alpha_cutoff = 0.5F;
    bool has_vertex_alphas = false;
};

/// Sets the material's colour, texture, opacity and emission.
void apply_pbr(const Pbr& pbr, Material& material);

}  // namespace rst
