// The textures that the tests give to shaders.
#pragma once

#include "findings.hpp"

namespace selftest {

// Neither texture is square. The colours are in blocks, and the heights on slopes, so that nearest
// and bilinear lookups agree. The heights rise in the left half, and fall in the right.
constexpr int texture_width = 96, texture_height = 64;
constexpr Vec rising_uv{29.4 / texture_width, 38.6 / texture_height, 0};
constexpr Vec falling_uv{70.4 / texture_width, 38.6 / texture_height, 0};
constexpr double slope_height = 90, slope_u = 9, slope_v = 6;

double slope_sign(Vec uv) {
    return uv.x < 0.5 ? 1 : -1;
}

Vec block_colour(Vec uv) {
    const double column = std::floor(4 * uv.x), row = std::floor(4 * uv.y);
    return {40 + 60 * column, 230 - 50 * row, 30 + 20 * column + 40 * row};
}

Vec slope_colour(Vec uv) {
    const Vec from = slope_sign(uv) > 0 ? rising_uv : falling_uv;
    const double columns = std::floor(uv.x * texture_width) - std::floor(from.x * texture_width);
    const double rows = std::floor(uv.y * texture_height) - std::floor(from.y * texture_height);
    const double rise = slope_sign(uv) * (slope_u * columns + slope_v * rows);
    const double height = std::clamp(slope_height + rise, 0.0, 381.0);
    return height / 3 * Vec{1, 2, 2};  // The length of (1, 2, 2) is 3.
}

// Returns the name of the file.
std::string write_texture(Vec (*colour_at)(Vec), const Log& log) {
    cv::Mat image(texture_height, texture_width, CV_8UC3);
    for (int row = 0; row < texture_height; ++row) {
        for (int column = 0; column < texture_width; ++column) {
            const Vec rgb =
                colour_at({(column + 0.5) / texture_width, 1 - (row + 0.5) / texture_height, 0});
            image.at<cv::Vec3b>(row, column) = cv::Vec3d(rgb.z, rgb.y, rgb.x);
        }
    }
    cv::imwrite(log.path + ".png", image);
    return log.path + ".png";
}

}  // namespace selftest
