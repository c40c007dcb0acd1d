// A triangle: its vertices and attributes, what lies inside it, and how to interpolate over it.
#pragma once

#include <Eigen/Core>
#include <array>
#include <cstdint>

namespace rst {

/// Vertices snap to 1/256 of a pixel, as on a GPU. The inside test is then exact integer
/// arithmetic, and two triangles that share an edge always agree on where it is.
constexpr int subpixel_bits = 8;
constexpr int subpixels = 1 << subpixel_bits;

/// A point in 1/256 pixels from the picture's top left corner, with y down.
struct SubpixelPoint {
    std::int64_t x = 0;
    std::int64_t y = 0;
};

/// Twice the triangle's area: positive if its corners run clockwise in the picture.
inline std::int64_t signed_double_area(SubpixelPoint a, SubpixelPoint b, SubpixelPoint c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// E(p) = a x + b y + c: zero on the edge's line, and positive on the triangle's side of it.
/// Its value is twice the area of the triangle that p forms with the edge (Pineda 1988).
struct EdgeFunction {
    std::int64_t a = 0;
    std::int64_t b = 0;
    std::int64_t c = 0;

    std::int64_t at(SubpixelPoint p) const { return a * p.x + b * p.y + c; }

    /// The fill rule. A point exactly on an edge belongs to the triangle whose left edge, or
    /// level top edge, that is: of two neighbours exactly one takes it.
    bool is_top_left() const { return a > 0 || (a == 0 && b > 0); }
};

/// Edge i lies opposite vertex i.
using Edges = std::array<EdgeFunction, 3>;

/// Each is positive inside, whichever way the corners run.
Edges edges_of(SubpixelPoint a, SubpixelPoint b, SubpixelPoint c);

/// The inside test: p is on the inner side of all three edges.
bool inside(const Edges& edges, SubpixelPoint p);

/// How much of each vertex there is at p, on the screen. They sum to 1.
std::array<double, 3> barycentrics(const Edges& edges, SubpixelPoint p);

/// Far outside a triangle, its weights are cut off at this, so that they stay finite.
constexpr float max_weight = 65536;

/// The pixels from (left, top) to (right, bottom), both included.
struct PixelBox {
    int left = 0;
    int top = 0;
    int right = -1;
    int bottom = -1;
};

/// What a triangle's vertices give one point of it.
struct Attributes {
    Eigen::Vector3f weights;  ///< How much of each vertex there is.
    Eigen::Vector3f color;    ///< RGB, 0 to 255.
    Eigen::Vector3f normal;
    Eigen::Vector2f tex_coords;
};

}  // namespace rst

/// Plain data, with the course's names. `index` is 0, 1 or 2; any other throws std::out_of_range.
class Triangle {
public:
    /// In the rasterizer, x and y are pixels from the top left corner and z is the inverse depth:
    /// 1/w in a perspective view, the eye-space z in an orthographic one. Larger is nearer.
    std::array<Eigen::Vector3f, 3> v;
    std::array<Eigen::Vector3f, 3> color;  ///< RGB, 0 to 1.
    std::array<Eigen::Vector2f, 3> tex_coords;
    std::array<Eigen::Vector3f, 3> normal;  ///< In eye space, out of the visible side.
    std::array<float, 3> per_w{1, 1, 1};    ///< Each vertex's 1/w, which is 1 without perspective.

    /// Everything else starts at zero.
    Triangle();

    Eigen::Vector3f a() const { return v[0]; }
    Eigen::Vector3f b() const { return v[1]; }
    Eigen::Vector3f c() const { return v[2]; }

    void setVertex(int index, const Eigen::Vector3f& vertex);
    void setNormal(int index, const Eigen::Vector3f& direction);
    void setTexCoord(int index, float s, float t);
    /// Takes 0 to 255, and throws std::invalid_argument for anything else.
    void setColor(int index, float r, float g, float b);

    /// The first vertex's colour, from 0 to 255.
    Eigen::Vector3f getColor() const;
    /// The vertices with w = 1.
    std::array<Eigen::Vector4f, 3> toVector4() const;

    // These read x and y as pixels, which must lie within a million of the origin.

    rst::Edges edges() const;
    /// The pixels of a width x height picture that the triangle could touch.
    rst::PixelBox boundingBox(int width, int height) const;

    /// The inverse depth at the point that has these barycentrics on the screen.
    float perspectiveCorrectDepth(const std::array<double, 3>& barycentrics) const;
    /// How much of each vertex there is, in space, at the point that (x, y) shows. They sum to 1.
    Eigen::Vector3f perspectiveCorrectWeights(float x, float y) const;
    /// The colour, the normal and the texture coordinates at the point that has these weights.
    rst::Attributes interpolate(const Eigen::Vector3f& weights) const;
};
