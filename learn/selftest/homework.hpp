// The student's functions, as the tests see them.
#pragma once

#include "findings.hpp"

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
