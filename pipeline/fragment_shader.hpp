// The shader that the plain loop calls, one fragment at a time.
#pragma once

#include <Eigen/Core>

#include "pipeline/one_lane.hpp"

namespace rst::pipeline {

// A pixel's colour, and a bit for each of its samples that lies in no hole.
struct Shaded {
    Color color = 0;
    unsigned samples = 0;

    bool has(int sample) const { return (samples >> sample & 1) != 0; }
};

// The colour of a triangle, by the built-in shader or the user's.
class FragmentShader {
public:
    // The triangle must outlive it.
    FragmentShader(const ClippedTriangle& clipped, int samples_per_pixel, bool gives_id = false)
        : clipped_(clipped), samples_(samples_per_pixel), gives_id_(gives_id) {}
    // In place of a colour, it gives the triangle's number in the frame.
    static FragmentShader of_id(const ClippedTriangle& clipped) { return {clipped, 1, true}; }

    // The triangle on the screen, with its corners' colours, normals and texture coordinates.
    Triangle triangle();

    // `mixed` is what that triangle gives the centre of the pixel.
    Shaded operator()(const Triangle& t, const Attributes& mixed, int x, int y);
    // Its two halves.
    unsigned solid_samples(const Eigen::Vector3f& weights, int x, int y);
    Color color(const Triangle& t, Attributes mixed, int x, int y);
    float opacity(const Eigen::Vector3f& weights) { return alpha(weights).opacity(); }

private:
    scalar::GroupShader& shader();
    scalar::Alpha alpha(const Eigen::Vector3f& weights);

    const ClippedTriangle& clipped_;
    int samples_;
    bool gives_id_;
    bool is_set_up_ = false;  // Many triangles never show.
    scalar::GroupShader shader_;
};

}  // namespace rst::pipeline
