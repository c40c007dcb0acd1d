// Checks what rasterize_triangle gives to a shader.
#pragma once

#include "drawing.hpp"

namespace selftest {

// Draws each of the shader's inputs as a colour. The triangle is nearly level, so that it matters
// little whether the interpolation is corrected for perspective.
bool check_attributes(const Canvas& canvas) {
    const Log& log = canvas.log;
    const Face face{{{{100.3, 110.6, 7}, {220.2, 130.4, 7.1}, {150.7, 230.1, 7.2}}},
                    false,
                    {unit({-2, -1, 2}), unit({2, -1, 3}), unit({0, 2, 2})},
                    {{{0.1, 0.2, 0}, {0.9, 0.4, 0}, {0.3, 0.9, 0}}}};
    Corners positions;
    for (int i = 0; i < 3; ++i) {
        positions[i] = eye_position(canvas.projection, face.corners[i]);
    }
    struct Attribute {
        const char* name;
        Vec Fragment::*member;
        Corners values;
    };
    for (const Attribute& attribute : {Attribute{"tex_coords", &Fragment::uv, face.uvs},
                                       Attribute{"normal", &Fragment::normal, face.normals},
                                       Attribute{"view_pos", &Fragment::position, positions},
                                       Attribute{"color", &Fragment::colour, {}}}) {
        const Vec centre = middle(attribute.values);
        bool lacks_texture = false;
        const Picture picture = canvas.draw({face}, [&](const Fragment& fragment) {
            lacks_texture = fragment.lacks_texture;
            return grey(128) + 100 * (fragment.*attribute.member - centre);
        });
        if (lacks_texture) {
            return log.wrong(show(face.corners),
                             {"the shader's texture is null", "着色器收到的 texture 是空指针"},
                             {"the one from set_texture()", "set_texture() 设置的纹理"});
        }
        const Vec in_middle = centre + 0.01 * (picture.at(middle(face.corners)) - grey(128));
        for (const Vec weights : {Vec{0.6, 0.3, 0.1}, Vec{0.1, 0.6, 0.3}, Vec{0.3, 0.1, 0.6}}) {
            const Vec pixel = blend(face.corners, weights);
            const Vec got = centre + 0.01 * (picture.at(pixel) - grey(128));
            Vec expected = blend(attribute.values, weights);
            bool fits = agree(got, expected, 0.05);
            if (attribute.member == &Fragment::normal) {
                expected = unit(expected);
                fits = agree(unit(got), expected, 0.05);  // The shaders may normalise it.
            } else if (attribute.member == &Fragment::colour) {
                expected = 1.0 / 255 * Vec{148, 121, 92};
                // draw() chooses it. Weights that do not sum to 1 change only its brightness.
                fits = agree(got, grey(0.5), 0.51) && length(got) > 0.02 &&
                       (agree(got, in_middle, 0.03) || !agree(unit(got), unit(in_middle), 0.03));
            }
            if (!fits) {
                return log.wrong(
                    show(face.corners),
                    fill({"the shader's {0} at pixel {1} is {2}",
                          "像素 {1} 处着色器收到的 {0} 是 {2}"},
                         {verbatim(attribute.name), show(std::floor(pixel.x), std::floor(pixel.y)),
                          show(got)}),
                    show(expected),
                    {"Weight the three vertices' values by alpha, beta and gamma, in that order, "
                     "and put the sum in the payload.",
                     "应把三个顶点的值分别按 alpha、beta、gamma 加权求和，再放进 payload。"});
            }
        }
    }
    return true;
}

}  // namespace selftest
