// Tests get_projection_matrix.
#pragma once

#include "source.hpp"

namespace selftest {

struct Lens {
    float fov, aspect, z_near, z_far;

    double y_scale() const { return 1 / std::tan(fov * pi / 360); }
    // Halfway to the right of the view and a quarter of the way up, at this share of its depth.
    Vec point(double share) const {
        const double distance = std::abs(z_near + share * (z_far - z_near));
        return distance * Vec{0.5 * aspect / y_scale(), 0.25 / y_scale(), -1};
    }
};

constexpr std::array<double, 4> depth_shares{0.125, 0, 0.5, 1};

// The first depth at which x or y lands in the wrong place, or null.
const double* misplaced(const Matrix& m, const Lens& lens) {
    for (const double& share : depth_shares) {
        const Vec ndc = project(m, lens.point(share));
        if (!agree(ndc.x / 0.5, 1, matrix_tolerance) || !agree(ndc.y / 0.25, 1, matrix_tolerance)) {
            return &share;
        }
    }
    return nullptr;
}

Text why_size_differs(double y_scale, const Lens& lens) {
    const double half = lens.fov * pi / 360, z_near = std::abs(lens.z_near);
    const auto is = [&](double tangent) { return agree(std::abs(y_scale * tangent), 1, 0.002); };
    if (is(std::tan(lens.fov / 2)) || is(std::tan(lens.fov))) {
        return {"tan takes radians: multiply the angle by pi / 180.",
                "tan 的参数是弧度：角度要乘以 pi / 180。"};
    }
    if (is(std::tan(2 * half)) || is(std::tan(2 * half) / 2)) {
        return {"Halve the field of view before you take its tangent.",
                "视场角要先除以 2，再求 tan。"};
    }
    if (is(std::tan(half * z_near) / z_near)) {
        return {"Is near multiplied inside tan's brackets? It belongs outside.",
                "near 乘到了 tan 的括号里面，应当乘在外面。"};
    }
    return fill({"The picture is {0} times the right size: top is |near| * tan(fov / 2), and y is "
                 "scaled by 2 / (top - bottom).",
                 "图像是正确大小的 {0} 倍：top 应为 |near| * tan(fov / 2)，y 的缩放为 2 / (top - "
                 "bottom)。"},
                {show(std::abs(y_scale) / lens.y_scale())});
}

Text why_projection_differs(const Matrix& m, const Lens& lens) {
    Matrix without_corner = m;
    without_corner[3][3] = 0;
    if (!agree(m, m)) {
        return unset_entry();
    }
    if (agree(m, identity)) {
        return {"It is still the identity: is the projection what you return?",
                "返回的仍是单位矩阵，请检查 return 的是不是你算出的投影矩阵。"};
    }
    if (!misplaced(transposed(m), lens)) {
        return {"The matrix is transposed: << fills it row by row.",
                "矩阵转置了：<< 是逐行填入的。"};
    }
    if (m[3][2] == 0) {
        return {"Entry (3,2) is 0, so w does not depend on z: is the frustum squashed into a box?",
                "(3,2) 元素是 0，w 与 z 无关，说明漏了把视锥挤压成长方体的那个矩阵。"};
    }
    if (m[3][3] == 1 && (agree(std::abs(m[3][2]), 1, 1e-6) || !misplaced(without_corner, lens))) {
        return {"Entry (3,3) is 1; did you start from Identity()?",
                "(3,3) 元素是 1。从 Identity() 开始填矩阵时，要记得把它改成 0。"};
    }
    if (m[3][3] != 0) {
        return fill(
            {"Entry (3,3) is {0}, not 0: are the factors in reverse order? The squash acts "
             "first, so it stands on the right.",
             "(3,3) 元素是 {0} 而不是 0，请检查矩阵相乘的顺序。挤压最先作用，应写在最右边。"},
            {show(m[3][3])});
    }
    const Vec ndc = project(m, lens.point(0.5));
    const double x_gain = ndc.x / 0.5, y_gain = ndc.y / 0.25;
    if (!agree(project(m, {0, 0, -1}).x, 0, 1e-4) || !agree(project(m, {0, 0, -1}).y, 0, 1e-4)) {
        return {"The middle of the view moves: left should be -right, and bottom -top.",
                "视野的中心偏了：left 应为 -right，bottom 应为 -top。"};
    }
    if (!agree(std::abs(x_gain / y_gain), 1, matrix_tolerance)) {
        return {"x and y are out of proportion: right is top * aspect, so the aspect divides x.",
                "x 与 y 的比例不对：right = top * aspect，所以 x 要除以宽高比。"};
    }
    if (!agree(std::abs(y_gain), 1, matrix_tolerance)) {
        return why_size_differs(y_gain * lens.y_scale(), lens);
    }
    if (x_gain < 0 && y_gain < 0) {
        return {
            "The picture turns by 180 degrees. The lecture's near and far are negative, and "
            "those passed in are distances: are the signs mixed?",
            "图像转了 180 度。课上的 near、far 是负数，而这里传入的是正的距离，两种约定不能混用。"};
    }
    return {"The picture is mirrored: give the scales of x and y the same sign.",
            "图像是镜像的：x 和 y 的缩放应当同号。"};
}

// `note` is added to any finding.
void check_projection(const Homework& homework, float sign, Text note, Text& remark,
                      const Log& log) {
    for (const Lens lens : {Lens{45, 1, 0.1F * sign, 50 * sign}, Lens{60, 2, sign, 9 * sign},
                            Lens{75, 0.75F, 2.5F * sign, 100 * sign}}) {
        const Text input =
            fill({"fov {0}, aspect {1}, near {2} and far {3}",
                  "视场角 {0}、宽高比 {1}、near {2}、far {3}"},
                 {show(lens.fov), show(lens.aspect), show(lens.z_near), show(lens.z_far)});
        log.add(Kind::Trying, input);
        spoil_stack();
        const Matrix m = homework.projection(lens.fov, lens.aspect, lens.z_near, lens.z_far);
        if (const double* share = misplaced(m, lens)) {
            const Vec point = lens.point(*share), ndc = project(m, point);
            log.wrong(input,
                      fill({"the point {0} lands at {1}", "点 {0} 投影到 {1}"},
                           {show(point), show(ndc.x, ndc.y)}),
                      show(0.5, 0.25), why_projection_differs(m, lens) + note);
            return;
        }
        // Nothing is clipped in the homework, so any depths will do that keep points in order.
        const double front = project(m, lens.point(0)).z, back = project(m, lens.point(1)).z;
        const Text depths = fill(
            {"the near and far planes get the depths {0} and {1}", "近、远平面的深度是 {0} 和 {1}"},
            {show(front), show(back)});
        if (!(std::abs(front - back) > 1e-5) || m[2][0] != 0 || m[2][1] != 0) {
            log.wrong(input, depths, {"-1 and 1, in either order", "-1 和 1（顺序不限）"},
                      Text{"The squash's third row is (0, 0, n + f, -n * f).",
                           "挤压矩阵的第三行应是 (0, 0, n + f, -n * f)。"} +
                          note);
            return;
        }
        const double low = std::min(front, back), high = std::max(front, back);
        if (remark.english.empty() &&
            !(agree(high, 1, 0.01) && (agree(low, -1, 0.01) || agree(low, 0, 0.01)))) {
            remark = fill({"For {0}, {1}, not -1 and 1. That matters once something is clipped.",
                           "当{0} 时，{1}，而不是 -1 和 1。作业里没有影响，但加上裁剪后就会出错。"},
                          {input, depths});
        }
        note = unseen_in_homework();  // The first lens was the homework's.
    }
}

void test_projection(const Homework& homework, const Log& log) {
    Text note, remark;
    for (const float sign : signs_of_planes(homework)) {
        check_projection(homework, sign, note, remark, log);
        if (log.is_wrong()) {
            return;
        }
        note = {
            "main() passes planes of one sign in its first call, and of the other in a later one.",
            "main() 里前后两次调用传入的 near、far 符号不一致。"};
    }
    if (!remark.english.empty()) {
        log.add(Kind::Remark, remark);
    }
}

}  // namespace selftest
