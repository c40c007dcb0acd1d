// Tests insideTriangle.
#pragma once

#include "homework.hpp"

namespace selftest {

// How a function's answers compare with the truth, over a grid of points.
struct Answers {
    int inside = 0, outside = 0, missed = 0, added = 0, unlike_exchanged = 0;
    int unlike_two_edges = 0;  // The fewest, whichever edge is left out.
    Vec example;               // A point that it got wrong.
    Corners triangle;
};

Answers ask_inside(const Homework& homework, const Log& log, bool clockwise) {
    // Whole points, clear of the edges, as x and y may be ints and may have 0.5 added.
    constexpr double margin = 0.75;
    Answers answers;
    // For each edge that is left out, with either winding or one.
    std::array<int, 6> unlike_pairs{};
    for (Corners corners : {Corners{{{12.3, 20.6, 49}, {70.2, 8.4, 49}, {48.7, 55.1, 49}}},
                            Corners{{{10.2, 30.3, 49}, {40.1, 30.3, 49}, {10.2, 74.7, 49}}},
                            Corners{{{5.5, 4.5, 49}, {76.4, 60.2, 49}, {60.8, 62.9, 49}}}}) {
        for (int first = 0; first < 3; ++first) {
            std::rotate(corners.begin(), corners.begin() + 1, corners.end());
            const Corners given = clockwise ? Corners{corners[0], corners[2], corners[1]} : corners;
            log.add(Kind::Trying, show(given));
            for (int i = first; i < 80 * 80; i += 7) {
                const int x = i % 80, y = i / 80;
                const double distance = inset(corners, x, y), exchanged = inset(corners, y, x);
                if (std::abs(distance) < margin) {
                    continue;
                }
                const bool said =
                    homework.inside(static_cast<float>(x), static_cast<float>(y), given);
                ++(distance > 0 ? answers.inside : answers.outside);
                answers.unlike_exchanged += std::abs(exchanged) > margin && said != (exchanged > 0);
                for (int k = 0; k < 6; ++k) {
                    const double a = side(given[(k + 1) % 3], given[(k + 2) % 3], x, y);
                    const double b = side(given[(k + 2) % 3], given[k % 3], x, y);
                    unlike_pairs[k] += std::min(std::abs(a), std::abs(b)) > margin &&
                                       said != (a * b > 0 && (k < 3 || a > 0));
                }
                if (said != (distance > 0)) {
                    if (answers.missed + answers.added == 0) {
                        answers.example = {1.0 * x, 1.0 * y, distance};
                        answers.triangle = given;
                    }
                    ++(said ? answers.added : answers.missed);
                }
            }
        }
    }
    answers.unlike_two_edges = *std::min_element(unlike_pairs.begin(), unlike_pairs.end());
    return answers;
}

Text why_inside_differs(const Answers& a, bool clockwise_works) {
    if (a.missed == 0 && a.added == a.outside) {
        return {"It is true everywhere.", "任何点都返回 true。"};
    }
    if (a.missed == a.inside && a.added == a.outside) {
        return {"Every answer is the opposite: is the result negated?",
                "每个结果都正好相反，请检查是否多取了一次反。"};
    }
    if (clockwise_works) {
        return {
            "It works for clockwise triangles only, and the course's are anticlockwise: accept "
            "three cross products of the same sign.",
            "只对顺时针的三角形有效，而作业里的是逆时针的。三个叉积同号，点就在三角形内。"};
    }
    if (a.missed == a.inside && a.added == 0) {
        return {"It is false everywhere: do the three edges run the same way round?",
                "任何点都返回 false，请检查三条边的方向是否首尾相接。"};
    }
    if (a.unlike_exchanged == 0) {
        return {"x and y are exchanged.", "x 和 y 写反了。"};
    }
    if (a.unlike_two_edges == 0) {
        return {"Its answers are those of two edges alone: are all three edges tested?",
                "从结果看，只判断了两条边。三条边都要判断。"};
    }
    return {};
}

void test_inside(const Homework& homework, const Log& log) {
    const Answers usual = ask_inside(homework, log, false), other = ask_inside(homework, log, true);
    const bool clockwise_works = other.missed + other.added == 0;
    if (usual.missed + usual.added > 0) {
        const bool truth = usual.example.z > 0;
        log.wrong(fill({"the point {0} and {1}", "点 {0} 和{1}"},
                       {show(usual.example.x, usual.example.y), show(usual.triangle)}),
                  fill({"it returns {0}", "返回 {0}"}, {verbatim(truth ? "false" : "true")}),
                  verbatim(truth ? "true" : "false"), why_inside_differs(usual, clockwise_works));
    }
    if (homework.assignment == 3) {
        return;  // There the function is the starter's own, so remarks on it help nobody.
    }
    if (!log.is_wrong() && !clockwise_works) {
        log.add(Kind::Remark, {"It works for anticlockwise triangles only, as the course's are.",
                               "只对逆时针的三角形有效。作业里的都是逆时针的，所以不影响结果。"});
    }
    // The bounding box keeps nearly all such points away.
    Corners upright{{{10, 30, 49}, {40, 30, 49}, {10, 75, 49}}};
    for (int first = 0; first < 3 && !log.is_wrong(); ++first) {
        std::rotate(upright.begin(), upright.begin() + 1, upright.end());
        if (homework.inside(10, 5, upright)) {
            log.add(Kind::Remark,
                    fill({"It accepts (10, 5), which is in line with an edge of {0} but outside.",
                          "点 (10, 5) 在{0} 一条边的延长线上，却被判为在内部。"},
                         {show(upright)}));
            return;
        }
    }
}

}  // namespace selftest
