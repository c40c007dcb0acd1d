// Tests get_model_matrix and get_rotation.
#pragma once

#include "homework.hpp"

namespace selftest {

Matrix turn(Vec axis, double degrees) {
    const double c = std::cos(degrees * pi / 180), s = std::sin(degrees * pi / 180);
    Matrix m = identity;
    for (int i = 0; i < 3; ++i) {
        const Vec e{identity[i][0], identity[i][1], identity[i][2]};
        const Vec column = c * e + (1 - c) * dot(axis, e) * axis + s * cross(axis, e);
        m[0][i] = column.x;
        m[1][i] = column.y;
        m[2][i] = column.z;
    }
    return m;
}

Text why_turn_differs(const Matrix& got, Vec axis, double degrees) {
    if (!agree(got, got)) {
        return unset_entry();
    }
    if (agree(got, identity)) {
        return {"It is still the identity: is the rotation what you return?",
                "返回的仍是单位矩阵，请检查 return 的是不是你算出的旋转矩阵。"};
    }
    if (agree(got, turn(axis, degrees * 180 / pi))) {
        return {"sin and cos take radians: multiply the angle by pi / 180.",
                "sin 和 cos 的参数是弧度：角度要乘以 pi / 180。"};
    }
    if (agree(got, turn(axis, -degrees))) {
        return {"It turns the wrong way: is it transposed, or the minus on the other sine?",
                "旋转方向反了。可能是矩阵写成了转置，也可能是负号放错了 sin。"};
    }
    // A rotation's axis is in the part of it that changes sign when it is transposed.
    const Vec skew{got[2][1] - got[1][2], got[0][2] - got[2][0], got[1][0] - got[0][1]};
    const Vec other = unit(std::sin(degrees * pi / 180) * skew);
    if (agree(got, turn(other, degrees))) {
        return fill({"It turns about {0}.", "实际的旋转轴是 {0}。"}, {show(other)});
    }
    if (!agree({got[0][3], got[1][3], got[2][3]}, Vec{}, matrix_tolerance)) {
        return {"It moves the origin, through which the axis should pass.",
                "矩阵里含有平移，而旋转轴应当过原点。"};
    }
    if (first_difference(got, turn(axis, degrees)) == 15) {
        return {"Only the upper 3x3 turns: set entry (3,3) to 1 at the end.",
                "只有左上角 3x3 是旋转：最后要把 (3,3) 元素设为 1。"};
    }
    return {};
}

bool check_turn(const Log& log, const Text& input, const Matrix& got, Vec axis, double degrees) {
    const Matrix expected = turn(axis, degrees);
    const int entry = first_difference(got, expected), row = entry / 4, column = entry % 4;
    return entry < 0 ||
           log.wrong(input,
                     fill({"entry ({0},{1}) is {2}", "({0},{1}) 元素是 {2}"},
                          {show(row), show(column), show(got[row][column])}),
                     show(expected[row][column]), why_turn_differs(got, axis, degrees));
}

constexpr std::array<float, 5> angles{30, -75, 200, 12.5F, 0};

void test_model(const Homework& homework, const Log& log) {
    for (const float degrees : angles) {
        const Text input = fill({"the angle {0}", "角度 {0}"}, {show(degrees)});
        log.add(Kind::Trying, input);
        spoil_stack();
        if (!check_turn(log, input, homework.model(degrees), {0, 0, 1}, degrees)) {
            return;
        }
    }
}

void test_rotation(const Homework& homework, const Log& log) {
    for (const Vec axis : {unit({2, -3, 6}), Vec{0, 0, 1}, Vec{1, 0, 0}, Vec{0, 1, 0}}) {
        for (const float degrees : angles) {
            const Text input = fill({"the axis {0} and the angle {1}", "轴 {0}、角度 {1}"},
                                    {show(axis), show(degrees)});
            log.add(Kind::Trying, input);
            spoil_stack();
            if (!check_turn(log, input, homework.rotation(axis, degrees), axis, degrees)) {
                return;
            }
        }
    }
    if (!agree(homework.rotation({2, -3, 6}, 30), turn(unit({2, -3, 6}), 30))) {
        log.add(Kind::Remark, {"It needs an axis of length 1: normalise it, to take (2, -3, 6).",
                               "轴的长度必须是 1：先归一化，才能接受 (2, -3, 6) 这样的轴。"});
    }
}

}  // namespace selftest
