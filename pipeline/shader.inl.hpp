// The colour of a triangle at a pixel's centre.
//
// It is written once, over the lane types Float, Int and Word and a few operations on them, and is
// included inside a namespace that supplies those: plain numbers for the plain loop, and vectors
// for each target of the vector kernel. Every operation is exactly rounded, so all agree.

#include "pipeline/texture_filter.inl.hpp"

// x and y are pixels from the plane's anchor.
RST_LANE_FUNCTION Float value_at(const Plane& plane, Float x, Float y) {
    return floats(plane.at_anchor) + floats(plane.per_y) * y + floats(plane.per_x) * x;
}

// A point of the triangle in space: its shares of the second and third corner, and its w.
struct SurfacePoint {
    Float second;
    Float third;
    Float w;
};

// Perspective correction. Plane i is the screen's barycentric i divided by corner i's w, which is
// affine on the screen; dividing by their sum gives the barycentrics in space. A pixel's centre
// can lie outside a thin triangle, where extrapolated colours would sparkle, so they are clamped.
RST_LANE_FUNCTION SurfacePoint locate(const std::array<Plane, 3>& weights, Float x, Float y) {
    const Float first = larger(value_at(weights[0], x, y), floats(0));
    const Float second = larger(value_at(weights[1], x, y), floats(0));
    const Float third = larger(value_at(weights[2], x, y), floats(0));
    const Float w =
        floats(1) / larger(first + second + third, floats(std::numeric_limits<float>::min()));
    return {second * w, third * w, w};
}

RST_LANE_FUNCTION Float interpolate(const Varying& varying, const SurfacePoint& point) {
    return floats(varying.first) + floats(varying.to_second) * point.second +
           floats(varying.to_third) * point.third;
}

// The squared distance in texels that a step of one pixel covers, by the quotient rule. `slope`
// picks the direction of the step.
RST_LANE_FUNCTION Float footprint(const Texture& texture, const Varyings& varyings,
                                  const std::array<Plane, 3>& weights, const SurfacePoint& point,
                                  float Plane::*slope) {
    const Float sum = floats(weights[0].*slope + weights[1].*slope + weights[2].*slope);
    const Float second = (floats(weights[1].*slope) - point.second * sum) * point.w;
    const Float third = (floats(weights[2].*slope) - point.third * sum) * point.w;
    const auto [u, v] = varyings.tex_coord;
    const Float du = (floats(u.to_second) * second + floats(u.to_third) * third) *
                     floats(static_cast<float>(texture.width));
    const Float dv = (floats(v.to_second) * second + floats(v.to_third) * third) *
                     floats(static_cast<float>(texture.height));
    return du * du + dv * dv;
}

RST_LANE_FUNCTION TexturePoint texture_point(const Texture& texture, const Varyings& varyings,
                                             const std::array<Plane, 3>& weights,
                                             const SurfacePoint& point) {
    return {wrap(interpolate(varyings.tex_coord[0], point), texture.wrap_u),
            wrap(interpolate(varyings.tex_coord[1], point), texture.wrap_v),
            level_of_detail(texture, footprint(texture, varyings, weights, point, &Plane::per_x),
                            footprint(texture, varyings, weights, point, &Plane::per_y))};
}

RST_LANE_FUNCTION WideTexel texel_at(const Texture& texture, const Varyings& varyings,
                                     const std::array<Plane, 3>& weights,
                                     const SurfacePoint& point) {
    TextureLookup lookup{};
    find_texels(texture, texture_point(texture, varyings, weights, point), lookup);
    return trilinear(texture, lookup);
}

// Negative where the texture cuts a hole.
RST_LANE_FUNCTION Int alpha_margin(const Texture& texture, const Varyings& varyings,
                                   const std::array<Plane, 3>& weights, Float x, Float y) {
    const WideTexel texel = texel_at(texture, varyings, weights, locate(weights, x, y));
    return to_int(shift_right<16>(texel.green_alpha)) - ints(texture.min_alpha);
}

// A direction, or red, green and blue.
struct Triple {
    Float x;
    Float y;
    Float z;
};

RST_LANE_FUNCTION Triple interpolate(const std::array<Varying, 3>& varyings,
                                     const SurfacePoint& point) {
    return {interpolate(varyings[0], point), interpolate(varyings[1], point),
            interpolate(varyings[2], point)};
}

RST_LANE_FUNCTION Float dot(const std::array<float, 3>& a, const Triple& b) {
    return floats(a[0]) * b.x + floats(a[1]) * b.y + floats(a[2]) * b.z;
}

RST_LANE_FUNCTION Triple textured(const Triple& color, const Texture& texture,
                                  const WideTexel& texel) {
    const Float alpha = to_float(to_int(shift_right<16>(texel.green_alpha)));
    const Float scale =
        texture.min_alpha > 0 ? floats(1) / larger(alpha, floats(1)) : floats(1.0F / 255);
    return {color.x * (to_float(to_int(shift_right<16>(texel.blue_red))) * scale),
            color.y * (to_float(to_int(texel.green_alpha & words(255))) * scale),
            color.z * (to_float(to_int(texel.blue_red & words(255))) * scale)};
}

RST_LANE_FUNCTION Triple eye_normal(const Transform& transform, const Triple& normal) {
    const auto& matrix = transform.normal_matrix;
    const Triple n{dot(matrix[0], normal), dot(matrix[1], normal), dot(matrix[2], normal)};
    const Float scale =
        floats(1) / square_root(larger(n.x * n.x + n.y * n.y + n.z * n.z, floats(1e-30F)));
    return {n.x * scale, n.y * scale, n.z * scale};
}

// Blinn-Phong with a distant viewer: a key light from the upper left, which alone makes a
// highlight, and a fill light from the right. The directions are unit vectors in eye space.
RST_LANE_FUNCTION Triple lit(const Triple& color, const Triple& normal) {
    constexpr std::array<float, 3> key{-0.36F, 0.48F, 0.8F};
    constexpr std::array<float, 3> halfway{-0.189737F, 0.252982F, 0.948683F};
    constexpr std::array<float, 3> fill{0.8F, 0, 0.6F};
    const Float light = floats(0.2F) + floats(0.7F) * larger(dot(key, normal), floats(0)) +
                        floats(0.25F) * larger(dot(fill, normal), floats(0));
    // The floor keeps the 32nd power clear of denormal numbers, which some processors crawl
    // through.
    Float highlight = larger(dot(halfway, normal), floats(0.125F));
    for (int i = 0; i < 5; ++i) {
        highlight = highlight * highlight;
    }
    highlight = highlight * floats(0.15F * 255);
    return {color.x * light + highlight, color.y * light + highlight, color.z * light + highlight};
}

// Rounds each channel to a byte, and packs them `bits` apart with blue lowest. No channel may be
// below -0.5.
template <int bits>
RST_LANE_FUNCTION Word to_fields(const Triple& rgb) {
    const Float most = floats(255);
    return to_word(nearest_int(smaller(rgb.z, most))) +
           shift_left<bits>(to_word(nearest_int(smaller(rgb.y, most)))) +
           shift_left<2 * bits>(to_word(nearest_int(smaller(rgb.x, most))));
}

// For a draw that is not unlit. `normal` is a unit vector in eye space.
RST_LANE_FUNCTION Triple shaded(Shading shading, const Triple& color, const Triple& normal) {
    if (shading == Shading::Lit) {
        return lit(color, normal);
    }
    const Float half = floats(127.5F);
    return {normal.x * half + half, normal.y * half + half, normal.z * half + half};
}
