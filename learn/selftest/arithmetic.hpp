// Vectors and matrices. They are not Eigen's, whose templates would double the time to compile.
#pragma once

#include "libraries.hpp"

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
