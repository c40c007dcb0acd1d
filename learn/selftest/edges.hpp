// Checks the pixels along edges: cracks, and the samples of anti-aliasing.
#pragma once

#include "depth.hpp"

namespace selftest {

// `log` is the bonus's if there is one, as in the other checks here but check_cracks.
bool check_black_edge(const Picture& picture, const Scene& scene, const Log& log) {
    for (const bool first : {true, false}) {
        const Corners& front = first ? scene.front_first : scene.front_last;
        for (const Vec pixel : pixels_between(front, -edge_margin, edge_margin)) {
            const double green = picture.at(pixel).y;  // The two colours have the same.
            if (!agree(green, front_colour.y, 12)) {
                return log.wrong(
                    two_triangles(first), pixel_is(picture, pixel),
                    fill({"between {0} and {1}", "{0} 与 {1} 之间的颜色"},
                         {show(front_colour), show(back_colour)}),
                    green < front_colour.y && log.is_found()
                        ? Text{"This is the black edge: keep a depth and a colour for each sample, "
                               "and "
                               "average them at the end.",
                               "这就是黑边。应为每个采样点单独保存深度和颜色，最后再取平均。"}
                        : Text{});
            }
        }
    }
    return true;
}

// A box that is too small leaves cracks where triangles meet along x or y, and none on a slant.
bool check_cracks(const Picture& picture, const Scene& scene, const Log& log) {
    const Vec origin = scene.tiles[0];
    bool cracks_on_slant = false;
    for (int i = 4; i < 16; ++i) {
        cracks_on_slant = cracks_on_slant || picture.coverage(origin.x + i, origin.y + i) < 0.7;
    }
    const Text box{
        "Does the bounding box lose its first or last row or column? Round its minimum down and "
        "its maximum up.",
        "包围盒少了最边上的一行或一列。最小值应向下取整，最大值应向上取整。"};
    for (const Vec joint : {scene.tiles[1], scene.tiles[2]}) {
        for (int off = -1; off <= 1; ++off) {
            for (const Vec pixel :
                 {Vec{joint.x + off, origin.y + 10, 0}, Vec{origin.x + 10, joint.y + off, 0}}) {
                if (picture.coverage(pixel.x, pixel.y) >= 0.7) {
                    continue;
                }
                // Between samples, a box may be right for the pixels' centres and still crack.
                const bool is_bonus = log.about("msaa").is_found();
                return (is_bonus ? log.about("msaa") : log)
                    .wrong(fill({"triangles that meet along x = {0} and y = {1}",
                                 "沿 x = {0} 和 y = {1} 相接的几个三角形"},
                                {show(joint.x), show(joint.y)}),
                           pixel_is(picture, pixel), show(front_colour),
                           Text{"There is a crack.", "三角形之间出现了裂缝。"} +
                               (cracks_on_slant ? Text{} : box));
            }
        }
    }
    return true;
}

// How much of the five pixels across an upright or a level edge is covered. The edge passes through
// `corner`.
double covered_across(const Picture& picture, Vec corner, bool upright, double along) {
    double sum = 0;
    for (int off = -2; off <= 2; ++off) {
        const Vec pixel = corner + (upright ? Vec{1.0 * off, along, 0} : Vec{along, 1.0 * off, 0});
        sum += picture.share(pixel);
    }
    return sum;
}

// Whatever the pattern, the triangles on the two sides of an edge cover each sample once.
bool check_own_samples(const Picture& picture, const Scene& scene, const Log& log) {
    for (const bool upright : {true, false}) {
        std::vector<double> excesses(scene.stairs.size());
        for (size_t i = 0; i < scene.stairs.size(); ++i) {
            excesses[i] = covered_across(picture, scene.stairs[i][0], upright, 6) +
                          covered_across(picture, scene.counter_stairs[i][0], upright, -6) - 5;
        }
        std::sort(excesses.rbegin(), excesses.rend());
        if (excesses[3] > 0.2 && agree(4 * excesses[3], std::round(4 * excesses[3]), 0.05)) {
            return log.wrong({"two triangles on either side of an edge along x or y",
                              "一条水平或竖直的边两侧的两个三角形"},
                             fill({"their shares of a pixel on it add up to {0}",
                                   "它们对边上像素的覆盖率之和是 {0}"},
                                  {show(1 + excesses[3])}),
                             show(1),
                             {"A pixel counts samples that its triangle does not cover. Each pixel "
                              "needs samples "
                              "of its own, as at 4 * index + k.",
                              "像素把没有被覆盖的采样点也算了进去。每个像素应有自己的一组采样点，例"
                              "如下标 4 * index + k。"});
        }
    }
    return true;
}

// As an edge crosses a pixel, evenly placed samples show a share 1 - c for each share c.
void check_pattern(const Picture& picture, const Scene& scene, const Log& log) {
    const auto is_partial = [](double share) { return share > 0.02 && share < 0.98; };
    const Text repeated{"Are two samples the same? Put them at 0.25 and 0.75, in both x and y.",
                        "有采样点的位置重复了。四个采样点的 x、y 偏移应分别取 0.25 和 0.75。"};
    std::array<int, 5> seen{};  // Pixels on slanted edges, by the quarters that are covered.
    bool in_quarters = true;
    for (const Vec pixel : pixels_between(scene.lone[0], -edge_margin, edge_margin)) {
        const double share = picture.share(pixel);
        in_quarters = in_quarters && agree(4 * share, std::round(4 * share), 0.05);
        seen[in_quarters ? std::lround(4 * share) : 0] += is_partial(share);
    }
    if (in_quarters && seen[2] > 0 && seen[1] + seen[3] == 0) {
        log.wrong(show(scene.lone[0]),
                  {"the share of each edge pixel is 1/2", "边上像素的覆盖率都是 1/2"},
                  {"1/4, 1/2 or 3/4", "1/4、1/2 或 3/4"}, repeated);
        return;
    }
    for (const bool upright : {true, false}) {
        seen = {};
        for (const Corners& stair : scene.stairs) {
            for (int off = -2; off <= 2; ++off) {
                const Vec pixel =
                    stair[0] + (upright ? Vec{1.0 * off, 6, 0} : Vec{6, 1.0 * off, 0});
                const double share = picture.share(pixel);
                seen[in_quarters ? std::lround(4 * share) : 0] += is_partial(share);
            }
        }
        if ((seen[1] > 0) != (seen[3] > 0)) {
            log.wrong({"an edge along x or y that halves a pixel", "平分像素的水平或竖直的边"},
                      fill({"the pixel's share is {0}", "像素的覆盖率是 {0}"},
                           {verbatim(seen[1] > 0 ? "1/4" : "3/4")}),
                      verbatim("1/2"), repeated);
            return;
        }
    }
}

// Two of the five pixels are always covered, and the middle one for as long as its samples are.
void check_centres(const Picture& picture, const Scene& scene, const Log& log) {
    double sample_x = -2;
    for (const Corners& stair : scene.stairs) {
        sample_x += covered_across(picture, stair[0], true, 6) / 16;
    }
    if (!agree(sample_x, 0.5, 0.1)) {
        log.add(Kind::Remark,
                {"Pixels are not sampled about their centres, so the picture is slightly shifted. "
                 "Add 0.5 to x and y, and let insideTriangle take floats.",
                 "没有在像素中心采样，图像略有偏移。x 和 y 应各加 0.5，insideTriangle 的参数应改为 "
                 "float。"});
    }
}

}  // namespace selftest
