// Checks that rasterize_triangle keeps the nearest surface.
#pragma once

#include "drawing.hpp"

namespace selftest {

Text two_triangles(bool front_is_first) {
    return front_is_first ? Text{"a triangle 7 from the eye, and then one 10 from it",
                                 "先画距相机 7 的三角形，再画距相机 10 的"}
                          : Text{"a triangle 10 from the eye, and then one 7 from it",
                                 "先画距相机 10 的三角形，再画距相机 7 的"};
}

Text why_order_decides(const Canvas& canvas, const Picture& picture, const Scene& scene) {
    std::vector<Face> far_apart = scene.faces;
    for (Face& face : far_apart) {
        for (Vec& corner : face.corners) {
            corner.z = face.is_back ? 45 : 0.12;
        }
    }
    const Picture apart = canvas.draw(far_apart);
    if (front_wins(apart, scene.front_first) && front_wins(apart, scene.front_last)) {
        return {
            "Depths that are far apart are told apart, but close ones are not: is the depth kept "
            "in an int?",
            "深度相差很大时遮挡正确，相差不大时就分不出来。请检查深度是否存成了 int。"};
    }
    if (!front_wins(picture, scene.front_first) && front_wins(picture, scene.front_last)) {
        return {"The order of drawing decides. Is the depth compared, and stored when it wins?",
                "后画的总是盖住先画的。要比较深度，并在通过深度测试时更新深度缓冲。"};
    }
    return {};
}

bool check_depth(const Canvas& canvas, const Picture& picture, const Scene& scene) {
    for (const bool first : {true, false}) {
        const Vec pixel = middle(first ? scene.front_first : scene.front_last);
        if (agree(picture.at(pixel), front_colour, 2)) {
            continue;
        }
        const Text mixed{"The colours are added: a nearer sample should replace the one behind it.",
                         "两种颜色叠加在了一起。近处的颜色应当替换远处的，而不是相加。"};
        return canvas.log.wrong(two_triangles(first), pixel_is(picture, pixel), show(front_colour),
                                agree(picture.at(pixel), back_colour, 2)
                                    ? why_order_decides(canvas, picture, scene)
                                : agree(picture.at(pixel), front_colour + back_colour, 2) ? mixed
                                                                                          : Text{});
    }
    const Vec in_front = blend(scene.slanted, {0.84, 0.08, 0.08}),
              behind = blend(scene.slanted, {0.06, 0.47, 0.47});
    const bool shows_front = agree(picture.at(in_front), front_colour, 2);
    if (shows_front && agree(picture.at(behind), back_colour, 2)) {
        return true;
    }
    const Text one_depth{
        "One of them wins all over. Is the depth interpolated at each pixel, from all three "
        "vertices?",
        "一个三角形完全挡住了另一个。每个像素的深度都要由三个顶点插值得到。"};
    return canvas.log.wrong(
        {"two triangles that pass through each other", "两个互相穿插的三角形"},
        pixel_is(picture, shows_front ? behind : in_front),
        show(shows_front ? back_colour : front_colour),
        (agree(picture.at(in_front), picture.at(behind), 2) ? one_depth : Text{}) +
            (canvas.homework.assignment == 2 ? unseen_in_homework() : Text{}));
}

}  // namespace selftest
