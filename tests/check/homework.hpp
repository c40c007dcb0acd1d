// A float rasterizer in the manner of a student's, with a switch for each mistake.
// It shares no code with the diagnosis.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <opencv2/core.hpp>
#include <vector>

namespace homework {

constexpr int size = 700;
constexpr float pi = 3.14159265F;

enum class Buffers { PerSample, OneDepth, OneDepthIfCentreInside, OneColour };

inline std::vector<cv::Point2f> grid(int n, float within_cell = 0.5F, float shift = 0) {
    const auto at = [&](int i) {
        return (static_cast<float>(i) + within_cell) / static_cast<float>(n) + shift;
    };
    std::vector<cv::Point2f> samples(static_cast<std::size_t>(n) * n);
    for (int i = 0; i < n * n; ++i) {
        samples[i] = {at(i % n), at(i / n)};
    }
    return samples;
}

inline float tangent_of_half(float fov_degrees) {
    return std::tan(fov_degrees / 2 * pi / 180);
}

struct Program {
    int triangles = 2;
    float angle_degrees = 0;
    cv::Vec3f axis{0, 0, 1};
    cv::Vec3f eye{0, 0, 5};
    float tangent = tangent_of_half(45);
    float x_scale = 1;
    float y_scale = 1;
    std::vector<cv::Point2f> samples = grid(2);  // From the pixel's bottom left corner.
    Buffers buffers = Buffers::PerSample;
    bool depth_reversed = false;
    bool saves_rgb = false;
    bool int_inside_test = false;
    bool edges_inside = false;
    bool box_cut_short = false;
    bool truncates_mean = false;
    bool snaps_vertices = false;
};

using Triangle = std::array<cv::Point3f, 3>;  // On the screen, with -1 / distance for depth.

inline cv::Point3f to_screen(const Program& program, const cv::Vec3f& point) {
    const cv::Vec3f axis = cv::normalize(program.axis);
    const float cosine = std::cos(program.angle_degrees * pi / 180);
    const float sine = std::sin(program.angle_degrees * pi / 180);
    const cv::Vec3f seen = point * cosine + axis.cross(point) * sine +
                           axis * axis.dot(point) * (1 - cosine) - program.eye;
    const auto viewport = [&](float coordinate) {
        const float pixels = 0.5F * size * (coordinate / (-seen[2] * program.tangent) + 1);
        return program.snaps_vertices ? std::round(pixels * 256) / 256 : pixels;
    };
    return {viewport(seen[0] * program.x_scale), viewport(seen[1] * program.y_scale),
            (program.depth_reversed ? -1.0F : 1.0F) / seen[2]};
}

inline std::vector<Triangle> screen_triangles(const Program& program) {
    const auto at = [&](float x, float y, float z) { return to_screen(program, {x, y, z}); };
    std::vector<Triangle> all{{at(2, 0, -2), at(0, 2, -2), at(-2, 0, -2)},
                              {at(3.5F, -1, -5), at(2.5F, 1.5F, -5), at(-1, 0.5F, -5)}};
    all.resize(program.triangles);
    return all;
}

inline std::array<float, 3> crosses(const Triangle& t, float x, float y) {
    const auto cross = [&](const cv::Point3f& a, const cv::Point3f& b) {
        return (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
    };
    return {cross(t[1], t[2]), cross(t[2], t[0]), cross(t[0], t[1])};
}

inline bool inside(const Program& program, const Triangle& t, cv::Point2f at) {
    const auto [a, b, c] = program.int_inside_test ? crosses(t, std::trunc(at.x), std::trunc(at.y))
                                                   : crosses(t, at.x, at.y);
    if (program.edges_inside) {
        return (a >= 0 && b >= 0 && c >= 0) || (a <= 0 && b <= 0 && c <= 0);
    }
    return (a > 0 && b > 0 && c > 0) || (a < 0 && b < 0 && c < 0);
}

inline float depth(const Triangle& t, cv::Point2f at) {
    const auto [a, b, c] = crosses(t, at.x, at.y);
    return (a * t[0].z + b * t[1].z + c * t[2].z) / (a + b + c);
}

inline cv::Rect box(const Program& program, const Triangle& t) {
    const auto [left, right] = std::minmax({t[0].x, t[1].x, t[2].x});
    const auto [bottom, top] = std::minmax({t[0].y, t[1].y, t[2].y});
    const int last = program.box_cut_short ? 0 : 1;
    return {cv::Point(cvFloor(left), cvFloor(bottom)),
            cv::Point(cvFloor(right) + last, cvFloor(top) + last)};
}

// One pixel's share of the buffers.
class Pixel {
public:
    explicit Pixel(const Program& program) : program_(program) {}

    void clear(int x, int y) {
        corner_ = cv::Point2f(static_cast<float>(x), static_cast<float>(y));
        depths_.assign(program_.samples.size(), std::numeric_limits<float>::infinity());
        owners_.assign(program_.samples.size(), -1);
    }

    void draw(const Triangle& t, int index) {
        if (program_.buffers == Buffers::PerSample || program_.buffers == Buffers::OneColour) {
            draw_with_sample_depths(t, index);
        } else {
            draw_with_one_depth(t, index);
        }
    }

    cv::Vec3b saved_colour() const {
        const auto near_count = static_cast<float>(std::count(owners_.begin(), owners_.end(), 0));
        const auto far_count = static_cast<float>(std::count(owners_.begin(), owners_.end(), 1));
        const cv::Vec3f sum =
            cv::Vec3f(217, 238, 185) * near_count + cv::Vec3f(185, 217, 238) * far_count;
        cv::Vec3b colour;
        for (int i = 0; i < 3; ++i) {
            const float mean = sum[i] / static_cast<float>(owners_.size());
            colour[program_.saves_rgb ? i : 2 - i] =
                cv::saturate_cast<uchar>(program_.truncates_mean ? std::floor(mean) : mean);
        }
        return colour;
    }

private:
    void draw_with_sample_depths(const Triangle& t, int index) {
        int won = 0;
        for (std::size_t i = 0; i < owners_.size(); ++i) {
            const cv::Point2f at = corner_ + program_.samples[i];
            if (inside(program_, t, at) && depth(t, at) < depths_[i]) {
                depths_[i] = depth(t, at);
                owners_[i] = index;
                ++won;
            }
        }
        if (program_.buffers == Buffers::OneColour && won > 0) {
            overwrite(index, won);
        }
    }

    void draw_with_one_depth(const Triangle& t, int index) {
        const cv::Point2f centre = corner_ + cv::Point2f(0.5F, 0.5F);
        int covered = 0;
        for (const cv::Point2f& sample : program_.samples) {
            covered += inside(program_, t, corner_ + sample) ? 1 : 0;
        }
        const bool counts =
            program_.buffers == Buffers::OneDepth ? covered > 0 : inside(program_, t, centre);
        if (counts && depth(t, centre) < depths_[0]) {
            depths_[0] = depth(t, centre);
            overwrite(index, covered);
        }
    }

    // Leaves the pixel with the triangle's colour times count / samples.
    void overwrite(int index, int count) {
        std::fill(std::fill_n(owners_.begin(), count, index), owners_.end(), -1);
    }

    const Program& program_;
    cv::Point2f corner_;
    std::vector<float> depths_;
    std::vector<int> owners_;
};

inline cv::Mat filled(const Program& program) {
    const std::vector<Triangle> triangles = screen_triangles(program);
    const std::array<cv::Rect, 2> boxes{box(program, triangles.front()),
                                        box(program, triangles.back())};
    cv::Mat picture = cv::Mat::zeros(size, size, CV_8UC3);
    Pixel pixel(program);
    for (int y = 0; y < size; ++y) {
        for (int x = 0; x < size; ++x) {
            if (!boxes[0].contains(cv::Point(x, y)) && !boxes[1].contains(cv::Point(x, y))) {
                continue;
            }
            pixel.clear(x, y);
            for (int i = 0; i < program.triangles; ++i) {
                if (boxes[i].contains(cv::Point(x, y))) {
                    pixel.draw(triangles[i], i);
                }
            }
            picture.at<cv::Vec3b>(size - 1 - y, x) = pixel.saved_colour();
        }
    }
    return picture;
}

// Steps between truncated end points. Pixel (x, y) goes to row `row_of_y_zero - y`.
inline cv::Mat wireframe(const Program& program, int row_of_y_zero = size) {
    cv::Mat picture = cv::Mat::zeros(size, size, CV_8UC3);
    const auto truncated = [&](const cv::Point3f& point) {
        return cv::Point2d(static_cast<int>(point.x), row_of_y_zero - static_cast<int>(point.y));
    };
    for (const Triangle& t : screen_triangles(program)) {
        for (int i = 0; i < 3; ++i) {
            const cv::Point2d from = truncated(t[i]);
            const cv::Point2d along = truncated(t[(i + 1) % 3]) - from;
            const int steps = cvRound(std::max({std::abs(along.x), std::abs(along.y), 1.0}));
            for (int step = 0; step <= steps; ++step) {
                const cv::Point at = from + along * step / steps;
                if (cv::Rect(0, 0, size, size).contains(at)) {
                    picture.at<cv::Vec3b>(at) = cv::Vec3b::all(255);
                }
            }
        }
    }
    return picture;
}

}  // namespace homework
