// The extensions that change a material's colour, in the terms of glTF's own.
#pragma once

#include "mesh/pbr.hpp"

namespace rst::io::gltf {

/// `pbr` comes with the diffuse colour. A metal has none, and shows its specular one.
void add_specular(const Eigen::Vector3f& factor, const cv::Mat& texture, Pbr& pbr);

/// Makes glass see-through, and no more so than keeps it in sight. The texture's red scales the
/// factor.
void add_transmission(float factor, const cv::Mat& texture, Pbr& pbr);

}  // namespace rst::io::gltf
