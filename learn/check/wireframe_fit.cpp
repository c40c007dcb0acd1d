// Fits a wireframe: every lit pixel must lie on an edge, and every edge must be lit all along.
#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

#include "learn/check/fit.hpp"
#include "learn/check/frame.hpp"

namespace rst::learn {
namespace {

// Truncating the end points moves a line by up to 0.71 pixels, and stepping along it by 0.5 more.
constexpr double line_tolerance_pixels = 1.5;

// A zoom nearer to 1 moves the lines by little more than the tolerance, as many other slips do.
constexpr double least_zoom_error = 0.015;

struct Segment {
    Eigen::Vector2d from;
    Eigen::Vector2d to;
};

std::vector<Segment> segments(const TurnedScene& scene, const Placement& view, double rows_down) {
    const Eigen::Vector2d shift(0, -rows_down);
    std::vector<Segment> all;
    for (std::size_t triangle = 0; triangle < scene.size(); ++triangle) {
        const Outline outline = scene.outline(triangle, view);
        for (std::size_t i = 0; i < outline.size(); ++i) {
            all.push_back({outline[i] + shift, outline[(i + 1) % outline.size()] + shift});
        }
    }
    return all;
}

bool passes_near(const Segment& segment, const Eigen::Vector2d& point) {
    const Eigen::Vector2d along = segment.to - segment.from;
    const double length_squared = std::max(along.squaredNorm(), 1e-12);
    const double t = std::clamp(along.dot(point - segment.from) / length_squared, 0.0, 1.0);
    return (segment.from + t * along - point).norm() <= line_tolerance_pixels;
}

// The pixels under a segment, leaving out those within `border` of the frame's sides.
std::vector<cv::Point> pixels_under(const Segment& segment, int border) {
    const Eigen::Vector2d along = segment.to - segment.from;
    const int steps = static_cast<int>(along.cwiseAbs().maxCoeff()) + 1;
    std::vector<cv::Point> pixels;
    for (int step = 0; step <= steps; ++step) {
        const Eigen::Vector2d point = segment.from + along * step / steps;
        if (point.cwiseAbs().maxCoeff() < half_frame - border) {
            pixels.emplace_back(cvFloor(half_frame + point.x()), cvFloor(half_frame - point.y()));
        }
    }
    return pixels;
}

class LitPixels {
public:
    explicit LitPixels(const cv::Mat& brightness) {
        std::vector<cv::Point> positions;
        cv::findNonZero(brightness, positions);
        // Shuffled, so that a wrong view fails on one of the first few.
        std::shuffle(positions.begin(), positions.end(), std::minstd_rand());
        for (const cv::Point& position : positions) {
            centres_.push_back(pixel_centre(position.x, position.y));
        }
        cv::dilate(brightness, nearby_, cv::Mat(), cv::Point(-1, -1), reach);
    }

    bool trace(const std::vector<Segment>& lines) const {
        const auto on_a_line = [&](const Eigen::Vector2d& centre) {
            return std::any_of(lines.begin(), lines.end(),
                               [&](const Segment& line) { return passes_near(line, centre); });
        };
        return std::all_of(centres_.begin(), centres_.end(), on_a_line) &&
               std::all_of(lines.begin(), lines.end(),
                           [&](const Segment& line) { return lit_all_along(line); });
    }

    bool empty() const { return centres_.empty(); }

private:
    static constexpr int reach = 2;  // The tolerance, rounded up.

    // A smoothed line shares its brightness between two pixels, so a third of the most counts as
    // lit.
    bool lit_all_along(const Segment& line) const {
        const std::vector<cv::Point> pixels = pixels_under(line, reach);
        return std::all_of(pixels.begin(), pixels.end(),
                           [&](const cv::Point& at) { return nearby_.at<uchar>(at) >= 255 / 3; });
    }

    std::vector<Eigen::Vector2d> centres_;
    cv::Mat nearby_;  // The brightest pixel within reach.
};

std::optional<Placement> fit_view(const LitPixels& lit, const TurnedScene& scene,
                                  const ZoomGuess& guess, Orientation orientation) {
    const auto view_at = [&](ZoomRange zooms) {
        return Placement{orientation, guess.cause, middle(zooms)};
    };
    const std::optional<ZoomRange> zooms = fitting_zooms(guess, 1.002, [&](ZoomRange step) {
        // The starter code of assignment 1 writes every pixel one row too low.
        return lit.trace(segments(scene, view_at(step), 0)) ||
               lit.trace(segments(scene, view_at(step), 1));
    });
    if (!zooms || (!guess.zoom && std::abs(middle(*zooms) - 1) < least_zoom_error)) {
        return std::nullopt;
    }
    return view_at(*zooms);
}

}  // namespace

std::optional<Fit> fit_wireframe(const cv::Mat& picture, const TurnedScene& scene) {
    // Lines may be any colour.
    cv::Mat brightness;
    cv::normalize(largest_channel(picture), brightness, 255, 0, cv::NORM_INF);
    const LitPixels lit(brightness);
    for (const ZoomGuess& guess : zoom_guesses()) {
        for (const Orientation orientation : orientations) {
            if (const std::optional<Placement> view = fit_view(lit, scene, guess, orientation)) {
                return Fit{*view};
            }
        }
        if (lit.empty()) {
            break;  // Any camera that looks past the scene would fit.
        }
    }
    return std::nullopt;
}

cv::Mat draw_wireframe(const TurnedScene& scene) {
    cv::Mat picture = cv::Mat::zeros(course::frame_size, course::frame_size, CV_8UC3);
    for (const Segment& segment : segments(scene, Placement(), 0)) {
        for (const cv::Point& pixel : pixels_under(segment, 1)) {
            picture.at<cv::Vec3b>(pixel) = cv::Vec3b::all(255);
        }
    }
    return picture;
}

}  // namespace rst::learn
