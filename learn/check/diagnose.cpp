// Puts a fit into words: what is seen, the usual cause, and the cure.
#include <algorithm>
#include <cmath>
#include <iomanip>
#include <locale>
#include <sstream>

#include "learn/check/check.hpp"
#include "learn/check/fit.hpp"
#include "learn/check/frame.hpp"

namespace rst::learn {
namespace {

// Taking pi as 3.14 changes the field of view by 0.02 degrees, and nobody would call that wrong.
constexpr double fov_tolerance_degrees = 0.1;

// A box rounded inwards loses a few pixels at each tip. Losing more leaves a visible flaw.
constexpr int most_cut_pixels = 30;

template <typename... Parts>
std::string text(const Parts&... parts) {
    std::ostringstream stream;
    stream.imbue(std::locale::classic());
    stream << std::fixed << std::setprecision(1);
    (stream << ... << parts);
    return stream.str();
}

bool eye_moved(const Fit& fit) {
    return fit.view.cause == ZoomCause::EyeDistance;
}

Finding orientation_finding(Orientation orientation, const Assignment& assignment) {
    // A lone triangle is symmetric, so two causes can give one picture.
    const bool symmetric = assignment.scene == course::SceneName::Triangle;
    if (orientation == Orientation::Turned) {
        return {"upside-down",
                text("the picture is turned 180 degrees. The lecture's projection expects negative "
                     "near and far, and main passes positive ones: negate both, and take the top "
                     "as |near| * tan(fov / 2).",
                     symmetric ? " With one triangle, rows in the wrong order can look the same."
                               : "")};
    }
    if (orientation == Orientation::Flipped) {
        return {"upside-down",
                "the picture is flipped top to bottom, with left and right in place. Either y "
                "alone is negated in the projection, or the rows are in the wrong order: y points "
                "up, so pixel (x, y) belongs in row height - 1 - y."};
    }
    return {"mirrored",
            text("left and right are exchanged. Usually only y was negated to cure a picture "
                 "turned 180 degrees: give the projection's x and y scales the same sign.",
                 symmetric ? " With one triangle, a model turned the wrong way looks the same: "
                             "check the signs of the sines."
                           : "")};
}

Finding fov_finding(const Placement& view, const Assignment& assignment) {
    std::string cause =
        "No usual slip gives that size, so check the whole projection matrix: top = |near| * "
        "tan(fov / 2 * pi / 180), and the scale 2 / (top - bottom).";
    if (assignment.scene == course::SceneName::Triangle) {
        cause += " With one triangle, an eye at the wrong distance looks the same.";
    }
    for (const TangentSlip& slip : tangent_slips()) {
        if (slip.zoom == view.zoom) {
            cause = slip.cause_and_cure;
        }
    }
    return {"wrong-fov", text("the scene is drawn at ", 100 * view.zoom,
                              "% of its size, which implies a field of view of ", fov_degrees(view),
                              " degrees instead of 45. ", cause)};
}

Finding shift_finding(const Fit& fit) {
    if (fit.shift_pixels < 0.5) {
        return {"half-pixel",
                text("the picture is shifted by 1/", 2 * fit.grid_side,
                     " of a pixel, because the samples sit at the corners of their cells. Put "
                     "sample i of N at (i + 0.5) / N.")};
    }
    return {"half-pixel",
            "the samples are centred on the pixel's border, which shifts the picture. Test "
            "around (x + 0.5, y + 0.5), and make the inside test take floats: int parameters "
            "drop the fraction."};
}

Finding black_edge_finding(Resolve resolve) {
    return {"black-edge",
            text("a dark seam runs where one triangle's edge crosses the other. ",
                 resolve == Resolve::OneColour
                     ? "Each pixel keeps one colour, so the second triangle's share replaces the "
                       "first's. "
                     : "Each pixel keeps one depth, so the front triangle's darkened rim shuts "
                       "out the one behind. ",
                 "Keep a depth and a colour for each sample, and average them at the end.")};
}

std::vector<Finding> mistakes(const Fit& fit, const Assignment& assignment) {
    std::vector<Finding> found;
    if (fit.view.orientation != Orientation::Upright) {
        found.push_back(orientation_finding(fit.view.orientation, assignment));
    }
    if (std::abs(fov_degrees(fit.view) - course::fov_degrees) > fov_tolerance_degrees) {
        found.push_back(fov_finding(fit.view, assignment));
    }
    if (fit.depth_reversed) {
        found.push_back({"depth-reversed",
                         "the far triangle hides the near one. Either the projection gives nearer "
                         "points the larger z while the depth test keeps the smaller, or the depth "
                         "buffer is never written: make the two agree, and store each depth."});
    }
    if (fit.channels_swapped) {
        found.push_back({"channels-swapped",
                         "red and blue are exchanged. The frame buffer is RGB and OpenCV saves "
                         "BGR: call cv::cvtColor with cv::COLOR_RGB2BGR exactly once."});
    }
    // From a moved eye, the remark on the eye carries this one.
    if (fit.shift_pixels > 0 && !eye_moved(fit)) {
        found.push_back(shift_finding(fit));
    }
    if (fit.resolve != Resolve::PerSample) {
        found.push_back(black_edge_finding(fit.resolve));
    }
    return found;
}

// What the fit shows that has no tag of its own.
std::string remarks(const Fit& fit) {
    std::string all;
    if (eye_moved(fit)) {
        all += text(" The scene is drawn from an eye at (0, 0, ", eye_distance(fit.view),
                    ") instead of (0, 0, 5)",
                    fit.shift_pixels > 0 ? ", and sampled off the pixels' centres" : "",
                    ": put the eye back and check again.");
    }
    // A shifted grid reaches past a box that is right.
    if (fit.cut_pixels > 0 && fit.shift_pixels == 0 && fit.view.zoom == 1) {
        all += text(" The rim of a bounding box lacks ", fit.cut_pixels,
                    fit.cut_pixels == 1 ? " pixel" : " pixels",
                    ": round the box outwards, and include its last row and column.");
    }
    return all;
}

Finding right_finding(const Fit& fit, const Assignment& assignment) {
    if (assignment.wireframe) {
        return {"right", "every line is where it should be."};
    }
    const std::string pattern =
        fit.rotated_grid ? "rotated 4-sample" : text(fit.grid_side, "x", fit.grid_side);
    return {"right", text("the picture matches the scene, with ", pattern, " anti-aliasing.")};
}

Finding no_aa_finding(const Fit& fit, bool otherwise_right) {
    return {
        "no-aa",
        text(otherwise_right ? "the picture is right. Its" : "the",
             " edges are jagged, because each pixel has one sample. That is all the assignment "
             "requires; for the bonus, take 2x2 samples, each with its own depth and colour.",
             fit.shift_pixels > 0 ? " If you already do, int parameters put them all on one point."
                                  : "")};
}

std::string extent(const cv::Mat& mask) {
    std::vector<cv::Point> pixels;
    cv::findNonZero(mask, pixels);
    const auto [left, right] = std::minmax_element(
        pixels.begin(), pixels.end(), [](cv::Point a, cv::Point b) { return a.x < b.x; });
    return text("columns ", left->x, " to ", right->x, " and rows ", pixels.front().y, " to ",
                pixels.back().y, " from the top");
}

std::string differences(const cv::Mat& picture, const cv::Mat& right_picture) {
    const cv::Mat differing = difference(picture, right_picture);
    const int count = cv::countNonZero(differing);
    if (count == 0) {
        return "no pixel differs by more than rounding.";
    }
    const std::string summary =
        text(count, count == 1 ? " pixel differs" : " pixels differ", " from the right picture, ");
    // Right pictures differ from each other along the edges, so the rest say more.
    cv::Mat inner = differing.clone();
    inner.setTo(0, edge_mask(right_picture));
    const int inner_count = cv::countNonZero(inner);
    if (inner_count == 0) {
        return text(summary, "all along its edges, in ", extent(differing), ".");
    }
    return text(summary, inner_count, " of them away from its edges, in ", extent(inner), ".");
}

std::string hint(const cv::Mat& picture, const Assignment& assignment) {
    if (cv::countNonZero(largest_channel(picture)) == 0) {
        return " It is all black: check the matrices, the inside test for both windings, and the "
               "depth buffer's first value.";
    }
    if (!assignment.wireframe && is_grey(picture)) {
        return " It has no colour: for assignment 1, add --scene triangle --wireframe, and -r "
               "DEGREES if the model is turned.";
    }
    return " No known mistake fits. If -r, --scene and --wireframe say what you drew, the mistake "
           "is a rarer one: --report FILE shows where the pictures differ.";
}

Diagnosis unexplained(const cv::Mat& picture, const TurnedScene& scene,
                      const Assignment& assignment, const std::string& advice) {
    const cv::Mat right = assignment.wireframe ? draw_wireframe(scene) : draw_filled(scene);
    return {{{"unexplained", differences(picture, right) + advice}}, false};
}

}  // namespace

Diagnosis diagnose(const cv::Mat& picture, const Assignment& assignment) {
    require_course_frame(picture);
    const TurnedScene scene(assignment);
    const std::optional<Fit> fit =
        assignment.wireframe ? fit_wireframe(picture, scene) : fit_filled(picture, scene);
    if (!fit) {
        return unexplained(picture, scene, assignment, hint(picture, assignment));
    }

    Diagnosis diagnosis{mistakes(*fit, assignment)};
    diagnosis.right = diagnosis.findings.empty();
    if (diagnosis.right && (eye_moved(*fit) || fit->cut_pixels > most_cut_pixels)) {
        return unexplained(picture, scene, assignment, remarks(*fit));
    }
    if (!assignment.wireframe && fit->grid_side == 1) {
        diagnosis.findings.push_back(no_aa_finding(*fit, diagnosis.right));
    } else if (diagnosis.right) {
        diagnosis.findings.push_back(right_finding(*fit, assignment));
    }
    diagnosis.findings.front().explanation += remarks(*fit);
    return diagnosis;
}

}  // namespace rst::learn
