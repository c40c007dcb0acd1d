// Runs the shading code with one lane: for the plain loop, and for a user's texture lookups.
#include "pipeline/fragment_shader.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "pipeline/buffer_table.hpp"

namespace rst::pipeline {
namespace {

float only_triangle(const scalar::Column<float>& column) {
    return column[0];
}

}  // namespace

scalar::GroupShader& FragmentShader::shader() {
    if (std::exchange(is_set_up_, true)) {
        return shader_;
    }
    scalar::TriangleGroup& group = shader_.group;
    const Triangle triangle = clipped_.on_screen();
    for (int i = 0; i < 3; ++i) {
        group.x[i][0] = triangle.v[i].x();
        group.y[i][0] = triangle.v[i].y();
        group.per_w[i][0] = triangle.per_w[i];
    }
    group.signed_area[0] = static_cast<float>(clipped_.signed_area());
    group.set_triangle(0, clipped_.draw->corners_of(clipped_.triangle).data(), clipped_.triangle);
    group.set_barycentrics(0, clipped_);
    group.has_clipped = true;
    group.draw = clipped_.draw;
    group.count = 1;
    shader_.varyings.set(group);
    if (group.draw->surface.opacities != nullptr) {
        shader_.varyings.set_for_alpha(group);
    }
    return shader_;
}

Triangle FragmentShader::triangle() {
    using scalar::Varyings;
    Triangle t = clipped_.on_screen();
    if (gives_id_) {
        return t;
    }
    const scalar::TriangleGroup& group = shader().group;
    const BoundSurface& surface = group.draw->surface;
    const auto fill = [&](auto& values, const scalar::Corners& whole) {
        for (int axis = 0; axis < values[0].size(); ++axis) {
            for (int i = 0; i < 3; ++i) {
                values[i][axis] = Varyings::after_clipping(whole, axis, group, 0)[i];
            }
        }
    };
    surface.colors != nullptr ? fill(t.color, Varyings::corner_colors(group, 0))
                              : t.color.fill(surface.color / 255);
    fill(t.normal, Varyings::corner_normals(group, 0));
    if (surface.tex_coords != nullptr) {
        fill(t.tex_coords, Varyings::fetch(group, surface.tex_coords->data(), 0));
    }
    return t;
}

scalar::Alpha FragmentShader::alpha(const Eigen::Vector3f& weights) {
    return {*clipped_.draw, shader().varyings, only_triangle, {weights[1], weights[2]}};
}

unsigned FragmentShader::solid_samples(const Eigen::Vector3f& weights, int x, int y) {
    if (!clipped_.draw->surface.has_holes()) {
        return ~0U;
    }
    const scalar::Alpha here = alpha(weights);
    unsigned solid = 0;
    for (int s = 0; s < samples_; ++s) {
        solid |= here.margin(s, samples_, x, y, clipped_.id()) >= 0 ? 1U << s : 0;
    }
    return solid;
}

Shaded FragmentShader::operator()(const Triangle& t, const Attributes& mixed, int x, int y) {
    const unsigned solid = solid_samples(mixed.weights, x, y);
    if (gives_id_) {
        return {static_cast<Color>(clipped_.id()), solid};
    }
    return {solid != 0 ? color(t, mixed, x, y) : 0, solid};
}

Color FragmentShader::color(const Triangle& t, Attributes mixed, int x, int y) {
    scalar::GroupShader& own = shader();
    // As Varying::clamped_at. A piece that clipping left has the range of its whole triangle.
    const bool is_piece = clipped_.barycentrics != ClippedTriangle().barycentrics;
    const auto clamp = [](float& value, const scalar::Varying* whole,
                          std::initializer_list<float> corners) {
        value = std::min(std::max(value, whole != nullptr ? whole->least[0] : std::min(corners)),
                         whole != nullptr ? whole->most[0] : std::max(corners));
    };
    for (int i = 0; i < 3; ++i) {
        const bool is_mixed = is_piece && clipped_.draw->surface.colors != nullptr;
        clamp(mixed.color[i], is_mixed ? &own.varyings.color[i] : nullptr,
              {255 * t.color[0][i], 255 * t.color[1][i], 255 * t.color[2][i]});
        clamp(mixed.normal[i], is_piece ? &own.varyings.normal[i] : nullptr,
              {t.normal[0][i], t.normal[1][i], t.normal[2][i]});
    }
    own.weights[0] = {mixed.weights[1], mixed.weights[2]};
    own.mixed = &mixed;
    own.user.pixel[0][0] = x;
    own.user.pixel[1][0] = y;
    own.user.triangle[0] = clipped_.triangle;
    own.shade(1, [](int /*vector*/) { return only_triangle; });
    return scalar::fields_to_bytes(own.fields[0]) | opaque;
}

Eigen::Vector3f sample(const TextureSet& textures, tex_buf_id texture, const Eigen::Vector2f& uv,
                       Filter filter, const Footprint& footprint) {
    const Texture& found = *textures.at(texture.tex_id);
    const auto finite = [](float value) { return std::isfinite(value) ? value : 0; };
    const scalar::TexturePoint point =
        scalar::texture_point(found, finite(uv.x()), finite(uv.y()), footprint,
                              filter == Filter::Trilinear ? std::nullopt : std::optional(filter));
    return Eigen::Vector3f(
        scalar::textured({255, 255, 255}, found, scalar::texel_at(found, point)).data());
}

}  // namespace rst::pipeline
