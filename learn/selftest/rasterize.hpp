// Tests rasterize_triangle, and the bonus of MSAA.
#pragma once

#include "attributes.hpp"
#include "coverage.hpp"
#include "edges.hpp"
#include "projection.hpp"

namespace selftest {

void report_own_method(const std::string& name, const Log& log) {
    log.add(Kind::Untested,
            fill({"draw() alone gives no picture; main() also calls your own {0}().",
                  "只调用 draw() 得不到图像；main() 还调用了你自己的 {0}()。"},
                 {verbatim(name)}));
}

// Either order of depths is a convention. The student's own comes first, if it can be trusted.
std::vector<Matrix> projections_to_try(const Homework& homework, bool with_own) {
    std::vector<Matrix> projections{usual_projection, usual_projection};
    projections[1][2] = {0, 0, -usual_projection[2][2], -usual_projection[2][3]};
    if (with_own) {
        const float sign = signs_of_planes(homework)[0];
        projections.insert(projections.begin(), homework.projection(45, 1, 0.1F * sign, 50 * sign));
    }
    return projections;
}

// Blames whichever of the two departs from the handout, where the smaller depth is the nearer.
void report_disagreement(const Matrix& own, const Log& log) {
    const double front = project(own, {0, 0, -7}).z, back = project(own, {0, 0, -10}).z;
    const Text cause = fill(
        {"The projection gives them the depths {0} and {1}, and the depth test prefers the other "
         "one. Reverse the projection's third row, or the test.",
         "投影后两者的深度分别是 {0} 和 "
         "{1}，深度测试却保留了远处的那个。请把投影矩阵的第三行取反，或把深度测试反过来。"},
        {show(front), show(back)});
    (front > back ? log.about("get_projection_matrix") : log)
        .wrong(two_triangles(true), {"the one that shows is the far one", "看到的是远处的三角形"},
               {"the near one", "近处的"}, cause);
}

// For a picture whose triangles are in their places.
void check_details(const Canvas& canvas, Picture picture, const Scene& scene) {
    const Log &log = canvas.log, msaa = log.about("msaa");
    if (is_anti_aliased(picture, scene)) {
        msaa.add(Kind::Found);
    }
    if (!check_colour(canvas, picture, scene) ||
        (canvas.homework.assignment == 3 && !msaa.is_wrong() && !check_attributes(canvas)) ||
        !check_depth(canvas, picture, scene)) {
        msaa.add(Kind::Untested, depends_on("rasterize_triangle"));
        return;
    }
    const Log& of_samples = msaa.is_found() ? msaa : log;
    if (check_black_edge(picture, scene, of_samples) && check_cracks(picture, scene, log) &&
        (!msaa.is_found() || check_own_samples(picture, scene, msaa))) {
        check_pattern(picture, scene, of_samples);
        // In assignment 3, the starter's own insideTriangle takes whole numbers.
        if (canvas.homework.assignment == 2 && !of_samples.is_wrong()) {
            check_centres(picture, scene, log);
        }
    }
    if (own_method(canvas.homework).empty()) {  // That method may be what clears the samples.
        log.add(Kind::Trying, {"a second frame, after clear()", "调用 clear() 之后画第二帧"});
        check_second_frame(canvas, scene, of_samples);
    }
}

// A main() that turns anti-aliasing on by a method of its own runs code that the test did not.
void find_untested_msaa(const Homework& homework, const Log& msaa) {
    const std::string method = own_method(homework);
    std::string name = method;
    std::transform(name.begin(), name.end(), name.begin(),
                   [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
    if (!msaa.is_found() && (has(name, "aa") || has(name, "alias") || has(name, "sampl"))) {
        msaa.add(Kind::Found);
        msaa.add(Kind::Untested, fill({"main() uses your own {0}, and the test drew without it. "
                                       "Check your saved picture with `Rasterizer --check`.",
                                       "main() 用到了你自己加的 {0}，而测试时没有用它。请用 "
                                       "`Rasterizer --check` 检查你保存的图。"},
                                      {verbatim(method)}));
    }
}

void test_rasterize(const Homework& homework, const Log& log) {
    if (log.about("insideTriangle").is_wrong()) {
        log.add(Kind::Untested, depends_on("insideTriangle"));
        return;
    }
    const Scene scene;
    log.add(Kind::Trying, fill({"{0} and others, all within the frame", "{0} 等（都在画面内）"},
                               {show(scene.lone[0])}));
    const bool with_own = log.about("get_projection_matrix").is_right();
    const std::vector<Matrix> projections = projections_to_try(homework, with_own);
    Picture picture;
    size_t chosen = 0;
    for (size_t i = 0; i < projections.size(); ++i) {
        Picture attempt = Canvas{homework, projections[i], log}.draw(scene.faces);
        if (!attempt.has_size()) {
            log.add(Kind::Untested, {"frame_buffer() does not hold 700x700 pixels.",
                                     "frame_buffer() 不是 700x700 个像素。"});
            return;
        }
        orient(attempt, scene);
        const bool in_order =
            front_wins(attempt, scene.front_first) && front_wins(attempt, scene.front_last);
        if (i == 0 || in_order) {
            picture = std::move(attempt);
            chosen = i;
        }
        if (in_order) {
            break;
        }
    }
    if (picture.is_blank() && !own_method(homework).empty()) {
        report_own_method(own_method(homework), log);
        return;
    }
    if (with_own && chosen > 0) {
        report_disagreement(projections[0], log);
    }
    if (picture.flip_x || picture.flip_y) {
        log.add(Kind::Remark, {"The frame is flipped: draw() or set_pixel is not the starter's.",
                               "画面是翻转的：draw() 或 set_pixel 与框架里的不同。"});
    }
    const Canvas canvas{homework, projections[chosen], log, picture.flip_x, picture.flip_y};
    if (check_coverage(canvas, picture, scene)) {
        check_details(canvas, std::move(picture), scene);
    }
    find_untested_msaa(homework, log.about("msaa"));
}

}  // namespace selftest
