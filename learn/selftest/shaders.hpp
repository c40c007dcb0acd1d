// Tests the student's shaders against the handout's.
#pragma once

#include "bilinear.hpp"
#include "drawing.hpp"
#include "shading.hpp"
#include "source.hpp"

namespace selftest {

// Points about where the cow is. Their normals spiral over the half that faces the eye, closely
// enough for several to catch each highlight.
std::vector<Fragment> fragments_for(Shading shading) {
    constexpr int count = 400;
    std::vector<Fragment> fragments;
    for (int i = 0; i < count; ++i) {
        const double z = 1 - 0.9 * (i + 0.5) / count, r = std::sqrt(1 - z * z), angle = 2.4 * i;
        const Vec normal{r * std::cos(angle), r * std::sin(angle), z};
        const Vec block{(i % 4 + 0.52) / 4, (i / 4 % 4 + 0.48) / 4, 0};
        // Displacement moves a point by 9, and a viewer at the origin must still see highlights.
        const double distance =
            (shading == Shading::Displacement && i % 2 ? 20 : 8) + 0.25 * (i % 7);
        // Near here the handout's tangent is parallel to the normal, and leaves no bitangent.
        if (!agree(std::abs(normal.y), std::sqrt(0.5), 0.01)) {
            fragments.push_back({{i % 5 - 2.0, i % 3 - 1.0, -distance},
                                 normal,
                                 i % 2 ? Vec{0.3, 0.5, 0.8} : Vec{0.58, 0.47, 0.36},
                                 shading == Shading::Texture ? block
                                 : i % 4 < 2                 ? rising_uv
                                                             : falling_uv});
        }
    }
    return fragments;
}

// How far apart two colours are once they are saved, in units of what we allow.
double misfit(Vec got, Vec expected, Shading shading) {
    const double share = shading == Shading::Displacement ? 0.03 : 0.005;
    double worst = 0;
    for (const auto channel : {&Vec::x, &Vec::y, &Vec::z}) {
        const double a = std::clamp(got.*channel, 0.0, 255.0);
        const double b = std::clamp(expected.*channel, 0.0, 255.0);
        worst = std::isnan(a) ? HUGE_VAL : std::max(worst, std::abs(a - b) / (1.5 + share * b));
    }
    return worst;
}

Text show(const Fragment& f, Shading shading) {
    return fill({"view_pos {0}, normal {1} and {2}", "view_pos {0}、normal {1}、{2}"},
                {show(f.position), show(f.normal),
                 shading == Shading::Phong ? fill(verbatim("color {0}"), {show(f.colour)})
                                           : show_uv(f.uv)});
}

// Whether the shader's own code calls a bilinear lookup that is wrong.
bool leans_on_wrong_bonus(const Homework& homework, const Log& log) {
    const std::vector<Mention> found = mentions_of(log.function, homework.main_code);
    return log.about("bilinear").is_wrong() &&
           std::any_of(found.begin(), found.end(),
                       [](const Mention& each) { return has(each.body, "getColorBilinear"); });
}

void test_shader(const Homework& homework, const ShaderWithTexture& source, Shading shading,
                 const Log& log) {
    log.add(Kind::Trying, {"a test texture", "测试纹理"});
    const Shader theirs =
        source(write_texture(shading == Shading::Texture ? block_colour : slope_colour, log));
    const double gain = shader_gain(log);
    const Shader shader = [&](const Fragment& fragment) { return gain * theirs(fragment); };
    const std::vector<Fragment> fragments = fragments_for(shading);
    std::vector<Vec> colours;
    for (const Fragment& fragment : fragments) {
        log.add(Kind::Trying, show(fragment, shading));
        colours.push_back(shader(fragment));
    }

    const std::vector<Convention> conventions = conventions_for(shading);
    const auto convention_that_fits = [&](Slip slip, double scale) {
        return std::find_if(conventions.begin(), conventions.end(), [&](const Convention& c) {
            for (size_t i = 0; i < fragments.size(); ++i) {
                if (misfit(scale * colours[i], shade(shading, fragments[i], c, slip), shading) >
                    1) {
                    return false;
                }
            }
            return true;
        });
    };
    if (convention_that_fits(Slip::None, 1) != conventions.end()) {
        if (shading == Shading::Texture && !homework.bilinear) {
            check_filter(shader, false, log.about("bilinear"));
        }
        return;
    }
    if (leans_on_wrong_bonus(homework, log)) {
        log.add(Kind::Untested, depends_on("getColorBilinear"));
        return;
    }

    Text cause;
    auto convention = convention_that_fits(Slip::None, 255);
    if (convention != conventions.end()) {
        cause = {"The result is not multiplied by 255.", "结果没有乘以 255。"};
    }
    for (const auto& known : known_slips()) {
        const auto fit = convention_that_fits(known.first, 1);
        if (fit != conventions.end() && convention != conventions.end()) {
            cause = fill({"{0} Or: {1}", "{0}也可能是：{1}"}, {cause, known.second});
        } else if (fit != conventions.end()) {
            convention = fit;
            cause = known.second;
        }
    }
    const Convention shown = convention == conventions.end() ? Convention{} : *convention;
    const auto expected = [&](size_t i) { return shade(shading, fragments[i], shown, Slip::None); };
    size_t worst = 0;
    for (size_t i = 1; i < fragments.size(); ++i) {
        if (misfit(colours[i], expected(i), shading) >
            misfit(colours[worst], expected(worst), shading)) {
            worst = i;
        }
    }
    if (convention == conventions.end()) {
        cause = Text{"No single slip that we know gives these colours.",
                     "这不是某个常见错误单独造成的。"} +
                worked_example(shading, fragments[worst]);
    }
    log.wrong(show(fragments[worst], shading),
              fill({"the colour is {0}", "颜色是 {0}"}, {show(colours[worst])}),
              show(expected(worst)), cause);
}

// Shaders may give colours from 0 to 1 if the rasterizer multiplies by 255. Either alone is a slip.
void find_unit_colours(const Homework& homework, const Log& log) {
    const Shader phong = homework.phong(write_texture(block_colour, log));
    if (length(phong(fragments_for(Shading::Phong)[0])) < 3) {
        const Corners corners{{{100, 100, 7}, {120, 100, 7}, {110, 120, 7}}};
        const Frame frame = Canvas{homework, usual_projection, log}.draw({{corners}}).frame;
        if (std::any_of(frame.begin(), frame.end(),
                        [](float level) { return agree(level / front_colour.x, 255, 1); })) {
            log.add(Kind::Found);
        }
    }
}

}  // namespace selftest
