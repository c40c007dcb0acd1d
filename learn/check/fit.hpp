// The search for a way of drawing the scene, right or wrong, that reproduces a picture.
#pragma once

#include <opencv2/core/mat.hpp>
#include <optional>

#include "learn/check/placement.hpp"

namespace rst::learn {

// How a pixel's samples become its colour. All but the first leave a black edge.
enum class Resolve {
    PerSample,         // A depth and a colour for each sample.
    OneDepth,          // One depth a pixel: the front triangle's colour times its coverage.
    OneDepthAtCentre,  // The same, but a triangle counts only where it covers the pixel's centre.
    OneColour,         // A depth for each sample, but the last triangle to win any overwrites all.
};

struct Fit {
    Placement view;
    bool depth_reversed = false;
    bool channels_swapped = false;
    int grid_side = 1;  // N for N x N samples a pixel.
    bool rotated_grid = false;
    double shift_pixels = 0;  // How far the samples' mean is from the pixel's centre, in x or y.
    Resolve resolve = Resolve::PerSample;
    int cut_pixels = 0;  // Missing from the outermost rows and columns of a triangle's box.
};

std::optional<Fit> fit_filled(const cv::Mat& picture, const TurnedScene& scene);

// Finds the view alone: lines have no depth, colour or sampling to get wrong.
std::optional<Fit> fit_wireframe(const cv::Mat& picture, const TurnedScene& scene);

// The right pictures, to count and place the differences where nothing fits.
cv::Mat draw_filled(const TurnedScene& scene);
cv::Mat draw_wireframe(const TurnedScene& scene);

}  // namespace rst::learn
