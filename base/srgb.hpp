// glTF's factors and vertex colours are linear. Textures and pictures are sRGB. Both run from 0
// to 1.
#pragma once

#include <cmath>

namespace rst {

inline float linear_to_srgb(float linear) {
    return linear <= 0.0031308F ? 12.92F * linear : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
}

inline float srgb_to_linear(float srgb) {
    return srgb <= 0.04045F ? srgb / 12.92F : std::pow((srgb + 0.055F) / 1.055F, 2.4F);
}

}  // namespace rst
