// Tests the bonus of bilinear filtering.
#pragma once

#include "homework.hpp"
#include "textures.hpp"

namespace selftest {

// Lookups in eighths of a texel, across the border of two blocks and at several places along it.
std::vector<Vec> uvs_across_border(bool along_u) {
    std::vector<Vec> uvs;
    for (int i = 0; i < 32; ++i) {
        const double across = (i - 15.7) / 8, along = 0.15 + 0.23 * (i % 4);
        uvs.push_back(along_u
                          ? Vec{0.5 + across / texture_width, 0.375 + along / texture_height, 0}
                          : Vec{0.375 + along / texture_width, 0.5 + across / texture_height, 0});
    }
    return uvs;
}

Text show_uv(Vec uv) {
    return fill({"tex_coords {0} in a test texture", "测试纹理上的纹理坐标 {0}"},
                {show(uv.x, uv.y)});
}

// Blue grows with both u and v, so a filter must go up from one block to the next without turning
// back. `is_promised` says that the lookup is meant to filter; otherwise it may take the nearest
// texel.
void check_filter(const Shader& lookup, bool is_promised, const Log& log) {
    for (const bool along_u : {true, false}) {
        const std::vector<Vec> uvs = uvs_across_border(along_u);
        std::vector<double> blues;
        for (const Vec uv : uvs) {
            log.add(Kind::Trying, show_uv(uv));
            blues.push_back(lookup({{0, 0, -8}, unit({0, 1, 1}), grey(0.5), uv}).z);
        }
        const auto mixed = std::count_if(blues.begin(), blues.end(), [&](double blue) {
            return !agree(blue, blues.front(), 1) && !agree(blue, blues.back(), 1);
        });
        if (mixed > 0) {
            log.add(Kind::Found);
        } else if (is_promised) {
            log.wrong(
                show_uv(uvs[16]),
                fill(
                    {"blue jumps from {0} to {1} near here", "蓝色分量在这附近从 {0} 直接跳到 {1}"},
                    {show(blues.front()), show(blues.back())}),
                {"a gradual change", "逐渐过渡"}, {"No texels are mixed.", "相邻的纹素没有混合。"});
            return;
        }
        for (size_t i = 1; i < blues.size(); ++i) {
            if (!(blues[i] > blues[i - 1] - 1.5)) {
                log.add(Kind::Found);
                log.wrong(
                    show_uv(uvs[i]), fill({"blue is {0}", "蓝色分量是 {0}"}, {show(blues[i])}),
                    fill({"at least {0}, as it was an eighth of a texel before",
                          "不小于 {0}（八分之一个纹素之前的值）"},
                         {show(blues[i - 1])}),
                    {"With right bilinear weights, the nearer a texel is, the more it counts.",
                     "双线性插值时，离得越近的纹素权重越大。"});
                return;
            }
        }
    }
}

void test_bilinear(const Homework& homework, const Log& log) {
    log.add(Kind::Found);
    log.add(Kind::Trying, {"a test texture", "测试纹理"});
    const Shader lookup = homework.bilinear(write_texture(block_colour, log));
    for (const Vec uv : {Vec{0.13, 0.62, 0}, Vec{0.88, 0.37, 0}}) {
        log.add(Kind::Trying, show_uv(uv));
        const Vec colour = lookup({{}, {}, {}, uv});
        if (!agree(colour, block_colour(uv), 2.5) && !agree(255 * colour, block_colour(uv), 2.5)) {
            log.wrong(show_uv(uv), fill({"the colour is {0}", "颜色是 {0}"}, {show(colour)}),
                      show(block_colour(uv)),
                      {"All the texels round that point have this colour.",
                       "该点周围的纹素都是这个颜色。"});
            return;
        }
    }
    const double gain = length(lookup({{}, {}, {}, {0.13, 0.62, 0}})) < 2 ? 255 : 1;
    check_filter([&](const Fragment& f) { return gain * lookup(f); }, true, log);
}

}  // namespace selftest
