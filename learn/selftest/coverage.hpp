// Checks which pixels rasterize_triangle fills, and with what colour.
#pragma once

#include "drawing.hpp"

namespace selftest {

using Shape = std::function<double(double x, double y)>;  // The distance inside it.

// Whether the picture is lit inside the shape and nowhere else, but near its edges.
bool shows(const Picture& picture, const Shape& shape) {
    for (int y = 0; y < frame_size; ++y) {
        for (int x = 0; x < frame_size; ++x) {
            const double distance = shape(x + 0.5, y + 0.5);
            if (std::abs(distance) > 2 * edge_margin && picture.is_lit(x, y) != (distance > 0)) {
                return false;
            }
        }
    }
    return true;
}

// Whether what is drawn of the triangle is all that lies in some upright box.
bool is_cut_by_a_box(const Picture& picture, const Corners& corners) {
    const std::vector<Vec> inner = pixels_between(corners, edge_margin, HUGE_VAL);
    Vec least = grey(HUGE_VAL), most = grey(-HUGE_VAL);
    for (const Vec pixel : inner) {
        if (picture.is_lit(pixel.x, pixel.y)) {
            least = {std::min(least.x, pixel.x), std::min(least.y, pixel.y), 0};
            most = {std::max(most.x, pixel.x), std::max(most.y, pixel.y), 0};
        }
    }
    return std::all_of(inner.begin(), inner.end(), [&](Vec p) {
        return picture.is_lit(p.x, p.y) || p.x < least.x || p.x > most.x || p.y < least.y ||
               p.y > most.y;
    });
}

// Draws one triangle alone, and looks for where it went.
Text why_misplaced(Canvas canvas, const Corners& c) {
    canvas.flip_x = canvas.flip_y = false;
    const Picture alone = canvas.draw({{c}});
    if (shows(alone, [&](double x, double y) { return inset(c, y, x); })) {
        return {"The triangle is drawn with x and y exchanged.", "画出的三角形 x 和 y 互换了。"};
    }
    const auto leftmost = [&](const std::function<bool(int)>& is_in) {
        int x = 0;
        while (x < frame_size && !(is_in(x) && !is_in((x + frame_size - 1) % frame_size))) {
            ++x;
        }
        return x;
    };
    const double row = middle(c).y;
    const int shift = leftmost([&](int x) { return alone.is_lit(x, row); }) -
                      leftmost([&](int x) { return inset(c, x + 0.5, row) > 0; });
    const Shape shifted = [&](double x, double y) {
        return inset(c, std::fmod(x - shift + frame_size, frame_size), y);
    };
    if (std::abs(shift) > 5 && shows(alone, shifted)) {
        return fill(
            {"The triangle is whole, but some {0} pixels to one side. That happens when set_pixel "
             "gets a y with a fraction, which it multiplies by the width: pass whole numbers.",
             "三角形是完整的，但横向错开了约 {0} 个像素。传给 set_pixel 的 y "
             "带小数时就会这样，因为小数部分也乘了宽度。请传入整数坐标。"},
            {show(10 * std::ceil(std::abs(shift) / 10.0 - 0.5))});
    }
    const auto xs = std::minmax({c[0].x, c[1].x, c[2].x}),
               ys = std::minmax({c[0].y, c[1].y, c[2].y});
    const Shape box = [&](double x, double y) {
        return std::min({x - xs.first, xs.second - x, y - ys.first, ys.second - y});
    };
    if (shows(alone, box)) {
        return {"The whole bounding box is filled: is insideTriangle asked about each pixel?",
                "整个包围盒都被填满了。每个像素都要先用 insideTriangle 判断。"};
    }
    return {};
}

bool check_coverage(const Canvas& canvas, const Picture& picture, const Scene& scene) {
    std::vector<char> may_be_lit(size_t{frame_size} * frame_size);
    for (const Face& face : scene.faces) {
        for (const Vec pixel : pixels_between(face.corners, -edge_margin, HUGE_VAL)) {
            may_be_lit[static_cast<int>(pixel.y) * frame_size + static_cast<int>(pixel.x)] = 1;
        }
    }
    std::vector<Vec> strays;
    for (int i = 0; i < frame_size * frame_size && strays.empty(); ++i) {
        const int x = i % frame_size, y = i / frame_size;
        if (!may_be_lit[i] && picture.is_lit(x, y)) {
            strays.push_back({1.0 * x, 1.0 * y, 0});
        }
    }
    const auto cause = [&](const Corners& corners) -> Text {
        if (picture.is_blank()) {
            return {
                "Nothing is drawn. Is set_pixel reached, and can any depth pass the test against "
                "the depth buffer's first value?",
                "什么都没画出来。请检查是否调用了 "
                "set_pixel，以及深度缓冲的初始值能否让深度测试通过。"};
        }
        const auto is_cut = [&](const Corners& each) { return is_cut_by_a_box(picture, each); };
        if (strays.empty() && std::all_of(scene.lone.begin(), scene.lone.end(), is_cut)) {
            return {
                "Part of it is missing, as if cut by a box. Does the bounding box take the least "
                "and greatest x, and y, of all three vertices?",
                "三角形被直直地切掉了一块。包围盒应取三个顶点的 x、y 各自的最小值和最大值。"};
        }
        return why_misplaced(canvas, corners);
    };
    for (const Corners& corners : scene.lone) {
        for (const Vec pixel : pixels_between(corners, edge_margin, HUGE_VAL)) {
            if (!picture.is_lit(pixel.x, pixel.y)) {
                return canvas.log.wrong(show(corners), pixel_is(picture, pixel), show(front_colour),
                                        cause(corners));
            }
        }
    }
    return strays.empty() ||
           canvas.log.wrong(fill({"{0} and others", "{0} 等"}, {show(scene.lone[0])}),
                            pixel_is(picture, strays[0]), show(picture.background()),
                            Text{"It is outside them all.", "这个像素不在任何三角形内。"} +
                                cause(scene.lone[0]));
}

// What the middle of a triangle shows of its colour.
double gain_of(const Picture& picture, const Scene& scene) {
    return picture.coverage(middle(scene.lone[0]).x, middle(scene.lone[0]).y);
}

bool is_anti_aliased(const Picture& picture, const Scene& scene) {
    const std::vector<Vec> rim = pixels_between(scene.lone[0], -edge_margin, edge_margin);
    const double gain = gain_of(picture, scene);
    return std::count_if(rim.begin(), rim.end(),
                         [&](Vec pixel) { return picture.is_partial(pixel, gain); }) > 10;
}

// A colour that only the bonus has scaled is blamed on that, and the picture is scaled back.
bool check_colour(const Canvas& canvas, Picture& picture, const Scene& scene) {
    const auto first_unlike = [&](double gain) {
        for (const Corners& corners : scene.lone) {
            for (const Vec pixel : pixels_between(corners, edge_margin, HUGE_VAL)) {
                if (!agree(picture.at(pixel), gain * front_colour, 2 * gain)) {
                    return std::vector<std::pair<Corners, Vec>>{{corners, pixel}};
                }
            }
        }
        return std::vector<std::pair<Corners, Vec>>{};
    };
    const auto unlike = first_unlike(1);
    if (unlike.empty()) {
        return true;
    }
    const auto wrong = [&](const Log& log, const Text& cause) {
        return log.wrong(show(unlike[0].first), pixel_is(picture, unlike[0].second),
                         show(front_colour), cause);
    };
    bool calls_shader = canvas.homework.assignment < 3;
    canvas.draw({{scene.lone[0]}}, [&](const Fragment&) {
        calls_shader = true;
        return front_colour;
    });
    const double gain = gain_of(picture, scene);
    if (!calls_shader) {
        return wrong(canvas.log, {"It never calls fragment_shader.", "没有调用 fragment_shader。"});
    }
    if (!first_unlike(gain).empty()) {
        return wrong(canvas.log, {});
    }
    if (agree(gain, 1.0 / 255, 0.001)) {
        return wrong(canvas.log,
                     {"The frame's colours run from 0 to 255, and Triangle::color from 0 to 1.",
                      "帧缓冲的颜色范围是 0 到 255，而 Triangle::color 是 0 到 1。"});
    }
    const Text times =
        fill({"That is {0} times the colour.", "这是正确颜色的 {0} 倍。"}, {show(gain)});
    if (agree(gain, 255, 2)) {
        return wrong(canvas.log,
                     times + Text{"It already runs to 255, and is multiplied by 255 again.",
                                  "颜色本来就在 0 到 255 之间，又多乘了一次 255。"});
    }
    if (!canvas.log.about("msaa").is_found()) {
        return wrong(canvas.log, times);
    }
    wrong(canvas.log.about("msaa"),
          times + Text{"Is each sample kept, and is their sum divided by their number just once?",
                       "每个采样点的颜色都要保存，求和后只除以一次采样数。"});
    for (float& level : picture.frame) {
        level /= static_cast<float>(gain);
    }
    return true;
}

// The window draws a frame for each key, with one rasterizer. `log` is the bonus's if there is one.
void check_second_frame(const Canvas& canvas, const Scene& scene, const Log& log) {
    const std::vector<Face> second{{scene.lone[0]}};
    const Corners earlier{{{110.3, 15.2, 5}, {215.6, 20.4, 5}, {150.2, 95.7, 5}}};
    const Picture fresh = canvas.draw(second),
                  later = canvas.draw_frames({{{earlier, true}}, second});
    for (const Vec pixel : pixels_between(earlier, edge_margin, HUGE_VAL)) {
        if (std::abs(inset(scene.lone[0], pixel.x, pixel.y)) > edge_margin &&
            !agree(later.at(pixel), fresh.at(pixel), 2)) {
            log.wrong(
                {"a second frame, after clear()", "调用 clear() 之后画第二帧"},
                pixel_is(later, pixel), show(fresh.at(pixel)),
                {"The first frame is still there: clear() must reset every buffer, the samples' "
                 "too. This shows in the window, and not in a saved picture.",
                 "第一帧的内容还留着。clear() "
                 "要重置所有缓冲，包括采样点的颜色和深度。这个错误只在窗口里出现，保存的图里看不出"
                 "来。"});
            return;
        }
    }
}

}  // namespace selftest
