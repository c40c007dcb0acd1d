// Each finding in English and in Chinese.
#include "learn/check/findings.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "learn/check/frame.hpp"

namespace rst::learn::say {
namespace {

// A lone triangle is symmetric, so two causes can give one picture.
Text if_lone_triangle(const Assignment& assignment, const Text& text) {
    return assignment.scene == course::SceneName::Triangle ? text : Text();
}

const char* name_of(CourseShading shader) {
    constexpr std::array names{"normal", "phong", "texture", "bump", "displacement"};
    return names.at(static_cast<std::size_t>(shader));
}

Text extent(const cv::Mat& mask) {
    const cv::Rect box = cv::boundingRect(mask);
    return {joined("in columns ", box.x, " to ", box.br().x - 1, " and rows ", box.y, " to ",
                   box.br().y - 1, " from the top."),
            joined("位于第 ", box.x, " 至 ", box.br().x - 1, " 列、自上而下第 ", box.y, " 至 ",
                   box.br().y - 1, " 行。")};
}

}  // namespace

Remark wrong_orientation(Orientation orientation, const Assignment& assignment) {
    if (orientation == Orientation::Turned) {
        const Text what_follows{
            "That usually reverses the depth order next: if depth-reversed appears, turn the depth "
            "test round "
            "too. If they are negative already, look for another lost sign.",
            "改完后深度顺序通常会反过来：若接着出现 "
            "depth-reversed，请把深度测试也反过来。如果已经取过负，请检查其他地方的符号。"};
        return {
            "upside-down",
            Text{"the picture is turned 180 degrees. The lecture's projection expects negative "
                 "near and far, and "
                 "main passes positive ones: negate both, and take the top as |near| * tan(fov / "
                 "2).",
                 "图像旋转了 180 度。课上的投影公式要求 near 和 far 为负，而 main "
                 "传入的是正数：把两者取负，并取 top = |near| * tan(fov / 2)。"} +
                what_follows +
                if_lone_triangle(assignment,
                                 {"With one triangle, rows in the wrong order can look the same.",
                                  "只有一个三角形时，行序颠倒看起来也一样。"})};
    }
    if (orientation == Orientation::Flipped) {
        return {"upside-down",
                {"the picture is flipped top to bottom, with left and right in place. Either y "
                 "alone is negated in the "
                 "projection, or the rows are in the wrong order: y points up, so pixel (x, y) "
                 "belongs in row height - 1 - y.",
                 "图像上下颠倒，左右没变。可能是投影里只把 y 取了反，也可能是行序不对：y "
                 "轴朝上，像素 (x, y) 应写到第 height - 1 - y 行。"}};
    }
    return {
        "mirrored",
        Text{"left and right are exchanged. Usually only y was negated to cure a picture turned "
             "180 degrees: give the "
             "projection's x and y scales the same sign.",
             "图像左右相反。通常是为了纠正颠倒而只把 y 取了反：投影的 x、y 缩放应当同号。"} +
            if_lone_triangle(assignment,
                             {"With one triangle, a model turned the wrong way looks the same: "
                              "check the signs of the sines.",
                              "只有一个三角形时，旋转方向反了看起来也一样：请检查正弦项的符号。"})};
}

Remark wrong_fov(const Placement& placement, const Assignment& assignment) {
    Text cause =
        Text{
            "No usual slip gives that size, so check the whole projection matrix: top = |near| * "
            "tan(fov / 2 * pi / 180), and the scale 2 / (top - bottom).",
            "这不是常见错误造成的，请检查整个投影矩阵：top = |near| * tan(fov / 2 * pi / "
            "180)，缩放为 2 / (top - bottom)。"} +
        if_lone_triangle(assignment,
                         {"With one triangle, an eye at the wrong distance looks the same.",
                          "只有一个三角形时，相机距离不对看起来也一样。"});
    for (const TangentSlip& slip : tangent_slips()) {
        if (slip.zoom == placement.zoom) {
            cause = slip.cause_and_cure;
        }
    }
    const double percent = 100 * placement.zoom;
    const double fov = fov_degrees(placement);
    return {"wrong-fov", Text{joined("the scene is drawn at ", percent,
                                     "% of its size, which implies a field of view of ", fov,
                                     " degrees instead of 45."),
                              joined("场景的大小是正确值的 ", percent, "%，相当于视场角为 ", fov,
                                     " 度，而不是 45 度。")} +
                             cause};
}

Remark depth_reversed(const Assignment& assignment) {
    const Text seen =
        assignment.cow != nullptr
            ? Text{"the cow's far side hides its near side, so it seems to face away.",
                   "小牛的背面挡住了正面，看上去像是背对着你。"}
            : Text{"the far triangle hides the near one.", "远处的三角形挡住了近处的。"};
    return {
        "depth-reversed",
        seen + Text{"Either the projection gives nearer points the larger z while the depth test "
                    "keeps the smaller, or "
                    "the depth buffer is never written: make the two agree, and store each depth.",
                    "可能是投影让近处的 z 更大，而深度测试却保留较小的 "
                    "z；也可能是没有写入深度缓冲。请让两者一致，并保存每次的深度。"}};
}

Remark channels_swapped() {
    return {"channels-swapped",
            {"red and blue are exchanged. The frame buffer is RGB and OpenCV saves BGR: call "
             "cv::cvtColor with "
             "cv::COLOR_RGB2BGR exactly once.",
             "红色和蓝色互换了。帧缓冲是 RGB，而 OpenCV 按 BGR 保存：请用 cv::COLOR_RGB2BGR 调用 "
             "cv::cvtColor，且只调用一次。"}};
}

Remark radians(double asked_degrees, double drawn_degrees) {
    return {
        "radians",
        {joined("the model is turned by ", drawn_degrees, " degrees instead of ", asked_degrees,
                ", because degrees were passed to sin and cos. Convert first: angle * pi / 180."),
         joined("模型转了 ", drawn_degrees, " 度，而不是 ", asked_degrees,
                " 度，因为把角度直接传给了 sin 和 cos。请先换成弧度：angle * pi / 180。")}};
}

Remark half_pixel(const Fit& fit) {
    if (fit.shift_pixels < 0.5) {
        const int parts = 2 * fit.grid_side;
        return {"half-pixel",
                {joined("the picture is shifted by 1/", parts,
                        " of a pixel, because the samples sit at the corners of their "
                        "cells. Put sample i of N at (i + 0.5) / N."),
                 joined("图像偏移了 1/", parts,
                        " 个像素，因为采样点取在了小格的角上。N 个采样点中的第 i 个应在 (i + 0.5) "
                        "/ N。")}};
    }
    return {"half-pixel",
            {"the samples are centred on the pixel's border, which shifts the picture. Test around "
             "(x + 0.5, y + 0.5), and "
             "make the inside test take floats: int parameters drop the fraction.",
             "采样点的中心落在像素的边界上，图像因此偏移。请在 (x + 0.5, y + 0.5) 周围采样，并把 "
             "insideTriangle 的参数改成 float：int 会丢掉小数。"}};
}

Remark black_edge(const Text& seen, Resolve resolve) {
    const Text cause = resolve == Resolve::OneColour
        ? Text{"Each pixel keeps one colour, so the second triangle's share replaces the first's.",
               "每个像素只存了一个颜色，后画的三角形盖掉了先画的。"}
        : Text{"Each pixel keeps one depth, so the front triangle's darkened rim shuts out the one behind.",
               "每个像素只存一个深度，前面三角形变暗的边缘挡住了后面的。"};
    return {"black-edge",
            seen + cause +
                Text{"Keep a depth and a colour for each sample, and average them at the end.",
                     "请为每个采样点单独保存深度和颜色，最后再取平均。"}};
}

Remark black_edge(Resolve resolve) {
    return black_edge({"a dark seam runs where one triangle's edge crosses the other.",
                       "两个三角形的交界处有一条黑边。"},
                      resolve);
}

Remark cow_black_edge() {
    Remark remark =
        black_edge({"a dark mesh of seams covers the cow.", "小牛身上布满了暗色的网格线。"},
                   Resolve::OneColour);
    remark.text += {"With one sample a pixel, it is the bounding box that stops a pixel early.",
                    "如果每个像素只有一个采样点，那就是包围盒少了一个像素。"};
    return remark;
}

Remark no_aa(const Fit& fit, bool otherwise_right) {
    return {"no-aa", Text{joined(otherwise_right ? "the picture is right. Its" : "the",
                                 " edges are jagged, because each pixel has one sample. That is "
                                 "all the assignment requires; for the "
                                 "bonus, take 2x2 samples, each with its own depth and colour."),
                          joined(otherwise_right ? "图像正确。" : "",
                                 "边缘有锯齿，因为每个像素只有一个采样点。这已满足作业要求；做提高"
                                 "项时请取 2x2 个采样点，各自保存深度和颜色。")} +
                         (fit.shift_pixels > 0
                              ? Text{"If you already do, int parameters put them all on one point.",
                                     "如果已经这样做了，那是 int 参数让它们都落在了同一点上。"}
                              : Text())};
}

Remark right(const Fit& fit, const Assignment& assignment) {
    if (assignment.wireframe) {
        return {"right", {"every line is where it should be.", "每条线的位置都正确。"}};
    }
    const std::string grid = joined(fit.grid_side, "x", fit.grid_side);
    return {"right",
            {joined("the picture matches the scene, with ",
                    fit.rotated_grid ? "rotated 4-sample" : grid, " anti-aliasing."),
             joined("图像正确，抗锯齿方式为 ",
                    fit.rotated_grid ? "旋转的 4 点采样" : grid + " 采样", "。")}};
}

Remark right(const CowFit& fit) {
    const Convention& own = fit.convention;
    Text text{"the picture matches the cow.", "图像正确。"};
    if (own.shaded_at != cv::Point2d()) {
        text += {joined("It is shaded (", own.shaded_at.x, ", ", own.shaded_at.y,
                        ") pixels from each pixel's centre, which is only a convention, such as "
                        "the starter's integer points and its row 700 - y."),
                 joined("着色点距像素中心 (", own.shaded_at.x, ", ", own.shaded_at.y,
                        ") 个像素，这只是约定不同，例如框架的整数坐标和 700 - y 的行号。")};
    }
    if (own.covered_at != cv::Point2d()) {
        text += {"Coverage is tested half a pixel from there, as by an inside test that takes int.",
                 "判断是否在三角形内的位置与着色点相差半个像素，insideTriangle 的参数是 int "
                 "时就会这样。"};
    }
    if (fit.is_anti_aliased) {
        text += {"It is anti-aliased.", "做了抗锯齿。"};
    }
    return {"right", text};
}

Remark screenshot(const Assignment& assignment, CourseShading shader, bool found_nothing_wrong,
                  bool knows_size) {
    const std::string command = assignment.cow != nullptr
                                    ? joined("Rasterizer output.png ", name_of(shader))
                                : assignment.wireframe ? "Rasterizer -r 20 output.png"
                                                       : "Rasterizer output.png";
    return {
        "screenshot",
        Text{
            "this is a screenshot, a JPEG or a resized picture, so single pixels cannot be judged.",
            "这是截图、JPEG 或缩放过的图片，无法逐像素判断。"} +
            (knows_size ? Text()
                        : Text{"Nor can the size, as the frame is cropped.",
                               "画面被裁剪过，大小也无法判断。"}) +
            (found_nothing_wrong
                 ? Text{"Its outline and its colours are roughly right.", "轮廓和颜色大致正确。"}
                 : Text()) +
            Text{joined("For a full check, save the frame itself by running your program as `",
                        command, "`."),
                 joined("要完整检查，请用 `", command, "` 运行你的程序，直接保存图片。")}};
}

Text found_angle(double degrees, const Assignment& assignment) {
    if (assignment.cow != nullptr) {
        const double whole = std::remainder(course::cow_degrees + degrees - 180, 360) + 180;
        return {joined("The cow is turned by ", whole, " degrees, and not by the starter's 140."),
                joined("小牛转了 ", whole, " 度，而不是框架里的 140 度。")};
    }
    const double other = std::remainder(degrees + 180, 360);
    return Text{joined("The model is turned by ", degrees,
                       " degrees; give -r to have the angle checked too."),
                joined("模型转了 ", degrees, " 度；加上 -r 可以一并检查角度。")} +
           (std::abs(degrees) > 90.5
                ? Text{joined("If you asked for ", other, ", the picture is upside down."),
                       joined("如果你要的是 ", other, " 度，那么图像是颠倒的。")}
                : Text());
}

Text other_angle(double degrees) {
    return {joined("Its outline fits a turn of ", degrees, " degrees, which is not what -r says."),
            joined("轮廓符合旋转 ", degrees, " 度，与 -r 给出的不一致。")};
}

Text moved_eye(const Fit& fit) {
    const double z = eye_distance(fit.view);
    const bool is_shifted = fit.shift_pixels > 0;
    return {joined("The scene is drawn from an eye at (0, 0, ", z, ") instead of (0, 0, 5)",
                   is_shifted ? ", and sampled off the pixels' centres" : "",
                   ": put the eye back and check again."),
            joined("相机在 (0, 0, ", z, ")，而不是 (0, 0, 5)",
                   is_shifted ? "，采样点也不在像素中心" : "", "：请把相机放回原位再检查。")};
}

Text cut_box(int pixels) {
    return {joined("The rim of a bounding box lacks ", pixels, pixels == 1 ? " pixel" : " pixels",
                   ": round the box outwards, and include its last row and column."),
            joined("包围盒的边上少了 ", pixels, " 个像素：请向外取整，并包含最后一行和最后一列。")};
}

Text details_unjudged() {
    return {"The single pixels fit no known way of drawing, so check again once this is mended.",
            "像素级的细节暂时无法判断，请改正后再检查一次。"};
}

Text placed(const Placement& placement) {
    const std::array<Text, 4> ways{{{"upright", "方向正确"},
                                    {"turned by 180 degrees", "旋转了 180 度"},
                                    {"flipped top to bottom", "上下颠倒"},
                                    {"mirrored", "左右相反"}}};
    const Text& way = ways.at(static_cast<std::size_t>(placement.orientation));
    return {joined("The outline is like the right one, ", way.english, " and at ",
                   100 * placement.zoom, "% of its size."),
            joined("轮廓与正确的相似，", way.chinese, "，大小是 ", 100 * placement.zoom, "%。")};
}

Text shader_name(CourseShading shader) {
    const char* name = name_of(shader);
    return {joined("It was checked as the ", name, " shader."),
            joined("按 ", name, " 着色器检查。")};
}

Text differences(const cv::Mat& differing, const cv::Mat& edges) {
    const int count = cv::countNonZero(differing);
    if (count == 0) {
        return {"no pixel differs by more than rounding.", "除舍入误差外，没有像素不同。"};
    }
    const Text summary{
        joined(count, count == 1 ? " pixel differs" : " pixels differ", " from the right picture,"),
        joined("有 ", count, " 个像素与正确的图不同，")};
    const cv::Mat inner = (differing != 0) & (edges == 0);
    const int inner_count = cv::countNonZero(inner);
    if (inner_count == 0) {
        return summary + Text{"all along its edges,", "都在边缘上，"} + extent(differing);
    }
    return summary +
           Text{joined(inner_count, " of them away from its edges,"),
                joined("其中 ", inner_count, " 个不在边缘上，")} +
           extent(inner);
}

Text no_frame() {
    return {"the scene was not found in it, on a black frame.",
            "图中找不到作业的场景（背景应当是黑色的）。"};
}

Text next_step() {
    return {
        "No known mistake gives this picture. To find the function at fault, test your source with "
        "learn/selftest.cpp: see docs/marking.md.",
        "这不是常见错误造成的。要找出是哪个函数错了，请用 learn/selftest.cpp "
        "测试你的源代码：见 "
        "docs/marking.zh-CN.md。"};
}

}  // namespace rst::learn::say
