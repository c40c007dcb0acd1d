// Tests each function of a student's homework, for assignments 1 to 3. See docs/marking.md.
//
//   g++ -std=c++17 -I YOUR_FOLDER -I /usr/include/eigen3 selftest.cpp -o selftest
//       $(pkg-config --cflags --libs opencv4)
//
// It stands alone, and keeps to GCC 7 and OpenCV 3.2, which the course's virtual machine has.
// This file is joined from the parts in learn/selftest/ by scripts/join-selftest.

// The headers of the system and the libraries, which must come before the student's macros.

#ifdef _MSC_VER
#if _MSVC_LANG < 201703L
#error "This needs C++17: add /std:c++17 to the project's options."
#endif
// A new project has /sdl, which makes errors of the warnings about getenv and freopen.
#ifndef _CRT_SECURE_NO_WARNINGS
#define _CRT_SECURE_NO_WARNINGS
#endif
#pragma warning(disable : 4996)
#pragma execution_character_set("utf-8")
#endif
#ifdef _WIN32
#ifndef _USE_MATH_DEFINES
#define _USE_MATH_DEFINES
#endif
#ifndef NOMINMAX
#define NOMINMAX
#endif
#define NOGDI
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#undef near
#undef far
#else
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <functional>
#include <iostream>
#include <iterator>
#include <memory>
#include <opencv2/opencv.hpp>
#include <sstream>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

// Vectors and matrices. They are not Eigen's, whose templates would double the time to compile.

namespace selftest {

constexpr double pi = 3.14159265358979323846;

struct Vec {
    double x = 0, y = 0, z = 0;
};

Vec operator+(Vec a, Vec b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
Vec operator-(Vec a, Vec b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
Vec operator*(double k, Vec a) {
    return {k * a.x, k * a.y, k * a.z};
}
double dot(Vec a, Vec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
Vec cross(Vec a, Vec b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
double length(Vec a) {
    return std::sqrt(dot(a, a));
}
Vec unit(Vec a) {
    return 1 / length(a) * a;
}
Vec grey(double level) {
    return {level, level, level};
}

// Both are false for NaN.
bool agree(double a, double b, double tolerance) {
    return std::abs(a - b) <= tolerance;
}
bool agree(Vec a, Vec b, double tolerance) {
    return agree(a.x, b.x, tolerance) && agree(a.y, b.y, tolerance) && agree(a.z, b.z, tolerance);
}

using Matrix = std::array<std::array<double, 4>, 4>;
constexpr Matrix identity{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};

// Allows for a π of 3.14.
constexpr double matrix_tolerance = 0.003;

// The first entry that differs, as 4 * row + column, or -1.
int first_difference(const Matrix& a, const Matrix& b) {
    for (int i = 0; i < 16; ++i) {
        if (!agree(a[i / 4][i % 4], b[i / 4][i % 4], matrix_tolerance)) {
            return i;
        }
    }
    return -1;
}
bool agree(const Matrix& a, const Matrix& b) {
    return first_difference(a, b) < 0;
}

Matrix transposed(const Matrix& m) {
    Matrix result{};
    for (int i = 0; i < 16; ++i) {
        result[i / 4][i % 4] = m[i % 4][i / 4];
    }
    return result;
}

// Times the matrix, and divided by w.
Vec project(const Matrix& m, Vec p) {
    const auto row = [&](int i) { return dot({m[i][0], m[i][1], m[i][2]}, p) + m[i][3]; };
    return 1 / row(3) * Vec{row(0), row(1), row(2)};
}

using Corners = std::array<Vec, 3>;

// The distance to the line from one point to another: positive on its left.
double side(Vec from, Vec to, double x, double y) {
    const Vec edge = to - from;
    return (edge.x * (y - from.y) - edge.y * (x - from.x)) / std::hypot(edge.x, edge.y);
}

// The distance to the nearest edge's line: positive inside an anticlockwise triangle.
double inset(const Corners& c, double x, double y) {
    return std::min({side(c[0], c[1], x, y), side(c[1], c[2], x, y), side(c[2], c[0], x, y)});
}

Vec blend(const Corners& corners, Vec weights) {
    return weights.x * corners[0] + weights.y * corners[1] + weights.z * corners[2];
}

}  // namespace selftest

// Sentences in two languages, and the log in which the tests leave what they find.

namespace selftest {

struct Text {
    std::string english, chinese;
};

Text verbatim(const std::string& text) {
    return {text, text};
}
Text show(double value) {
    std::ostringstream out;
    out.precision(4);
    out << (std::abs(value) < 1e-6 ? 0 : value);
    return verbatim(out.str());
}

// Puts the values in place of {0}, {1} and so on.
Text fill(Text pattern, const std::vector<Text>& values) {
    for (size_t i = 0; i < values.size(); ++i) {
        const std::string mark = "{" + std::to_string(i) + "}";
        for (const auto language : {&Text::english, &Text::chinese}) {
            const size_t at = (pattern.*language).find(mark);
            if (at != std::string::npos) {
                (pattern.*language).replace(at, mark.size(), values[i].*language);
            }
        }
    }
    return pattern;
}

Text show(double x, double y) {
    return fill(verbatim("({0}, {1})"), {show(x), show(y)});
}
Text show(Vec v) {
    return fill(verbatim("({0}, {1}, {2})"), {show(v.x), show(v.y), show(v.z)});
}
Text show(const Corners& c) {
    return fill({"the triangle {0} {1} {2}", "三角形 {0} {1} {2}"},
                {show(c[0].x, c[0].y), show(c[1].x, c[1].y), show(c[2].x, c[2].y)});
}

// Two sentences, of which either may be empty.
Text operator+(const Text& a, const Text& b) {
    return {a.english + (a.english.empty() || b.english.empty() ? "" : " ") + b.english,
            a.chinese + b.chinese};
}

Text unseen_in_homework() {
    return {"This fault cannot show in the homework's own picture.",
            "这个错误在作业本身的图里看不出来。"};
}

Text depends_on(const char* function) {
    return fill({"It depends on {0}: put that right first.", "它要用到 {0}，请先把那个函数改对。"},
                {verbatim(function)});
}

Text finding(const Text& input, const Text& got, const Text& expected, const Text& cause) {
    return fill({"For {0}: {1}, but it should be {2}.",
                 "测试用例：{0}。结果：{1}，正确的应是 {2}。"},
                {input, got, expected}) +
           cause;
}

enum class Kind : char {
    Trying = 't',
    Wrong = 'w',
    Remark = 'r',
    Untested = 'u',
    Done = 'd',
    Found = 'f'  // Of a bonus: that it was attempted.
};

// What the tests have found. It is a file, as each test is a process that may die at any point.
struct Log {
    std::string path;
    bool chinese = false;
    std::string function;  // The one being tested.

    std::string pick(const Text& text) const { return chinese ? text.chinese : text.english; }

    void add(Kind kind, const Text& text = {}) const {
        std::string line = pick(text);
        for (char& c : line) {
            c = std::iscntrl(static_cast<unsigned char>(c)) ? ' ' : c;
        }
        std::ofstream(path, std::ios::app)
            << static_cast<char>(kind) << function << ' ' << line << '\n';
    }

    // Returns false, so that a check can end with it.
    // A cause is given only if it reproduces what was seen.
    bool wrong(const Text& input, const Text& got, const Text& expected,
               const Text& cause = {}) const {
        add(Kind::Wrong, finding(input, got, expected, cause));
        return false;
    }

    Log about(const std::string& other) const { return {path, chinese, other}; }

    std::vector<std::string> notes(Kind kind) const {
        const std::string start = static_cast<char>(kind) + function + ' ';
        std::vector<std::string> found;
        std::ifstream file(path);
        for (std::string line; std::getline(file, line);) {
            if (line.compare(0, start.size(), start) == 0) {
                found.push_back(line.substr(start.size()));
            }
        }
        return found;
    }

    bool is_found() const { return !notes(Kind::Found).empty(); }
    bool is_wrong() const { return !notes(Kind::Wrong).empty(); }
    bool is_right() const { return !is_wrong() && notes(Kind::Untested).empty(); }
};

}  // namespace selftest

// The student's functions, as the tests see them.

namespace selftest {

constexpr int frame_size = 700;
constexpr Vec front_colour{200, 120, 40}, back_colour{40, 120, 200};

struct Face {
    Corners corners;
    bool is_back = false;  // Which of the two colours it has.
    Corners normals{{{0, 0, 1}, {0, 0, 1}, {0, 0, 1}}};
    Corners uvs{{{0.25, 0.25, 0}, {0.25, 0.25, 0}, {0.25, 0.25, 0}}};
};

struct Fragment {
    Vec position, normal, colour, uv;
    bool lacks_texture = false;  // Though the rasterizer was given one.
};

using Shader = std::function<Vec(const Fragment&)>;
using ShaderWithTexture = std::function<Shader(const std::string& texture_file)>;
using Frame = std::vector<float>;  // RGB, top row first.

struct Drawing {
    std::vector<std::vector<Face>> frames;  // One rasterizer draws each, with a clear() between.
    Matrix projection;
    Shader shader;
    std::string texture_file;
};

// A function is empty if it is missing, or has parameters that we do not know.
struct Homework {
    int assignment = 1;
    std::string main_code, other_code;  // As read_code gives them.
    std::string setup;  // The call of main() that the tests make too, to turn on anti-aliasing.
    std::function<Matrix(float)> model;
    std::function<Matrix(Vec, float)> rotation;
    std::function<Matrix(float, float, float, float)> projection;
    std::function<bool(float, float, const Corners&)> inside;
    std::function<Frame(const Drawing&)> draw;
    ShaderWithTexture phong, texture, bump, displacement;
    ShaderWithTexture bilinear;  // Texture::getColorBilinear at the fragment's uv.
};

// A matrix that is read before it is set then holds NaN, and not whatever was there.
void spoil_stack() {
    std::array<volatile float, 4096> stack;
    for (volatile float& value : stack) {
        value = NAN;
    }
}

Text unset_entry() {
    return {"An entry is not a number: is the matrix read before it is set, or a divisor zero?",
            "矩阵里出现了 NaN。请检查矩阵是否未初始化就被使用，或者是否除以了零。"};
}

}  // namespace selftest

// Tests insideTriangle.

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

// The textures that the tests give to shaders.

namespace selftest {

// Neither texture is square. The colours are in blocks, and the heights on slopes, so that nearest
// and bilinear lookups agree. The heights rise in the left half, and fall in the right.
constexpr int texture_width = 96, texture_height = 64;
constexpr Vec rising_uv{29.4 / texture_width, 38.6 / texture_height, 0};
constexpr Vec falling_uv{70.4 / texture_width, 38.6 / texture_height, 0};
constexpr double slope_height = 90, slope_u = 9, slope_v = 6;

double slope_sign(Vec uv) {
    return uv.x < 0.5 ? 1 : -1;
}

Vec block_colour(Vec uv) {
    const double column = std::floor(4 * uv.x), row = std::floor(4 * uv.y);
    return {40 + 60 * column, 230 - 50 * row, 30 + 20 * column + 40 * row};
}

Vec slope_colour(Vec uv) {
    const Vec from = slope_sign(uv) > 0 ? rising_uv : falling_uv;
    const double columns = std::floor(uv.x * texture_width) - std::floor(from.x * texture_width);
    const double rows = std::floor(uv.y * texture_height) - std::floor(from.y * texture_height);
    const double rise = slope_sign(uv) * (slope_u * columns + slope_v * rows);
    const double height = std::clamp(slope_height + rise, 0.0, 381.0);
    return height / 3 * Vec{1, 2, 2};  // The length of (1, 2, 2) is 3.
}

// Returns the name of the file.
std::string write_texture(Vec (*colour_at)(Vec), const Log& log) {
    cv::Mat image(texture_height, texture_width, CV_8UC3);
    for (int row = 0; row < texture_height; ++row) {
        for (int column = 0; column < texture_width; ++column) {
            const Vec rgb =
                colour_at({(column + 0.5) / texture_width, 1 - (row + 0.5) / texture_height, 0});
            image.at<cv::Vec3b>(row, column) = cv::Vec3d(rgb.z, rgb.y, rgb.x);
        }
    }
    cv::imwrite(log.path + ".png", image);
    return log.path + ".png";
}

}  // namespace selftest

// Draws the test scene with the student's draw(), which calls rasterize_triangle and may also
// resolve the samples.

namespace selftest {

// OpenGL's matrix for the course's camera.
constexpr Matrix usual_projection{
    {{2.41421, 0, 0, 0}, {0, 2.41421, 0, 0}, {0, 0, -1.00401, -0.2004}, {0, 0, -1, 0}}};

// The picture may be a row low, and sampled at the corners of its pixels.
constexpr double edge_margin = 2.25;

// Our triangles are given as x and y in pixels, and the distance from the eye.
Corners moved(Corners corners, double x, double y) {
    for (Vec& corner : corners) {
        corner = corner + Vec{x, y, 0};
    }
    return corners;
}

Vec eye_position(const Matrix& projection, Vec pixel) {
    const Vec scale = project(projection, {1, 1, -pixel.z});
    return {(2 * pixel.x / frame_size - 1) / scale.x, (2 * pixel.y / frame_size - 1) / scale.y,
            -pixel.z};
}

struct Picture {
    Frame frame;
    bool flip_x = false, flip_y = false;

    bool has_size() const { return frame.size() == size_t{3} * frame_size * frame_size; }
    Vec at(double x, double y) const {
        const int column = static_cast<int>(x), up = static_cast<int>(y);
        const size_t i = (flip_y ? up : frame_size - 1 - up) * frame_size +
                         (flip_x ? frame_size - 1 - column : column);
        return {frame[3 * i], frame[3 * i + 1], frame[3 * i + 2]};
    }
    Vec at(Vec pixel) const { return at(pixel.x, pixel.y); }
    Vec background() const { return at(350, 350); }
    bool is_lit(double x, double y) const { return !agree(at(x, y), background(), 0.01); }
    double coverage(double x, double y) const {
        const Vec full = front_colour - background();
        return dot(at(x, y) - background(), full) / dot(full, full);
    }
    double share(Vec pixel) const { return std::clamp(coverage(pixel.x, pixel.y), 0.0, 1.0); }
    bool is_partial(Vec pixel, double full) const {
        return coverage(pixel.x, pixel.y) > 0.05 * full && coverage(pixel.x, pixel.y) < 0.95 * full;
    }
    bool is_blank() const { return std::equal(frame.begin() + 3, frame.end(), frame.begin()); }
};

// Assignment 3's draw() overwrites the vertices' colours, so there the uvs stand for them.
Vec flat_shader(const Fragment& fragment) {
    return agree(fragment.uv.x, 0.75, 0.1) ? back_colour : front_colour;
}

// What the student's own code multiplies a shader's colour by; see find_unit_colours.
double shader_gain(const Log& log) {
    return log.about("unit_colours").is_found() ? 255 : 1;
}

// Draws with one student's rasterizer and one projection.
struct Canvas {
    const Homework& homework;
    Matrix projection;
    Log log;
    bool flip_x = false, flip_y = false;

    // Returns the last of the frames.
    Picture draw_frames(std::vector<std::vector<Face>> frames,
                        const Shader& shader = flat_shader) const {
        for (std::vector<Face>& faces : frames) {
            for (Face& face : faces) {
                for (int i = 0; i < 3; ++i) {
                    face.corners[i] = eye_position(projection, face.corners[i]);
                    face.uvs[i] = face.is_back ? grey(0.75) : face.uvs[i];
                }
            }
        }
        const std::string texture =
            homework.assignment == 3 ? write_texture(block_colour, log) : "";
        const double scale = 1 / shader_gain(log);
        const auto scaled = [&](const Fragment& fragment) { return scale * shader(fragment); };
        return {homework.draw({frames, projection, scaled, texture}), flip_x, flip_y};
    }
    Picture draw(const std::vector<Face>& faces, const Shader& shader = flat_shader) const {
        return draw_frames(std::vector<std::vector<Face>>(1, faces), shader);
    }
};

// All the cases side by side, nearly all in the lower left quarter of the frame.
struct Scene {
    std::vector<Face> faces;
    std::vector<Corners> lone, stairs, counter_stairs;
    Corners front_first, front_last, slanted, tiles;

    Scene() {
        // Each vertex has a turn at each side of the bounding box, with x above y and below it.
        Corners shape{{{0.3, 20.6, 7}, {45.2, 0.4, 7}, {60.7, 55.1, 7}}};
        for (int i = 0; i < 3; ++i) {
            std::rotate(shape.begin(), shape.begin() + 1, shape.end());
            lone.push_back(add(moved(shape, 120 + 70 * i, 20)));
            lone.push_back(add(moved(shape, 20, 120 + 70 * i)));
        }

        const Corners front{{{20.2, 15.3, 7}, {60.4, 20.7, 7}, {38.1, 52.6, 7}}};
        const Corners back{{{0.3, 0.2, 10}, {80.6, 5.3, 10}, {35.4, 80.1, 10}}};
        front_first = add(moved(front, 110, 100));
        add(moved(back, 110, 100), true);
        add(moved(back, 210, 100), true);
        front_last = add(moved(front, 210, 100));

        slanted = add({{{110.3, 235.2, 4}, {215.6, 190.4, 14}, {210.2, 280.7, 14}}});
        add({{{110.3, 235.2, 7}, {215.6, 190.4, 7}, {210.2, 280.7, 7}}}, true);

        // Three by three tiles, which meet late in a pixel and early in one.
        const std::array<double, 4> lines{0.3, 20.9, 40.1, 60.4};
        for (int i = 0; i < 9; ++i) {
            const double left = 240 + lines[i % 3], right = 240 + lines[i % 3 + 1];
            const double low = 200 + lines[i / 3], high = 200 + lines[i / 3 + 1];
            add({{{left, low, 7}, {right, low, 7}, {right, high, 7}}});
            add({{{left, low, 7}, {right, high, 7}, {left, high, 7}}});
        }
        tiles = {{{240, 200, 7},
                  {240 + lines[1], 200 + lines[1], 7},
                  {240 + lines[2], 200 + lines[2], 7}}};

        // Upright and level edges that cross a pixel in sixteen steps.
        for (int i = 0; i < 16; ++i) {
            const int row = i / 8;
            const double step = (i + 0.3) / 16;
            stairs.push_back(add(moved({{{0, 0, 7}, {20, 0, 7}, {0, 20, 7}}},
                                       110 + 28 * (i % 8) + step, 290 + 26 * row + step)));
            // The same edges from their other side. These lie in the lower right quarter.
            counter_stairs.push_back(add(moved({{{0, 0, 7}, {-20, 0, 7}, {0, -20, 7}}},
                                               400 + 28 * (i % 8) + step, 40 + 26 * row + step)));
        }
    }

    Corners add(const Corners& corners, bool is_back = false) {
        faces.push_back({corners, is_back});
        return corners;
    }
};

Vec middle(const Corners& corners) {
    return blend(corners, grey(1.0 / 3));
}

// The pixels' centres whose inset lies between the two distances.
std::vector<Vec> pixels_between(const Corners& c, double least, double most) {
    const auto xs = std::minmax({c[0].x, c[1].x, c[2].x});
    const auto ys = std::minmax({c[0].y, c[1].y, c[2].y});
    std::vector<Vec> pixels;
    for (int y = static_cast<int>(ys.first) - 3; y < ys.second + 3; ++y) {
        for (int x = static_cast<int>(xs.first) - 3; x < xs.second + 3; ++x) {
            const double distance = inset(c, x + 0.5, y + 0.5);
            if (distance > least && distance < most) {
                pixels.push_back({x + 0.5, y + 0.5, 0});
            }
        }
    }
    return pixels;
}

Text pixel_is(const Picture& picture, Vec pixel) {
    return fill({"pixel {0} is {1}", "像素 {0} 是 {1}"},
                {show(std::floor(pixel.x), std::floor(pixel.y)), show(picture.at(pixel))});
}

// Which way up the frame is stored is set_pixel's affair.
void orient(Picture& picture, const Scene& scene) {
    for (int flips = 0; flips < 4; ++flips) {
        picture.flip_x = flips & 1;
        picture.flip_y = flips & 2;
        const Vec probe = middle(scene.front_last);
        if (picture.is_lit(probe.x, probe.y)) {
            return;
        }
    }
    picture.flip_x = picture.flip_y = false;
}

bool front_wins(const Picture& picture, const Corners& front) {
    const Vec colour = picture.at(middle(front));
    return colour.x > colour.z;
}

}  // namespace selftest

// Checks what rasterize_triangle gives to a shader.

namespace selftest {

// Draws each of the shader's inputs as a colour. The triangle is nearly level, so that it matters
// little whether the interpolation is corrected for perspective.
bool check_attributes(const Canvas& canvas) {
    const Log& log = canvas.log;
    const Face face{{{{100.3, 110.6, 7}, {220.2, 130.4, 7.1}, {150.7, 230.1, 7.2}}},
                    false,
                    {unit({-2, -1, 2}), unit({2, -1, 3}), unit({0, 2, 2})},
                    {{{0.1, 0.2, 0}, {0.9, 0.4, 0}, {0.3, 0.9, 0}}}};
    Corners positions;
    for (int i = 0; i < 3; ++i) {
        positions[i] = eye_position(canvas.projection, face.corners[i]);
    }
    struct Attribute {
        const char* name;
        Vec Fragment::*member;
        Corners values;
    };
    for (const Attribute& attribute : {Attribute{"tex_coords", &Fragment::uv, face.uvs},
                                       Attribute{"normal", &Fragment::normal, face.normals},
                                       Attribute{"view_pos", &Fragment::position, positions},
                                       Attribute{"color", &Fragment::colour, {}}}) {
        const Vec centre = middle(attribute.values);
        bool lacks_texture = false;
        const Picture picture = canvas.draw({face}, [&](const Fragment& fragment) {
            lacks_texture = fragment.lacks_texture;
            return grey(128) + 100 * (fragment.*attribute.member - centre);
        });
        if (lacks_texture) {
            return log.wrong(show(face.corners),
                             {"the shader's texture is null", "着色器收到的 texture 是空指针"},
                             {"the one from set_texture()", "set_texture() 设置的纹理"});
        }
        const Vec in_middle = centre + 0.01 * (picture.at(middle(face.corners)) - grey(128));
        for (const Vec weights : {Vec{0.6, 0.3, 0.1}, Vec{0.1, 0.6, 0.3}, Vec{0.3, 0.1, 0.6}}) {
            const Vec pixel = blend(face.corners, weights);
            const Vec got = centre + 0.01 * (picture.at(pixel) - grey(128));
            Vec expected = blend(attribute.values, weights);
            bool fits = agree(got, expected, 0.05);
            if (attribute.member == &Fragment::normal) {
                expected = unit(expected);
                fits = agree(unit(got), expected, 0.05);  // The shaders may normalise it.
            } else if (attribute.member == &Fragment::colour) {
                expected = 1.0 / 255 * Vec{148, 121, 92};
                // draw() chooses it. Weights that do not sum to 1 change only its brightness.
                fits = agree(got, grey(0.5), 0.51) && length(got) > 0.02 &&
                       (agree(got, in_middle, 0.03) || !agree(unit(got), unit(in_middle), 0.03));
            }
            if (!fits) {
                return log.wrong(
                    show(face.corners),
                    fill({"the shader's {0} at pixel {1} is {2}",
                          "像素 {1} 处着色器收到的 {0} 是 {2}"},
                         {verbatim(attribute.name), show(std::floor(pixel.x), std::floor(pixel.y)),
                          show(got)}),
                    show(expected),
                    {"Weight the three vertices' values by alpha, beta and gamma, in that order, "
                     "and put the sum in the payload.",
                     "应把三个顶点的值分别按 alpha、beta、gamma 加权求和，再放进 payload。"});
            }
        }
    }
    return true;
}

}  // namespace selftest

// Checks which pixels rasterize_triangle fills, and with what colour.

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

// Checks that rasterize_triangle keeps the nearest surface.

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

// Checks the pixels along edges: cracks, and the samples of anti-aliasing.

namespace selftest {

// `log` is the bonus's if there is one, as in the other checks here but check_cracks.
bool check_black_edge(const Picture& picture, const Scene& scene, const Log& log) {
    for (const bool first : {true, false}) {
        const Corners& front = first ? scene.front_first : scene.front_last;
        for (const Vec pixel : pixels_between(front, -edge_margin, edge_margin)) {
            const double green = picture.at(pixel).y;  // The two colours have the same.
            if (!agree(green, front_colour.y, 12)) {
                return log.wrong(
                    two_triangles(first), pixel_is(picture, pixel),
                    fill({"between {0} and {1}", "{0} 与 {1} 之间的颜色"},
                         {show(front_colour), show(back_colour)}),
                    green < front_colour.y && log.is_found()
                        ? Text{"This is the black edge: keep a depth and a colour for each sample, "
                               "and "
                               "average them at the end.",
                               "这就是黑边。应为每个采样点单独保存深度和颜色，最后再取平均。"}
                        : Text{});
            }
        }
    }
    return true;
}

// A box that is too small leaves cracks where triangles meet along x or y, and none on a slant.
bool check_cracks(const Picture& picture, const Scene& scene, const Log& log) {
    const Vec origin = scene.tiles[0];
    bool cracks_on_slant = false;
    for (int i = 4; i < 16; ++i) {
        cracks_on_slant = cracks_on_slant || picture.coverage(origin.x + i, origin.y + i) < 0.7;
    }
    const Text box{
        "Does the bounding box lose its first or last row or column? Round its minimum down and "
        "its maximum up.",
        "包围盒少了最边上的一行或一列。最小值应向下取整，最大值应向上取整。"};
    for (const Vec joint : {scene.tiles[1], scene.tiles[2]}) {
        for (int off = -1; off <= 1; ++off) {
            for (const Vec pixel :
                 {Vec{joint.x + off, origin.y + 10, 0}, Vec{origin.x + 10, joint.y + off, 0}}) {
                if (picture.coverage(pixel.x, pixel.y) >= 0.7) {
                    continue;
                }
                // Between samples, a box may be right for the pixels' centres and still crack.
                const bool is_bonus = log.about("msaa").is_found();
                return (is_bonus ? log.about("msaa") : log)
                    .wrong(fill({"triangles that meet along x = {0} and y = {1}",
                                 "沿 x = {0} 和 y = {1} 相接的几个三角形"},
                                {show(joint.x), show(joint.y)}),
                           pixel_is(picture, pixel), show(front_colour),
                           Text{"There is a crack.", "三角形之间出现了裂缝。"} +
                               (cracks_on_slant ? Text{} : box));
            }
        }
    }
    return true;
}

// How much of the five pixels across an upright or a level edge is covered. The edge passes through
// `corner`.
double covered_across(const Picture& picture, Vec corner, bool upright, double along) {
    double sum = 0;
    for (int off = -2; off <= 2; ++off) {
        const Vec pixel = corner + (upright ? Vec{1.0 * off, along, 0} : Vec{along, 1.0 * off, 0});
        sum += picture.share(pixel);
    }
    return sum;
}

// Whatever the pattern, the triangles on the two sides of an edge cover each sample once.
bool check_own_samples(const Picture& picture, const Scene& scene, const Log& log) {
    for (const bool upright : {true, false}) {
        std::vector<double> excesses(scene.stairs.size());
        for (size_t i = 0; i < scene.stairs.size(); ++i) {
            excesses[i] = covered_across(picture, scene.stairs[i][0], upright, 6) +
                          covered_across(picture, scene.counter_stairs[i][0], upright, -6) - 5;
        }
        std::sort(excesses.rbegin(), excesses.rend());
        if (excesses[3] > 0.2 && agree(4 * excesses[3], std::round(4 * excesses[3]), 0.05)) {
            return log.wrong({"two triangles on either side of an edge along x or y",
                              "一条水平或竖直的边两侧的两个三角形"},
                             fill({"their shares of a pixel on it add up to {0}",
                                   "它们对边上像素的覆盖率之和是 {0}"},
                                  {show(1 + excesses[3])}),
                             show(1),
                             {"A pixel counts samples that its triangle does not cover. Each pixel "
                              "needs samples "
                              "of its own, as at 4 * index + k.",
                              "像素把没有被覆盖的采样点也算了进去。每个像素应有自己的一组采样点，例"
                              "如下标 4 * index + k。"});
        }
    }
    return true;
}

// As an edge crosses a pixel, evenly placed samples show a share 1 - c for each share c.
void check_pattern(const Picture& picture, const Scene& scene, const Log& log) {
    const auto is_partial = [](double share) { return share > 0.02 && share < 0.98; };
    const Text repeated{"Are two samples the same? Put them at 0.25 and 0.75, in both x and y.",
                        "有采样点的位置重复了。四个采样点的 x、y 偏移应分别取 0.25 和 0.75。"};
    std::array<int, 5> seen{};  // Pixels on slanted edges, by the quarters that are covered.
    bool in_quarters = true;
    for (const Vec pixel : pixels_between(scene.lone[0], -edge_margin, edge_margin)) {
        const double share = picture.share(pixel);
        in_quarters = in_quarters && agree(4 * share, std::round(4 * share), 0.05);
        seen[in_quarters ? std::lround(4 * share) : 0] += is_partial(share);
    }
    if (in_quarters && seen[2] > 0 && seen[1] + seen[3] == 0) {
        log.wrong(show(scene.lone[0]),
                  {"the share of each edge pixel is 1/2", "边上像素的覆盖率都是 1/2"},
                  {"1/4, 1/2 or 3/4", "1/4、1/2 或 3/4"}, repeated);
        return;
    }
    for (const bool upright : {true, false}) {
        seen = {};
        for (const Corners& stair : scene.stairs) {
            for (int off = -2; off <= 2; ++off) {
                const Vec pixel =
                    stair[0] + (upright ? Vec{1.0 * off, 6, 0} : Vec{6, 1.0 * off, 0});
                const double share = picture.share(pixel);
                seen[in_quarters ? std::lround(4 * share) : 0] += is_partial(share);
            }
        }
        if ((seen[1] > 0) != (seen[3] > 0)) {
            log.wrong({"an edge along x or y that halves a pixel", "平分像素的水平或竖直的边"},
                      fill({"the pixel's share is {0}", "像素的覆盖率是 {0}"},
                           {verbatim(seen[1] > 0 ? "1/4" : "3/4")}),
                      verbatim("1/2"), repeated);
            return;
        }
    }
}

// Two of the five pixels are always covered, and the middle one for as long as its samples are.
void check_centres(const Picture& picture, const Scene& scene, const Log& log) {
    double sample_x = -2;
    for (const Corners& stair : scene.stairs) {
        sample_x += covered_across(picture, stair[0], true, 6) / 16;
    }
    if (!agree(sample_x, 0.5, 0.1)) {
        log.add(Kind::Remark,
                {"Pixels are not sampled about their centres, so the picture is slightly shifted. "
                 "Add 0.5 to x and y, and let insideTriangle take floats.",
                 "没有在像素中心采样，图像略有偏移。x 和 y 应各加 0.5，insideTriangle 的参数应改为 "
                 "float。"});
    }
}

}  // namespace selftest

// Reads the student's code for what no call can tell: how main() uses a function, and whether one
// is written.

namespace selftest {

bool is_in_word(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) || c == '_';
}

bool has(const std::string& code, const std::string& part) {
    return code.find(part) != std::string::npos;
}

// The code without comments, and with spaces only between words.
std::string read_code(const std::string& path) {
    std::ostringstream file;
    file << std::ifstream(path).rdbuf();
    const std::string text = file.str();
    std::string code;
    for (size_t i = 0; i < text.size(); ++i) {
        if (text.compare(i, 2, "//") == 0) {
            i = std::min(text.find('\n', i), text.size());
        } else if (text.compare(i, 2, "/*") == 0) {
            i = std::min(text.find("*/", i + 2), text.size()) + 1;
        } else if (!std::isspace(static_cast<unsigned char>(text[i]))) {
            const bool starts_word = !code.empty() && is_in_word(code.back()) &&
                                     is_in_word(text[i]) && !is_in_word(text[i - 1]);
            code.append(starts_word ? " " : "") += text[i];
        }
    }
    return code;
}

std::vector<std::string> words_of(std::string code) {
    std::replace_if(
        code.begin(), code.end(), [](char c) { return !is_in_word(c); }, ' ');
    std::istringstream stream(code);
    return {std::istream_iterator<std::string>(stream), {}};
}

// What stands between the bracket at `open` and its partner.
std::string bracketed(const std::string& code, size_t open) {
    const char close = code[open] == '(' ? ')' : '}';
    size_t end = open + 1;
    for (int depth = 1; end < code.size(); ++end) {
        depth += (code[end] == code[open]) - (code[end] == close);
        if (depth == 0) {
            break;
        }
    }
    return code.substr(open + 1, end - open - 1);
}

// A function's name with brackets after it: a call, a declaration or a definition.
struct Mention {
    std::string arguments, body;
    bool is_definition = false;
};

std::vector<Mention> mentions_of(const std::string& function, const std::string& code) {
    std::vector<Mention> found;
    for (size_t at = code.find(function + '('); at != std::string::npos;
         at = code.find(function + '(', at + 1)) {
        if (at > 0 && is_in_word(code[at - 1])) {
            continue;
        }
        const std::string arguments = bracketed(code, at + function.size());
        size_t next = std::min(at + function.size() + arguments.size() + 2, code.size());
        next += code.compare(next, 5, "const") == 0 ? 5 : 0;
        const bool is_definition = code[next] == '{';
        found.push_back({arguments, is_definition ? bracketed(code, next) : "", is_definition});
    }
    return found;
}

// The starter's matrices and insideTriangle use none of their parameters, and its
// rasterize_triangle only fetches the vertices. Its shaders look nothing up, and light nothing.
bool is_unwritten(const std::string& function, const Mention& definition) {
    const std::string& body = definition.body;
    if (function == "rasterize_triangle" && has(body, "toVector4()")) {
        return std::count(body.begin(), body.end(), ';') == 1 && has(body, "=");
    }
    if (has(function, "_shader") && has(body, "lights")) {
        return !has(body, "getColor") &&
               (function == "bump_fragment_shader" ? !has(body, "texture")
                                                   : has(body, "lights){}"));
    }
    const std::vector<std::string> used = words_of(body);
    std::istringstream parameters(definition.arguments);
    for (std::string parameter; std::getline(parameters, parameter, ',');) {
        const std::vector<std::string> words =
            words_of(parameter.substr(0, parameter.find_first_of("=[")));
        if (words.size() > 1 && std::count(used.begin(), used.end(), words.back()) > 0) {
            return false;
        }
    }
    return true;
}

bool is_unwritten(const Homework& homework, const std::string& row) {
    const std::string function = row == "bilinear" ? "getColorBilinear" : row;
    bool is_defined = false;
    for (const Mention& mention : mentions_of(function, homework.main_code + homework.other_code)) {
        if (mention.is_definition && !is_unwritten(function, mention)) {
            return false;
        }
        is_defined = is_defined || mention.is_definition;
    }
    return is_defined;
}

// The lecture's planes are negative, and some students change main()'s calls to suit. This gives
// the sign in the first call, and then the other one if a later call has it.
std::vector<float> signs_of_planes(const Homework& homework) {
    const bool names_negatives =
        has(homework.main_code, "=-0.1") && has(homework.main_code, "=-50");
    std::vector<float> signs;
    for (const Mention& call : mentions_of("get_projection_matrix", homework.main_code)) {
        const bool is_negative =
            has(call.arguments, ",-") || (names_negatives && !has(call.arguments, ",50"));
        const float sign = is_negative ? -1 : 1;
        if (!has(call.arguments, " ") && !has(call.arguments, "float,") &&
            std::count(signs.begin(), signs.end(), sign) == 0) {
            signs.push_back(sign);
        }
    }
    return signs.empty() ? std::vector<float>{1} : signs;
}

// A method that main() calls on its rasterizer, and that neither the starter has nor the tests
// call.
std::string own_method(const Homework& homework) {
    const std::string known =
        " clear draw frame_buffer load_colors load_indices load_positions set_fragment_shader "
        "set_model set_projection set_texture set_vertex_shader set_view " +
        homework.setup.substr(0, homework.setup.find_first_of("(= ")) + ' ';
    const std::string& code = homework.main_code;
    for (size_t at = code.find("r."); at != std::string::npos; at = code.find("r.", at + 1)) {
        const std::string name = code.substr(at + 2, code.find_first_of("(=", at) - at - 2);
        if (at > 0 && has(";{}) ", {code[at - 1]}) && !has(known, ' ' + name + ' ')) {
            return name;
        }
    }
    return "";
}

}  // namespace selftest

// Tests get_projection_matrix.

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

// Tests rasterize_triangle, and the bonus of MSAA.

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

// Tests get_model_matrix and get_rotation.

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

// Tests the bonus of bilinear filtering.

namespace selftest {

// Lookups in eighths of a texel, across the border of two blocks and at several places along it.
std::vector<Vec> uvs_across_border(bool along_u) {
    std::vector<Vec> uvs;
    for (int i = 0; i < 32; ++i) {
        const double across = (i - 15.7) / 8, along = 0.15 + 0.23 * (i % 4);
        uvs.push_back(along_u
                          ? Vec{0.5 + across / texture_width, 0.375 + along / texture_height, 0}
                          : Vec{0.375 + along / texture_width, 0.5 + across / texture_height, 0});
    }
    return uvs;
}

Text show_uv(Vec uv) {
    return fill({"tex_coords {0} in a test texture", "测试纹理上的纹理坐标 {0}"},
                {show(uv.x, uv.y)});
}

// Blue grows with both u and v, so a filter must go up from one block to the next without turning
// back. `is_promised` says that the lookup is meant to filter; otherwise it may take the nearest
// texel.
void check_filter(const Shader& lookup, bool is_promised, const Log& log) {
    for (const bool along_u : {true, false}) {
        const std::vector<Vec> uvs = uvs_across_border(along_u);
        std::vector<double> blues;
        for (const Vec uv : uvs) {
            log.add(Kind::Trying, show_uv(uv));
            blues.push_back(lookup({{0, 0, -8}, unit({0, 1, 1}), grey(0.5), uv}).z);
        }
        const auto mixed = std::count_if(blues.begin(), blues.end(), [&](double blue) {
            return !agree(blue, blues.front(), 1) && !agree(blue, blues.back(), 1);
        });
        if (mixed > 0) {
            log.add(Kind::Found);
        } else if (is_promised) {
            log.wrong(
                show_uv(uvs[16]),
                fill(
                    {"blue jumps from {0} to {1} near here", "蓝色分量在这附近从 {0} 直接跳到 {1}"},
                    {show(blues.front()), show(blues.back())}),
                {"a gradual change", "逐渐过渡"}, {"No texels are mixed.", "相邻的纹素没有混合。"});
            return;
        }
        for (size_t i = 1; i < blues.size(); ++i) {
            if (!(blues[i] > blues[i - 1] - 1.5)) {
                log.add(Kind::Found);
                log.wrong(
                    show_uv(uvs[i]), fill({"blue is {0}", "蓝色分量是 {0}"}, {show(blues[i])}),
                    fill({"at least {0}, as it was an eighth of a texel before",
                          "不小于 {0}（八分之一个纹素之前的值）"},
                         {show(blues[i - 1])}),
                    {"With right bilinear weights, the nearer a texel is, the more it counts.",
                     "双线性插值时，离得越近的纹素权重越大。"});
                return;
            }
        }
    }
}

void test_bilinear(const Homework& homework, const Log& log) {
    log.add(Kind::Found);
    log.add(Kind::Trying, {"a test texture", "测试纹理"});
    const Shader lookup = homework.bilinear(write_texture(block_colour, log));
    for (const Vec uv : {Vec{0.13, 0.62, 0}, Vec{0.88, 0.37, 0}}) {
        log.add(Kind::Trying, show_uv(uv));
        const Vec colour = lookup({{}, {}, {}, uv});
        if (!agree(colour, block_colour(uv), 2.5) && !agree(255 * colour, block_colour(uv), 2.5)) {
            log.wrong(show_uv(uv), fill({"the colour is {0}", "颜色是 {0}"}, {show(colour)}),
                      show(block_colour(uv)),
                      {"All the texels round that point have this colour.",
                       "该点周围的纹素都是这个颜色。"});
            return;
        }
    }
    const double gain = length(lookup({{}, {}, {}, {0.13, 0.62, 0}})) < 2 ? 255 : 1;
    check_filter([&](const Fragment& f) { return gain * lookup(f); }, true, log);
}

}  // namespace selftest

// The handout's four shaders, each with the slips that students make in it.

namespace selftest {

enum class Shading { Phong, Texture, Bump, Displacement };

// Choices that are all right.
struct Convention {
    int ambient_terms = 2;
    Vec eye{0, 0, 10};
    enum Tangent { Handout, Perpendicular, GramSchmidt } tangent = Handout;
    bool unit_bitangent = false;
    double height_shift = 0;  // Lookups differ by up to a texel in where they take the height.
};

enum class Slip {
    None,
    LastLightOnly,
    FirstLightOnly,
    LightReversed,
    ViewReversed,
    LightNotUnit,
    HalfFromLong,
    HalfNotUnit,
    NotSquared,
    NoFalloff,
    DistanceToEye,
    NoMax,
    NoPower,
    NoAmbient,
    NoDiffuse,
    NoSpecular,
    Reflection,
    TexelNotScaled,
    VertexColour,
    VFlipped,
    UvExchanged,
    NoSlopeU,
    NoSlopeV,
    NoSlopes,
    SlopesReversed,
    SlopesUnsigned,
    BitangentReversed,
    SlopesExchanged,
    OneChannel,
    FrameTransposed,
    NormalNotUnit,
    BumpLit,
    NotMoved,
    MovedAlongNew,
    LitWithOld
};

// A cause is named only if the shader with that slip gives every one of the student's colours.
std::vector<std::pair<Slip, Text>> known_slips() {
    return {
        {Slip::LastLightOnly,
         {"Only the last light counts: = for += in the loop?",
          "只有最后一个光源起作用，请检查循环里是否把 += 写成了 =。"}},
        {Slip::FirstLightOnly, {"Only the first light counts.", "只有第一个光源起作用。"}},
        {Slip::LightReversed,
         {"l is reversed: it runs from the point to the light.", "l 反了：它应从着色点指向光源。"}},
        {Slip::ViewReversed,
         {"v is reversed: it runs from the point to the eye.", "v 反了：它应从着色点指向相机。"}},
        {Slip::LightNotUnit, {"l is not normalised.", "l 没有归一化。"}},
        {Slip::HalfFromLong,
         {"Normalise l and v before you add them for h.",
          "求半程向量 h 之前，l 和 v 都要先归一化。"}},
        {Slip::HalfNotUnit, {"h is not normalised.", "半程向量 h 没有归一化。"}},
        {Slip::NotSquared,
         {"The intensity is divided by r, not by r squared.", "光强除以了 r，而不是 r 的平方。"}},
        {Slip::NoFalloff,
         {"The intensity is not divided by r squared.", "光强没有除以 r 的平方。"}},
        {Slip::DistanceToEye,
         {"r is measured to the eye, not to the light.", "r 算成了到相机的距离，而不是到光源的。"}},
        {Slip::NoMax,
         {"A light behind the surface darkens it: take max(0, n.l).",
          "背面的光源使表面变暗了：应取 max(0, n·l)。"}},
        {Slip::NoPower, {"n.h is not raised to the power p.", "n·h 没有取 p 次方。"}},
        {Slip::NoAmbient, {"The ambient term is missing.", "缺少环境光项。"}},
        {Slip::NoDiffuse, {"The diffuse term is missing.", "缺少漫反射项。"}},
        {Slip::NoSpecular, {"The specular term is missing.", "缺少高光项。"}},
        {Slip::Reflection,
         {"That is Phong's reflected ray; Blinn-Phong takes n.h.",
          "这是 Phong 模型的反射向量；Blinn-Phong 用的是 n·h。"}},
        {Slip::TexelNotScaled,
         {"The texture's colour is not divided by 255.", "纹理颜色没有除以 255。"}},
        {Slip::VertexColour,
         {"kd is the vertex's colour, not the texture's.", "kd 用的是顶点颜色，而不是纹理颜色。"}},
        {Slip::VFlipped,
         {"v is flipped: getColor takes 1 - v by itself.",
          "v 上下颠倒了：getColor 里已经取了 1 - v。"}},
        {Slip::UvExchanged, {"u and v are exchanged.", "u 和 v 写反了。"}},
        {Slip::NoSlopeU,
         {"dU is 0: is 1 / w divided in integers?", "dU 是 0，请检查 1 / w 是否写成了整数除法。"}},
        {Slip::NoSlopeV,
         {"dV is 0: is 1 / h divided in integers?", "dV 是 0，请检查 1 / h 是否写成了整数除法。"}},
        {Slip::NoSlopes,
         {"The normal is unchanged: are 1 / w and 1 / h divided in integers?",
          "法线没有变化，请检查 1 / w 和 1 / h 是否写成了整数除法。"}},
        {Slip::SlopesReversed,
         {"The slopes' signs are wrong: ln is (-dU, -dV, 1).",
          "dU、dV 的符号反了：ln 应是 (-dU, -dV, 1)。"}},
        {Slip::SlopesUnsigned,
         {"dU and dV have lost their signs: take each colour's norm() first, and then subtract.",
          "dU 和 dV 丢了正负号。应先分别求两个颜色的 norm()，再相减。"}},
        {Slip::BitangentReversed,
         {"dV has the wrong sign: b is n x t, and the step is to v + 1 / h.",
          "dV 的符号反了：b 是 n × t，且应向 v + 1 / h 取差分。"}},
        {Slip::SlopesExchanged, {"dU and dV are exchanged.", "dU 和 dV 写反了。"}},
        {Slip::OneChannel,
         {"The height is one channel; it should be the colour's norm().",
          "高度只取了一个通道，应为颜色的 norm()。"}},
        {Slip::FrameTransposed,
         {"TBN is transposed: t, b and n are its columns.", "TBN 转置了：t、b、n 应是它的三列。"}},
        {Slip::NormalNotUnit, {"The new normal is not normalised.", "新的法线没有归一化。"}},
        {Slip::BumpLit,
         {"It is lit; this shader shows the new normal itself.",
          "加了光照；这个着色器应直接显示新的法线。"}},
        {Slip::NotMoved,
         {"The point is not moved by kn * n * h(u, v).", "着色点没有移动 kn * n * h(u, v)。"}},
        {Slip::MovedAlongNew,
         {"The point moves along the new normal; move it along the old.",
          "着色点沿新法线移动了，应沿原来的法线。"}},
        {Slip::LitWithOld,
         {"It is lit with the old normal; light it with the new.",
          "光照用的是原来的法线，应使用新的。"}},
    };
}

constexpr std::array<Vec, 2> lights{{{20, 20, 20}, {-20, 20, 0}}};

Vec blinn_phong(Vec point, Vec n, Vec kd, const Convention& convention, Slip slip) {
    const auto unless = [&](Slip other, double value) { return slip == other ? 0 : value; };
    Vec sum = grey(unless(Slip::NoAmbient, 0.05 * convention.ambient_terms));
    for (int i = slip == Slip::LastLightOnly; i < 2 - (slip == Slip::FirstLightOnly); ++i) {
        const Vec to_light = (slip == Slip::LightReversed ? -1 : 1) * (lights[i] - point);
        const Vec to_eye = (slip == Slip::ViewReversed ? -1 : 1) * (convention.eye - point);
        const Vec l = slip == Slip::LightNotUnit ? to_light : unit(to_light), v = unit(to_eye);
        const Vec halfway = slip == Slip::HalfFromLong ? to_light + to_eye : l + v;
        const Vec h = slip == Slip::HalfNotUnit ? halfway : unit(halfway);
        const double r = length(slip == Slip::DistanceToEye ? to_eye : to_light);
        const double falloff = slip == Slip::NoFalloff ? 1 : slip == Slip::NotSquared ? r : r * r;
        const double diffuse = slip == Slip::NoMax ? dot(n, l) : std::max(0.0, dot(n, l));
        const double cosine = slip == Slip::Reflection ? dot(2 * dot(n, l) * n - l, v) : dot(n, h);
        const double shine = std::pow(std::max(0.0, cosine), slip == Slip::NoPower ? 1 : 150);
        sum = sum + 500 / falloff *
                        (unless(Slip::NoDiffuse, diffuse) * kd +
                         grey(unless(Slip::NoSpecular, 0.7937 * shine)));
    }
    return 255 * sum;
}

// `gain` multiplies both slopes.
Vec bumped_normal(Vec n, double gain, const Convention& convention, Slip slip) {
    const double s = std::hypot(n.x, n.z);
    Vec t{n.x * n.y / s, s, n.z * n.y / s};
    if (convention.tangent == Convention::Perpendicular) {
        t = {-t.x, t.y, -t.z};
    } else if (convention.tangent == Convention::GramSchmidt) {
        t = unit(t - dot(t, n) * n);
    }
    const Vec b = convention.unit_bitangent ? unit(cross(n, t)) : cross(n, t);
    const double k = slip == Slip::NoSlopes ? 0 : slip == Slip::SlopesReversed ? 0.02 : -0.02;
    Vec local{slip == Slip::NoSlopeU ? 0 : gain * k * slope_u,
              slip == Slip::NoSlopeV ? 0 : gain * k * slope_v, 1};
    if (slip == Slip::SlopesExchanged) {
        std::swap(local.x, local.y);
    } else if (slip == Slip::BitangentReversed) {
        local.y = -local.y;
    }
    const Vec normal = slip == Slip::FrameTransposed
                           ? Vec{dot(t, local), dot(b, local), dot(n, local)}
                           : blend({t, b, n}, local);
    return slip == Slip::NormalNotUnit ? normal : unit(normal);
}

Vec shade(Shading shading, const Fragment& f, const Convention& convention, Slip slip) {
    if (shading == Shading::Phong || slip == Slip::VertexColour) {
        return blinn_phong(f.position, f.normal, f.colour, convention, slip);
    }
    if (shading == Shading::Texture) {
        const Vec uv = slip == Slip::VFlipped      ? Vec{f.uv.x, 1 - f.uv.y, 0}
                       : slip == Slip::UvExchanged ? Vec{f.uv.y, f.uv.x, 0}
                                                   : f.uv;
        const Vec kd = (slip == Slip::TexelNotScaled ? 1 : 1.0 / 255) * block_colour(uv);
        return blinn_phong(f.position, f.normal, kd, convention, slip);
    }
    const double gain = slip == Slip::OneChannel ? 1.0 / 3 : 1;
    const double sign = slope_sign(f.uv);
    const Vec normal = bumped_normal(f.normal, slip == Slip::SlopesUnsigned ? gain : sign * gain,
                                     convention, slip);
    if (shading == Shading::Bump && slip != Slip::BumpLit) {
        return 255 * normal;
    }
    const bool moves = shading == Shading::Displacement && slip != Slip::NotMoved;
    const double distance =
        moves ? 0.1 * gain * (slope_height + sign * convention.height_shift) : 0;
    return blinn_phong(f.position + distance * (slip == Slip::MovedAlongNew ? normal : f.normal),
                       slip == Slip::LitWithOld ? f.normal : normal, f.colour, convention, slip);
}

// The handout's steps at one fragment, for a student to print their own beside.
Text worked_example(Shading shading, const Fragment& f) {
    Vec point = f.position, n = f.normal;
    const Vec kd = shading == Shading::Texture ? 1.0 / 255 * block_colour(f.uv) : f.colour;
    Text steps{"These are the right values, to compare with yours.",
               "下面是各个中间量的正确值，请把你的打印出来逐个对照。"};
    if (shading == Shading::Bump || shading == Shading::Displacement) {
        const double sign = slope_sign(f.uv);
        n = bumped_normal(n, sign, {}, Slip::None);
        steps = steps + fill({"h(u, v) = {0}, dU = {1}, dV = {2}, and the new normal is {3}.",
                              "h(u, v) = {0}，dU = {1}，dV = {2}，新的法线是 {3}。"},
                             {show(slope_height), show(0.02 * sign * slope_u),
                              show(0.02 * sign * slope_v), show(n)});
    }
    if (shading == Shading::Bump) {
        return steps;
    }
    point = point + (shading == Shading::Displacement ? 0.1 * slope_height : 0) * f.normal;
    const Vec v = unit(Convention{}.eye - point);
    steps = steps +
            fill({"The point is {0}, kd = {1} and v = {2}.", "着色点是 {0}，kd = {1}，v = {2}。"},
                 {show(point), show(kd), show(v)});
    for (const Vec light : lights) {
        const Vec l = unit(light - point), h = unit(l + v);
        const double r2 = dot(light - point, light - point);
        steps = steps + fill({"For the light at {0}: l = {1}, h = {2}, r^2 = {3}, ambient = 0.05, "
                              "diffuse = {4}, specular = {5}.",
                              "对 {0} 处的光源：l = {1}，h = {2}，r^2 = {3}，环境光项 = "
                              "0.05，漫反射项 = {4}，高光项 = {5}。"},
                             {show(light), show(l), show(h), show(r2),
                              show(500 / r2 * std::max(0.0, dot(n, l)) * kd),
                              show(500 / r2 * 0.7937 * std::pow(std::max(0.0, dot(n, h)), 150))});
    }
    return steps;
}

std::vector<Convention> conventions_for(Shading shading) {
    const bool has_relief = shading == Shading::Bump || shading == Shading::Displacement;
    const int shifts = shading == Shading::Displacement ? 30 : 0;
    std::vector<Convention> all;
    for (int shift = 0; shift <= 2 * shifts; ++shift) {
        for (int i = 0; i < (has_relief ? 24 : 4); ++i) {
            all.push_back({2 - i % 2, Vec{0, 0, i & 2 ? 0.0 : 10.0},
                           static_cast<Convention::Tangent>(i / 8), (i & 4) != 0,
                           0.5 * (shift <= shifts ? shift : shifts - shift)});
        }
    }
    return all;
}

}  // namespace selftest

// Tests the student's shaders against the handout's.

namespace selftest {

// Points about where the cow is. Their normals spiral over the half that faces the eye, closely
// enough for several to catch each highlight.
std::vector<Fragment> fragments_for(Shading shading) {
    constexpr int count = 400;
    std::vector<Fragment> fragments;
    for (int i = 0; i < count; ++i) {
        const double z = 1 - 0.9 * (i + 0.5) / count, r = std::sqrt(1 - z * z), angle = 2.4 * i;
        const Vec normal{r * std::cos(angle), r * std::sin(angle), z};
        const Vec block{(i % 4 + 0.52) / 4, (i / 4 % 4 + 0.48) / 4, 0};
        // Displacement moves a point by 9, and a viewer at the origin must still see highlights.
        const double distance =
            (shading == Shading::Displacement && i % 2 ? 20 : 8) + 0.25 * (i % 7);
        // Near here the handout's tangent is parallel to the normal, and leaves no bitangent.
        if (!agree(std::abs(normal.y), std::sqrt(0.5), 0.01)) {
            fragments.push_back({{i % 5 - 2.0, i % 3 - 1.0, -distance},
                                 normal,
                                 i % 2 ? Vec{0.3, 0.5, 0.8} : Vec{0.58, 0.47, 0.36},
                                 shading == Shading::Texture ? block
                                 : i % 4 < 2                 ? rising_uv
                                                             : falling_uv});
        }
    }
    return fragments;
}

// How far apart two colours are once they are saved, in units of what we allow.
double misfit(Vec got, Vec expected, Shading shading) {
    const double share = shading == Shading::Displacement ? 0.03 : 0.005;
    double worst = 0;
    for (const auto channel : {&Vec::x, &Vec::y, &Vec::z}) {
        const double a = std::clamp(got.*channel, 0.0, 255.0);
        const double b = std::clamp(expected.*channel, 0.0, 255.0);
        worst = std::isnan(a) ? HUGE_VAL : std::max(worst, std::abs(a - b) / (1.5 + share * b));
    }
    return worst;
}

Text show(const Fragment& f, Shading shading) {
    return fill({"view_pos {0}, normal {1} and {2}", "view_pos {0}、normal {1}、{2}"},
                {show(f.position), show(f.normal),
                 shading == Shading::Phong ? fill(verbatim("color {0}"), {show(f.colour)})
                                           : show_uv(f.uv)});
}

// Whether the shader's own code calls a bilinear lookup that is wrong.
bool leans_on_wrong_bonus(const Homework& homework, const Log& log) {
    const std::vector<Mention> found = mentions_of(log.function, homework.main_code);
    return log.about("bilinear").is_wrong() &&
           std::any_of(found.begin(), found.end(),
                       [](const Mention& each) { return has(each.body, "getColorBilinear"); });
}

void test_shader(const Homework& homework, const ShaderWithTexture& source, Shading shading,
                 const Log& log) {
    log.add(Kind::Trying, {"a test texture", "测试纹理"});
    const Shader theirs =
        source(write_texture(shading == Shading::Texture ? block_colour : slope_colour, log));
    const double gain = shader_gain(log);
    const Shader shader = [&](const Fragment& fragment) { return gain * theirs(fragment); };
    const std::vector<Fragment> fragments = fragments_for(shading);
    std::vector<Vec> colours;
    for (const Fragment& fragment : fragments) {
        log.add(Kind::Trying, show(fragment, shading));
        colours.push_back(shader(fragment));
    }

    const std::vector<Convention> conventions = conventions_for(shading);
    const auto convention_that_fits = [&](Slip slip, double scale) {
        return std::find_if(conventions.begin(), conventions.end(), [&](const Convention& c) {
            for (size_t i = 0; i < fragments.size(); ++i) {
                if (misfit(scale * colours[i], shade(shading, fragments[i], c, slip), shading) >
                    1) {
                    return false;
                }
            }
            return true;
        });
    };
    if (convention_that_fits(Slip::None, 1) != conventions.end()) {
        if (shading == Shading::Texture && !homework.bilinear) {
            check_filter(shader, false, log.about("bilinear"));
        }
        return;
    }
    if (leans_on_wrong_bonus(homework, log)) {
        log.add(Kind::Untested, depends_on("getColorBilinear"));
        return;
    }

    Text cause;
    auto convention = convention_that_fits(Slip::None, 255);
    if (convention != conventions.end()) {
        cause = {"The result is not multiplied by 255.", "结果没有乘以 255。"};
    }
    for (const auto& known : known_slips()) {
        const auto fit = convention_that_fits(known.first, 1);
        if (fit != conventions.end() && convention != conventions.end()) {
            cause = fill({"{0} Or: {1}", "{0}也可能是：{1}"}, {cause, known.second});
        } else if (fit != conventions.end()) {
            convention = fit;
            cause = known.second;
        }
    }
    const Convention shown = convention == conventions.end() ? Convention{} : *convention;
    const auto expected = [&](size_t i) { return shade(shading, fragments[i], shown, Slip::None); };
    size_t worst = 0;
    for (size_t i = 1; i < fragments.size(); ++i) {
        if (misfit(colours[i], expected(i), shading) >
            misfit(colours[worst], expected(worst), shading)) {
            worst = i;
        }
    }
    if (convention == conventions.end()) {
        cause = Text{"No single slip that we know gives these colours.",
                     "这不是某个常见错误单独造成的。"} +
                worked_example(shading, fragments[worst]);
    }
    log.wrong(show(fragments[worst], shading),
              fill({"the colour is {0}", "颜色是 {0}"}, {show(colours[worst])}),
              show(expected(worst)), cause);
}

// Shaders may give colours from 0 to 1 if the rasterizer multiplies by 255. Either alone is a slip.
void find_unit_colours(const Homework& homework, const Log& log) {
    const Shader phong = homework.phong(write_texture(block_colour, log));
    if (length(phong(fragments_for(Shading::Phong)[0])) < 3) {
        const Corners corners{{{100, 100, 7}, {120, 100, 7}, {110, 120, 7}}};
        const Frame frame = Canvas{homework, usual_projection, log}.draw({{corners}}).frame;
        if (std::any_of(frame.begin(), frame.end(),
                        [](float level) { return agree(level / front_colour.x, 255, 1); })) {
            log.add(Kind::Found);
        }
    }
}

}  // namespace selftest

// Lists the tests of each assignment, and runs each in a process of its own.

namespace selftest {

struct Step {
    std::string function;
    bool is_callable;
    std::function<void(const Log&)> test;
    // A call that main() makes and the test does not. It excuses a failure.
    std::string omitted_call{};
};

std::vector<Step> steps_for(const Homework& h) {
    std::vector<Step> steps;
    const auto add = [&](const char* function, bool is_callable, auto test) {
        steps.push_back({function, is_callable, [&h, test](const Log& log) { test(h, log); }});
    };
    const auto add_shader = [&](const char* function, const ShaderWithTexture& shader,
                                Shading shading) {
        steps.push_back({function, shader != nullptr, [&h, &shader, shading](const Log& log) {
                             test_shader(h, shader, shading, log);
                         }});
    };
    if (h.assignment == 1) {
        add("get_model_matrix", h.model != nullptr, test_model);
        if (h.rotation || has(h.main_code, "get_rotation(")) {
            add("get_rotation", h.rotation != nullptr, test_rotation);
        }
    }
    if (h.phong && h.draw) {
        add("unit_colours", true, find_unit_colours);
    }
    add("get_projection_matrix", h.projection != nullptr, test_projection);
    if (h.assignment > 1) {
        add("insideTriangle", h.inside != nullptr, test_inside);
        add("rasterize_triangle", h.draw != nullptr, test_rasterize);
        steps.back().omitted_call = own_method(h);
    }
    if (h.bilinear) {
        add("bilinear", true, test_bilinear);
    }
    if (h.assignment == 3) {
        add_shader("phong_fragment_shader", h.phong, Shading::Phong);
        add_shader("texture_fragment_shader", h.texture, Shading::Texture);
        add_shader("bump_fragment_shader", h.bump, Shading::Bump);
        add_shader("displacement_fragment_shader", h.displacement, Shading::Displacement);
    }
    return steps;
}

void report_failure(const Step& step, const Log& log, const Text& what) {
    if (!step.omitted_call.empty()) {
        report_own_method(step.omitted_call, log);
        return;
    }
    const std::vector<std::string> inputs = log.notes(Kind::Trying);
    log.add(Kind::Wrong, fill({"For {0}: {1}", "测试用例：{0}。结果：{1}"},
                              {verbatim(inputs.empty() ? "?" : inputs.back()), what}));
}

[[noreturn]] void run_here(const Step& step, const Log& log) {
#ifdef _WIN32
    const char* nowhere = "NUL";
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    _set_error_mode(_OUT_TO_STDERR);
    std::signal(SIGABRT, [](int) { std::_Exit(3); });  // Or a dialog would wait for a click.
#else
    const char* nowhere = "/dev/null";
#endif
    // What the student's code prints is no part of the report.
    if (std::freopen(nowhere, "r", stdin) && std::freopen(nowhere, "w", stdout) &&
        std::freopen(nowhere, "w", stderr)) {
        try {
            step.test(log);
        } catch (const std::exception& error) {
            report_failure(step, log,
                           fill({"it throws an exception: {0}", "抛出了异常：{0}"},
                                {verbatim(std::string(error.what()).substr(0, 200))}));
        } catch (...) {
            report_failure(step, log, {"it throws an exception.", "抛出了异常。"});
        }
        log.add(Kind::Done);
    }
    std::_Exit(0);  // Destructors could trip over a damaged heap.
}

// Returns false if the time ran out.
bool run_apart(const std::vector<Step>& steps, size_t index, const Log& log, int seconds) {
#ifdef _WIN32
    static_cast<void>(steps);
    std::wstring program(32768, L'\0');
    GetModuleFileNameW(nullptr, program.data(), static_cast<DWORD>(program.size()));
    SetEnvironmentVariableA("SELFTEST_LOG", log.path.c_str());
    std::wstring command =
        L"selftest --step " + std::to_wstring(index) + L" --lang " + (log.chinese ? L"zh" : L"en");
    STARTUPINFOW startup{};
    startup.cb = sizeof startup;
    PROCESS_INFORMATION child{};
    if (!CreateProcessW(program.c_str(), command.data(), nullptr, nullptr, FALSE, 0, nullptr,
                        nullptr, &startup, &child)) {
        throw std::runtime_error(log.pick({"cannot start a process", "无法创建进程"}));
    }
    const bool in_time = WaitForSingleObject(child.hProcess, 1000 * seconds) == WAIT_OBJECT_0;
    TerminateProcess(child.hProcess, 1);
    WaitForSingleObject(child.hProcess, INFINITE);
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
    return in_time;
#else
    std::fflush(nullptr);
    const pid_t child = fork();
    if (child == 0) {
        // The processor's time, so that a busy machine fails nobody. The alarm ends a wait.
        const rlimit time{static_cast<rlim_t>(seconds), static_cast<rlim_t>(seconds) + 1}, core{};
        setrlimit(RLIMIT_CPU, &time);
        setrlimit(RLIMIT_CORE, &core);
        alarm(6 * seconds);
        run_here(steps[index], log);
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) < 0) {
        throw std::runtime_error(log.pick({"cannot start a process", "无法创建进程"}));
    }
    return !WIFSIGNALED(status) || (WTERMSIG(status) != SIGXCPU && WTERMSIG(status) != SIGALRM);
#endif
}

void run_step(const std::vector<Step>& steps, size_t index, const Log& log, int seconds) {
    const Step& step = steps[index];
    if (!step.is_callable) {
        log.add(Kind::Untested, {"It cannot be called by the starter's names and parameters.",
                                 "函数名或参数与作业框架里的不同，无法调用。"});
        return;
    }
    if (!run_apart(steps, index, log, seconds)) {
        report_failure(
            step, log,
            fill({"it does not return within {0} s. Does each loop move towards its end?",
                  "{0} 秒内没有返回。请检查是否有死循环。"},
                 {show(seconds)}));
    } else if (log.notes(Kind::Done).empty()) {
        report_failure(
            step, log,
            Text{"it crashes. Is an index out of range, a return missing, or << given too "
                 "few or too many values?",
                 "程序崩溃。常见的原因有下标越界、缺少 return，以及 << 后面的值个数不对。"});
    }
}

}  // namespace selftest

// Reads the options, runs the steps and prints the results.

namespace selftest {

// The functions that get a verdict: those that are required, and then each bonus that was
// attempted.
std::vector<std::string> rows_of(const std::vector<Step>& steps, const Log& log) {
    std::vector<std::string> rows;
    for (const Step& step : steps) {
        if (step.function != "unit_colours" && step.function != "bilinear") {
            rows.push_back(step.function);
        }
    }
    for (const char* bonus : {"msaa", "bilinear"}) {
        if (log.about(bonus).is_found()) {
            rows.emplace_back(bonus);
        }
    }
    return rows;
}

void print_result(const Homework& homework, const Log& log, bool as_tsv) {
    const bool is_written = log.is_right() || !is_unwritten(homework, log.function);
    const Text result = log.is_right()   ? Text{"right", "正确"}
                        : !is_written    ? Text{"not written", "未完成"}
                        : log.is_wrong() ? Text{"wrong", "错误"}
                                         : Text{"not tested", "未测试"};
    std::string findings;
    for (const Kind kind : {Kind::Wrong, Kind::Untested, Kind::Remark}) {
        for (const std::string& note : is_written ? log.notes(kind) : std::vector<std::string>()) {
            findings += !as_tsv ? "\n    " : findings.empty() ? "" : " ";
            findings += (kind == Kind::Remark ? log.pick({"Remark: ", "提示："}) : "") + note;
        }
    }
    if (as_tsv) {
        std::cout << homework.assignment << '\t' << log.function << '\t' << result.english << '\t';
    } else {
        std::cout << log.function << ": " << log.pick(result);
    }
    std::cout << findings << '\n';
}

bool locale_is_chinese() {
    for (const char* name : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
        const char* value = std::getenv(name);
        if (value && *value) {
            return std::string(value).compare(0, 2, "zh") == 0;
        }
    }
#ifdef _WIN32
    return PRIMARYLANGID(GetUserDefaultUILanguage()) == LANG_CHINESE;
#else
    return false;
#endif
}

Text usage() {
    return {
        "Usage: selftest [--lang en|zh] [--seconds N] [--tsv]\n"
        "Tests the homework that it was built with. --seconds is each function's time, 20 by "
        "default.\n"
        "--tsv prints a line for each: assignment, function, result and finding.",
        "用法：selftest [--lang en|zh] [--seconds N] [--tsv]\n"
        "测试与它一起编译的作业。--seconds 是每个函数的时限，默认 20 秒。\n"
        "--tsv 让每个函数输出一行：作业、函数、结果和说明。"};
}

struct Options {
    bool chinese = locale_is_chinese(), as_tsv = false, help = false;
    int seconds = 20;
    std::string unknown;  // The first argument that cannot be used.
    int step = -1;        // Where there is no fork(), the program runs itself for each step.
};

Options parse(const std::vector<std::string>& words) {
    Options options;
    for (size_t i = 0; i < words.size(); ++i) {
        const std::string& word = words[i];
        const std::string value = i + 1 < words.size() ? words[i + 1] : "";
        const bool is_number = !value.empty() && value.size() < 5 &&
                               value.find_first_not_of("0123456789") == std::string::npos;
        if (word == "--tsv") {
            options.as_tsv = true;
        } else if (word == "--help" || word == "-h") {
            options.help = true;
        } else if (word == "--lang" && (value == "en" || value == "zh")) {
            options.chinese = words[++i] == "zh";
        } else if (word == "--seconds" && is_number && std::stoi(value) > 0) {
            options.seconds = std::stoi(words[++i]);
        } else if (word == "--step" && is_number && std::getenv("SELFTEST_LOG")) {
            options.step = std::stoi(words[++i]);
        } else if (options.unknown.empty()) {
            options.unknown.append(word).append(value.empty() ? "" : " ").append(value);
        }
    }
    return options;
}

int run(const Homework& homework, const Options& options) {
#ifdef _WIN32
    SetConsoleOutputCP(CP_UTF8);
#endif
    Log log{"", options.chinese, ""};
    if (!options.unknown.empty()) {
        throw std::runtime_error(log.pick(fill({"cannot use '{1}'\n{0}", "无法识别参数“{1}”\n{0}"},
                                               {usage(), verbatim(options.unknown)})));
    }
    if (options.help) {
        std::cout << log.pick(usage()) << '\n';
        return 0;
    }
    const std::vector<Step> steps = steps_for(homework);
    if (options.step >= 0) {
        const Step& step = steps.at(options.step);
        run_here(step, {std::getenv("SELFTEST_LOG"), options.chinese, step.function});
    }
    log.path = cv::tempfile(".log");
    if (!std::ofstream(log.path)) {
        throw std::runtime_error(
            log.pick({"cannot write a temporary file; set OPENCV_TEMP_PATH to a folder",
                      "无法写入临时文件，请把 OPENCV_TEMP_PATH 设为一个可写的文件夹"}));
    }
    if (!options.as_tsv) {
        std::cout << log.pick(fill({"Assignment {0}", "作业 {0}"}, {show(homework.assignment)}))
                  << std::endl;
    }
    for (size_t i = 0; i < steps.size(); ++i) {
        run_step(steps, i, log.about(steps[i].function), options.seconds);
    }
    bool all_right = true;
    for (const std::string& function : rows_of(steps, log)) {
        print_result(homework, log.about(function), options.as_tsv);
        all_right = all_right && log.about(function).is_right();
    }
    std::remove(log.path.c_str());
    std::remove((log.path + ".png").c_str());
    return all_right ? 0 : 1;
}

}  // namespace selftest

// Includes the student's sources. They come after the tests, which their macros then cannot reach.

// "int main(" becomes three declarations. The second learns the path of their main.cpp, in which
// the tests look up how it calls the functions.
#define main                                         \
    selftest_unused();                               \
    const char* const selftest_main_file = __FILE__; \
    auto selftest_their_main
#include "main.cpp"
#undef main
#include "rasterizer.cpp"
#if __has_include("Triangle.cpp")
#include "Triangle.cpp"
#endif
#if __has_include("Texture.cpp")
#include "Texture.cpp"
#endif

struct fragment_shader_payload;  // Only assignment 3 defines it.

// Calls whichever of the student's functions exist, with whichever parameters they have.

namespace selftest {

// A type whose objects make the call. std::is_invocable then tells whether it would compile.
#define SELFTEST_CALL(Name, call)                            \
    struct Name {                                            \
        template <class First, class... Rest>                \
        auto operator()(First&& first, Rest&&... rest) const \
            -> decltype((static_cast<void>(first), call)) {  \
            return call;                                     \
        }                                                    \
    }

SELFTEST_CALL(CallModel, get_model_matrix(first, rest...));
SELFTEST_CALL(CallView, get_view_matrix(first, rest...));
SELFTEST_CALL(CallRotation, get_rotation(first, rest...));
SELFTEST_CALL(CallProjection, get_projection_matrix(first, rest...));
SELFTEST_CALL(CallInside, insideTriangle(first, rest...));
SELFTEST_CALL(CallPhong, phong_fragment_shader(first, rest...));
SELFTEST_CALL(CallTexture, texture_fragment_shader(first, rest...));
SELFTEST_CALL(CallBump, bump_fragment_shader(first, rest...));
SELFTEST_CALL(CallDisplacement, displacement_fragment_shader(first, rest...));
SELFTEST_CALL(CallBilinear, first.getColorBilinear(rest...));
SELFTEST_CALL(CallDraw, first.draw(rest...));
SELFTEST_CALL(CallResolve, first.resolve(rest...));
SELFTEST_CALL(CallLoadColors, first.load_colors(rest...));
SELFTEST_CALL(CallSetFragmentShader, first.set_fragment_shader(rest...));
SELFTEST_CALL(CallSetTexture, first.set_texture(rest...));
SELFTEST_CALL(CallSetVertexShader, first.set_vertex_shader(rest...));

template <class Call, class... Arguments>
constexpr bool can = std::is_invocable_v<Call, Arguments...>;

// Eigen offers to convert between any two sizes of vector, and then fails to compile. This doesn't.
template <class Type>
using Exactly = std::reference_wrapper<Type>;

template <class Vector = Eigen::Vector3f>
Vector to_eigen(Vec v, double w = 1) {
    const std::array<float, 4> values{static_cast<float>(v.x), static_cast<float>(v.y),
                                      static_cast<float>(v.z), static_cast<float>(w)};
    Vector result;
    std::copy_n(values.data(), result.size(), result.data());
    return result;
}

Vec from_eigen(const Eigen::Vector3f& v) {
    return {v[0], v[1], v[2]};
}

template <class Theirs>
Matrix to_matrix(const Theirs& theirs) {
    Matrix result = identity;
    for (int row = 0; row < theirs.rows(); ++row) {
        for (int column = 0; column < theirs.cols(); ++column) {
            result.at(row).at(column) = theirs(row, column);
        }
    }
    return result;
}

template <class Call, class... Floats>
void bind_matrix(std::function<Matrix(Floats...)>& function) {
    if constexpr (can<Call, Floats...>) {
        function = [](Floats... values) { return to_matrix(Call{}(values...)); };
    }
}

// A view matrix may mirror z, for a projection that looks down +z. The tests then see the two as
// one.
template <class Call = CallView>
void allow_for_mirrored_view(Homework& homework) {
    if constexpr (can<Call, Eigen::Vector3f&>) {
        homework.projection = [theirs = homework.projection](auto... lens) {
            Matrix m = theirs(lens...);
            Eigen::Vector3f eye(0, 0, 5);
            if (project(m, {1, 1, -1}).x < 0 &&
                agree(project(to_matrix(Call{}(eye)), {1, 1, 0}), {1, 1, 5}, 1e-3)) {
                for (auto& row : m) {
                    row[2] = -row[2];
                }
            }
            return m;
        };
    }
}

template <class Axis, class Call = CallRotation>
void bind_rotation(Homework& homework) {
    if constexpr (can<Call, Exactly<Axis>, float>) {
        homework.rotation = [](Vec direction, float degrees) {
            Axis axis = to_eigen<Axis>(direction, 0);
            return to_matrix(Call{}(std::ref(axis), degrees));
        };
    } else if constexpr (can<Call, float, Exactly<Axis>>) {
        homework.rotation = [](Vec direction, float degrees) {
            Axis axis = to_eigen<Axis>(direction, 0);
            return to_matrix(Call{}(degrees, std::ref(axis)));
        };
    }
}

template <class Vertex>
std::array<Vertex, 3> to_vertices(const Corners& c) {
    return {to_eigen<Vertex>(c[0]), to_eigen<Vertex>(c[1]), to_eigen<Vertex>(c[2])};
}

template <class Vertex, class Call = CallInside>
void bind_inside(Homework& homework) {
    if constexpr (can<Call, float, float, Vertex*>) {
        homework.inside = [](float x, float y, const Corners& corners) -> bool {
            return Call{}(x, y, to_vertices<Vertex>(corners).data());
        };
    } else if constexpr (can<Call, float, float, std::array<Vertex, 3>>) {
        homework.inside = [](float x, float y, const Corners& corners) -> bool {
            return Call{}(x, y, to_vertices<Vertex>(corners));
        };
    } else if constexpr (can<Call, float, float, std::vector<Vertex>>) {
        homework.inside = [](float x, float y, const Corners& corners) -> bool {
            const auto vertices = to_vertices<Vertex>(corners);
            return Call{}(x, y, std::vector<Vertex>(vertices.begin(), vertices.end()));
        };
    }
}

template <class Payload>
using TextureOf = std::decay_t<decltype(*std::declval<Payload&>().texture)>;

template <class Call, class Payload>
void bind_shader(ShaderWithTexture& shader) {
    if constexpr (can<Call, Payload&>) {
        shader = [](const std::string& texture_file) -> Shader {
            using Image = TextureOf<Payload>;
            const auto image = std::make_shared<Image>(texture_file);
            return [image](const Fragment& f) {
                Payload payload;
                payload.color = to_eigen(f.colour);
                payload.normal = to_eigen(f.normal);
                payload.tex_coords = to_eigen<Eigen::Vector2f>(f.uv);
                if constexpr (std::is_pointer_v<decltype(payload.texture)>) {
                    payload.texture = image.get();
                } else {
                    payload.texture = image;
                }
                payload.view_pos = to_eigen(f.position);
                return from_eigen(Call{}(payload));
            };
        };
    }
}

template <class Image>
void bind_bilinear(Homework& homework) {
    if constexpr (std::is_invocable_r_v<Eigen::Vector3f, CallBilinear, Image&, float, float>) {
        homework.bilinear = [](const std::string& texture_file) -> Shader {
            return [image = std::make_shared<Image>(texture_file)](const Fragment& f) {
                return from_eigen(
                    CallBilinear{}(*image, static_cast<float>(f.uv.x), static_cast<float>(f.uv.y)));
            };
        };
    }
}

// scripts/mark defines SELFTEST_SETUP as main()'s own call that turns on anti-aliasing, such as
// set_msaa(true).
#define SELFTEST_TEXT(...) #__VA_ARGS__
#define SELFTEST_VALUE(...) SELFTEST_TEXT(__VA_ARGS__)

template <class Rasterizer>
std::unique_ptr<Rasterizer> make_rasterizer() {
    std::unique_ptr<Rasterizer> r;
    if constexpr (std::is_constructible_v<Rasterizer, int, int>) {
        r = std::make_unique<Rasterizer>(frame_size, frame_size);
    } else {
        // 4 does as a switch for anti-aliasing, as a number of samples, and as their root.
        r = std::make_unique<Rasterizer>(frame_size, frame_size, 4);
    }
#ifdef SELFTEST_SETUP
    r->SELFTEST_SETUP;
#endif
    return r;
}

template <class Rasterizer>
void start_frame(Rasterizer* r, const Matrix& projection) {
    Eigen::Matrix4f theirs, unmoved;
    for (int i = 0; i < 16; ++i) {
        theirs(i / 4, i % 4) = static_cast<float>(projection[i / 4][i % 4]);
        unmoved(i / 4, i % 4) = static_cast<float>(identity[i / 4][i % 4]);
    }
    r->clear(rst::Buffers::Color | rst::Buffers::Depth);
    r->set_model(unmoved);
    r->set_view(unmoved);
    r->set_projection(theirs);
}

template <class Rasterizer>
Frame read_frame(Rasterizer& r) {
    const auto copy = [](const auto& pixels) {
        Frame frame(3 * pixels.size());
        if (!frame.empty()) {
            std::copy_n(pixels[0].data(), frame.size(), frame.data());
        }
        return frame;
    };
    Picture picture{copy(r.frame_buffer())};
    if constexpr (can<CallResolve, Rasterizer&>) {
        if (picture.has_size() && picture.is_blank()) {
            r.resolve();
            return copy(r.frame_buffer());
        }
    }
    return picture.frame;
}

template <class Rasterizer>
Frame draw_coloured(const Drawing& drawing) {
    const auto r = make_rasterizer<Rasterizer>();
    Frame frame;
    for (const std::vector<Face>& faces : drawing.frames) {
        std::vector<Eigen::Vector3f> positions, colours;
        std::vector<Eigen::Vector3i> indices;
        for (const Face& face : faces) {
            const int first = static_cast<int>(positions.size());
            indices.emplace_back(first, first + 1, first + 2);
            for (const Vec corner : face.corners) {
                positions.push_back(to_eigen(corner));
                colours.push_back(to_eigen(face.is_back ? back_colour : front_colour));
            }
        }
        start_frame(r.get(), drawing.projection);
        r->draw(r->load_positions(positions), r->load_indices(indices), r->load_colors(colours),
                rst::Primitive::Triangle);
        frame = read_frame(*r);
    }
    return frame;
}

template <class Rasterizer, class Theirs, class Payload>
Frame draw_shaded(const Drawing& drawing) {
    const auto r = make_rasterizer<Rasterizer>();
    if constexpr (can<CallSetVertexShader, Rasterizer&, std::nullptr_t>) {
        r->set_vertex_shader([](const auto& vertex) { return vertex.position; });
    }
    using Image = TextureOf<Payload>;
    if constexpr (can<CallSetTexture, Rasterizer&, Image>) {
        r->set_texture(Image(drawing.texture_file));
    }
    r->set_fragment_shader([&](const Payload& in) {
        return to_eigen(drawing.shader({from_eigen(in.view_pos),
                                        from_eigen(in.normal),
                                        from_eigen(in.color),
                                        {in.tex_coords[0], in.tex_coords[1], 0},
                                        can<CallSetTexture, Rasterizer&, Image> && !in.texture}));
    });
    Frame frame;
    for (const std::vector<Face>& faces : drawing.frames) {
        std::vector<Theirs> triangles(faces.size());
        std::vector<Theirs*> list;
        for (const Face& face : faces) {
            list.push_back(&triangles[list.size()]);
            for (int i = 0; i < 3; ++i) {
                list.back()->setVertex(i, to_eigen<Eigen::Vector4f>(face.corners[i]));
                list.back()->setNormal(i, to_eigen(face.normals[i]));
                list.back()->setTexCoord(i, to_eigen<Eigen::Vector2f>(face.uvs[i]));
                list.back()->setColor(i, 148, 121, 92);
            }
        }
        start_frame(r.get(), drawing.projection);
        r->draw(list);
        frame = read_frame(*r);
    }
    return frame;
}

// The rasterizer's methods tell the assignments apart.
template <class Rasterizer, class Theirs, class Payload>
Homework bind_homework() {
    Homework homework;
    const std::string main_file = selftest_main_file;
    homework.main_code = read_code(main_file);
    for (const char* name : {"rasterizer.cpp", "Texture.hpp", "Texture.cpp"}) {
        homework.other_code +=
            ';' + read_code(main_file.substr(0, main_file.find_last_of("/\\") + 1) + name);
    }
#ifdef SELFTEST_SETUP
    homework.setup = SELFTEST_VALUE(SELFTEST_SETUP);
#endif
    bind_matrix<CallProjection>(homework.projection);
    if (homework.projection) {
        allow_for_mirrored_view(homework);
    }
    bind_inside<Eigen::Vector3f>(homework);
    bind_inside<Eigen::Vector4f>(homework);
    constexpr bool can_make = std::is_constructible_v<Rasterizer, int, int> ||
                              std::is_constructible_v<Rasterizer, int, int, int>;
    if constexpr (can<CallSetFragmentShader, Rasterizer&, std::nullptr_t>) {
        homework.assignment = 3;
        bind_shader<CallPhong, Payload>(homework.phong);
        bind_shader<CallTexture, Payload>(homework.texture);
        bind_shader<CallBump, Payload>(homework.bump);
        bind_shader<CallDisplacement, Payload>(homework.displacement);
        bind_bilinear<TextureOf<Payload>>(homework);
        if constexpr (can_make && can<CallDraw, Rasterizer&, std::vector<Theirs*>&>) {
            homework.draw = draw_shaded<Rasterizer, Theirs, Payload>;
        }
    } else if constexpr (can<CallLoadColors, Rasterizer&, std::vector<Eigen::Vector3f>&>) {
        homework.assignment = 2;
        using Colours =
            std::invoke_result_t<CallLoadColors, Rasterizer&, std::vector<Eigen::Vector3f>&>;
        if constexpr (can_make && can<CallDraw, Rasterizer&, rst::pos_buf_id, rst::ind_buf_id,
                                      Colours, rst::Primitive>) {
            homework.draw = draw_coloured<Rasterizer>;
        }
    } else {
        bind_matrix<CallModel>(homework.model);
        bind_rotation<Eigen::Vector3f>(homework);
        bind_rotation<Eigen::Vector4f>(homework);
    }
    return homework;
}

}  // namespace selftest

int main(int argc, char** argv) {
    try {
        return selftest::run(
            selftest::bind_homework<rst::rasterizer, Triangle, fragment_shader_payload>(),
            selftest::parse({argv + 1, argv + argc}));
    } catch (const std::exception& error) {
        std::cerr << "selftest: " << error.what() << '\n';
        return 2;
    }
}
