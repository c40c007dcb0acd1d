// The triangle's edge functions, inside test, bounding box, barycentrics, perspective correction
// and interpolation.
#include "Triangle.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace rst {
namespace {

SubpixelPoint snapped(const Eigen::Vector3f& vertex) {
    return {std::llrint(vertex.x() * subpixels), std::llrint(vertex.y() * subpixels)};
}

// The cross product (to - from) x (p - from), written out in p's x and y.
EdgeFunction edge_through(SubpixelPoint from, SubpixelPoint to) {
    return {from.y - to.y, to.x - from.x, from.x * to.y - from.y * to.x};
}

// This is alpha a + beta b + gamma c, with 1 - beta - gamma for alpha. Written so, it gives three
// equal vertices exactly their value.
template <class Value>
Value mix(const std::array<Value, 3>& vertices, const Eigen::Vector3f& weights) {
    const auto& [a, b, c] = vertices;
    return a + ((b - a) * weights[1] + (c - a) * weights[2]);
}

}  // namespace

Edges edges_of(SubpixelPoint a, SubpixelPoint b, SubpixelPoint c) {
    if (signed_double_area(a, b, c) > 0) {
        return {edge_through(b, c), edge_through(c, a), edge_through(a, b)};
    }
    return {edge_through(c, b), edge_through(a, c), edge_through(b, a)};
}

bool inside(const Edges& edges, SubpixelPoint p) {
    for (const EdgeFunction& edge : edges) {
        const std::int64_t value = edge.at(p);
        if (value < 0 || (value == 0 && !edge.is_top_left())) {
            return false;
        }
    }
    return true;
}

std::array<double, 3> barycentrics(const Edges& edges, SubpixelPoint p) {
    // p cuts the triangle in three. A vertex's weight is the area of the part opposite it.
    const auto e0 = static_cast<double>(edges[0].at(p));
    const auto e1 = static_cast<double>(edges[1].at(p));
    const auto e2 = static_cast<double>(edges[2].at(p));
    const double per_area = 1 / (e0 + e1 + e2);
    return {e0 * per_area, e1 * per_area, e2 * per_area};
}

}  // namespace rst

rst::Edges Triangle::edges() const {
    return rst::edges_of(rst::snapped(v[0]), rst::snapped(v[1]), rst::snapped(v[2]));
}

rst::PixelBox Triangle::boundingBox(int width, int height) const {
    const auto [left, right] = std::minmax({v[0].x(), v[1].x(), v[2].x()});
    const auto [top, bottom] = std::minmax({v[0].y(), v[1].y(), v[2].y()});
    const auto pixel = [](float coordinate) { return static_cast<int>(std::floor(coordinate)); };
    return {std::max(pixel(left), 0), std::max(pixel(top), 0), std::min(pixel(right), width - 1),
            std::min(pixel(bottom), height - 1)};
}

// Equal steps on the screen are not equal steps in space, so the screen's barycentrics cannot mix
// the distances w. They can mix 1/w, which is what z holds: 1/w = alpha/w0 + beta/w1 + gamma/w2.
float Triangle::perspectiveCorrectDepth(const std::array<double, 3>& barycentrics) const {
    const auto [alpha, beta, gamma] = barycentrics;
    return static_cast<float>(alpha * v[0].z() + beta * v[1].z() + gamma * v[2].z());
}

// A colour c, like any other attribute, mixes as
//     c = (alpha c0/w0 + beta c1/w1 + gamma c2/w2) / (alpha/w0 + beta/w1 + gamma/w2).
// The barycentrics are three areas over their sum, and that sum cancels here, so the areas serve.
Eigen::Vector3f Triangle::perspectiveCorrectWeights(float x, float y) const {
    std::array<float, 3> area_per_w{};
    for (int i = 0; i < 3; ++i) {
        const Eigen::Vector3f& p = v[(i + 1) % 3];
        const Eigen::Vector3f& q = v[(i + 2) % 3];
        area_per_w[i] = ((p.x() - x) * (q.y() - y) - (p.y() - y) * (q.x() - x)) * per_w[i];
    }
    const float per_sum = 1 / (area_per_w[0] + area_per_w[1] + area_per_w[2]);
    const auto weight = [&](int i) {
        return std::min(std::max(-rst::max_weight, area_per_w[i] * per_sum), rst::max_weight);
    };
    return {1 - weight(1) - weight(2), weight(1), weight(2)};
}

// Assignment 3's first task.
rst::Attributes Triangle::interpolate(const Eigen::Vector3f& weights) const {
    const std::array<Eigen::Vector3f, 3> rgb{255 * color[0], 255 * color[1], 255 * color[2]};
    return {weights, rst::mix(rgb, weights), rst::mix(normal, weights),
            rst::mix(tex_coords, weights)};
}

Triangle::Triangle() {
    v.fill(Eigen::Vector3f::Zero());
    color.fill(Eigen::Vector3f::Zero());
    tex_coords.fill(Eigen::Vector2f::Zero());
    normal.fill(Eigen::Vector3f::Zero());
}

void Triangle::setVertex(int index, const Eigen::Vector3f& vertex) {
    v.at(index) = vertex;
}

void Triangle::setNormal(int index, const Eigen::Vector3f& direction) {
    normal.at(index) = direction;
}

void Triangle::setTexCoord(int index, float s, float t) {
    tex_coords.at(index) = {s, t};
}

void Triangle::setColor(int index, float r, float g, float b) {
    const Eigen::Array3f rgb(r, g, b);
    if (!(rgb >= 0 && rgb <= 255).all()) {
        throw std::invalid_argument("Triangle::setColor: each channel must be from 0 to 255");
    }
    color.at(index) = rgb / 255;
}

Eigen::Vector3f Triangle::getColor() const {
    return color[0] * 255;
}

std::array<Eigen::Vector4f, 3> Triangle::toVector4() const {
    const auto point = [](const Eigen::Vector3f& p) {
        return Eigen::Vector4f(p.x(), p.y(), p.z(), 1);
    };
    return {point(v[0]), point(v[1]), point(v[2])};
}
