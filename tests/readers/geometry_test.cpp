// What becomes of any reader's faces: triangles, normals and precision.
#include <random>
#include <sstream>

#include "mesh/triangulate.hpp"
#include "tests/readers/reader_fixture.hpp"

namespace rst::test {
namespace {

using Ring = std::vector<Point2>;

const double full_turn = 2 * std::acos(-1.0);

double shoelace_area(const Ring& ring) {
    double area = 0;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Point2& next = ring[(i + 1) % ring.size()];
        area += (ring[i][0] * next[1] - next[0] * ring[i][1]) / 2;
    }
    return area;
}

/// Signed areas always add up to the polygon's. Unsigned ones do only if no triangle is folded.
void expect_exact_cover(const Ring& ring) {
    const auto triangles = triangulate(ring).value_or(std::vector<IndexTriple>());
    ASSERT_EQ(triangles.size(), ring.size() - 2);
    double area = 0;
    for (const IndexTriple& t : triangles) {
        area += std::abs(shoelace_area({ring[t[0]], ring[t[1]], ring[t[2]]}));
    }
    EXPECT_NEAR(area, shoelace_area(ring), 1e-9 * area);
}

Point2 polar(double radius, double turns) {
    return {radius * std::cos(full_turn * turns), radius * std::sin(full_turn * turns)};
}

/// A ring of points at z = 0, and faces that join each side to an apex on the z axis.
std::string cone(int sides, double height) {
    std::ostringstream text;
    text.precision(12);
    text << "v 0 0 " << height << '\n';
    for (int i = 0; i < sides; ++i) {
        const Point2 point = polar(1, static_cast<double>(i) / sides);
        text << "v " << point[0] << ' ' << point[1] << " 0\n";
        text << "f 1 " << i + 2 << ' ' << (i + 1) % sides + 2 << '\n';
    }
    return text.str();
}

/// A capped prism round the z axis, with every point repeated in every face.
std::string prism_stl(int sides) {
    std::ostringstream text;
    const auto facet = [&](const std::vector<std::pair<int, int>>& corners) {
        text << "facet normal 0 0 0\nouter loop\n";
        for (const auto& [side, z] : corners) {
            const Point2 point = polar(1, static_cast<double>(side % sides) / sides);
            text << "vertex " << point[0] << ' ' << point[1] << ' ' << z << '\n';
        }
        text << "endloop\nendfacet\n";
    };
    for (int i = 0; i < sides; ++i) {
        facet({{i, 0}, {i + 1, 0}, {i + 1, 1}});
        facet({{i, 0}, {i + 1, 1}, {i, 1}});
        if (i >= 2) {
            facet({{0, 1}, {i - 1, 1}, {i, 1}});
        }
    }
    return "solid\n" + text.str() + "endsolid\n";
}

Eigen::Vector3f face_normal(const Mesh& mesh, const Eigen::Vector3i& t) {
    const Eigen::Vector3f& a = mesh.positions[t[0]];
    return (mesh.positions[t[1]] - a).cross(mesh.positions[t[2]] - a).normalized();
}

bool is_flat_shaded(const Mesh& mesh) {
    return all(mesh.triangles, [&](const Eigen::Vector3i& t) {
        return all(t, [&](int i) { return mesh.normals[i].dot(face_normal(mesh, t)) > 0.9999F; });
    });
}

TEST(Triangulation, CoversRandomStarsAndSkylinesExactly) {
    std::mt19937 random(1);
    for (int trial = 0; trial < 500; ++trial) {
        const int count = 4 + trial % 30;
        Ring star;
        // Whole numbers put many corners in line, and repeat some.
        Ring skyline{{0, 0}, {static_cast<double>(count), 0}};
        for (int i = 0; i < count; ++i) {
            star.push_back(polar(static_cast<double>(1 + random() % 9), 1.0 * i / count));
            const auto height = static_cast<double>(1 + random() % 3);
            skyline.push_back({static_cast<double>(count - i), height});
            skyline.push_back({static_cast<double>(count - i - 1), height});
        }
        std::rotate(skyline.begin(), skyline.begin() + trial % count, skyline.end());
        expect_exact_cover(star);
        expect_exact_cover(skyline);
    }
}

TEST(Triangulation, LeavesABridgedHoleOpen) {
    Ring frame{{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}};
    for (std::size_t start = 0; start < frame.size(); ++start) {
        expect_exact_cover(frame);
        std::rotate(frame.begin(), frame.begin() + 1, frame.end());
    }
}

TEST(Triangulation, StaysWithinItsWorkLimitOnHugeGearsCombsAndSpirals) {
    constexpr int count = 20000;
    Ring gear;
    Ring comb{{0, -1}, {count, -1}};
    Ring spiral(count);
    for (int i = 0; i < count; ++i) {
        gear.push_back(polar(1 + i % 2, 1.0 * i / count));
        comb.push_back({static_cast<double>(count - i), 50.0 * (i % 2)});
    }
    for (int i = 0; i < count / 2; ++i) {
        spiral[i] = polar(1.5 + i / 200.0, i / 200.0);
        spiral[count - 1 - i] = polar(1 + i / 200.0, i / 200.0);
    }
    expect_exact_cover(gear);
    expect_exact_cover(comb);
    expect_exact_cover(spiral);
}

TEST_F(Reader, ConcavePolygonsKeepTheirAreaAndWinding) {
    EXPECT_EQ(surface_area(load(sample("concave_L.obj"))), 3);
    const Mesh clockwise = load(sample("concave_U_cw.obj"));
    EXPECT_EQ(clockwise.triangles.size(), 6U);
    EXPECT_EQ(surface_area(clockwise), 7);
    const Mesh dart = load("a.obj",
                           "v 0 0 0\nv 0 2 1\nv 0 4 0\nv 0 2 3\n"
                           "vt 0 0\nvt 2 1\nvt 4 0\nvt 2 3\nf 1/1 2/2 3/3 4/4\n");
    EXPECT_EQ(surface_area(dart), 4);
    for (std::size_t i = 0; i < dart.positions.size(); ++i) {
        EXPECT_TRUE(is_near(dart.normals[i], {1, 0, 0}));
        EXPECT_TRUE(is_near(dart.tex_coords[i], {dart.positions[i].y(), dart.positions[i].z()}));
    }
}

TEST_F(Reader, TrianglesKeepTheirFileOrderEvenWithNoArea) {
    const Mesh mesh = load("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 3 3 3\nf 1 2 1\nf 2 3 1\n");
    ASSERT_EQ(mesh.triangles.size(), 3U);
    EXPECT_TRUE(is_near(mesh.positions[mesh.triangles[0][0]], {0, 1, 0}));
    EXPECT_TRUE(is_near(mesh.positions[mesh.triangles[2][0]], {1, 0, 0}));
}

TEST_F(Reader, AModelFarFromTheOriginKeepsItsShape) {
    const Mesh mesh = load(sample("far.obj"));
    EXPECT_NEAR(surface_area(mesh), tetrahedron_area(0.15, 0.2, 0.35), 1e-7);
    EXPECT_NEAR(bounds(mesh).max().y(), 5400000.2, 1e-6);
    EXPECT_TRUE(load(sample("base.obj")).origin.isZero());
}

TEST_F(Reader, NormalsComeFromTheFileWhereUsable) {
    const Mesh mesh = load("a.obj",
                           "v 0 0 0\nv 1 0 0\nv 0 1 0\nvn 0 3 4\nvn 0 0 0\nvn -1.#IND nan 1\n"
                           "f 1//1 2//2 3//3\n");
    EXPECT_TRUE(is_near(mesh.normals.at(0), {0, 0.6F, 0.8F}));
    EXPECT_TRUE(is_near(mesh.normals.at(1), {0, 0, 1}));
    EXPECT_TRUE(is_near(mesh.normals.at(2), {0, 0, 1}));
}

TEST_F(Reader, SharpEdgesStaySharp) {
    EXPECT_TRUE(is_flat_shaded(load(sample("b_zeronormal.stl"))));
    EXPECT_TRUE(is_flat_shaded(load("a.stl", prism_stl(8))));
}

TEST_F(Reader, FacesThatShareOnlyAPointAreNotSmoothedTogether) {
    EXPECT_TRUE(is_flat_shaded(
        load("a.obj", "v 0 0 0\nv 9 -1 0\nv 9 1 0\nv -9 1 2\nv -9 -1 2\nf 1 2 3\nf 1 4 5\n")));
}

TEST_F(Reader, ACylinderHasRadialNormalsAndAFlatCap) {
    const Mesh mesh = load("a.stl", prism_stl(24));
    EXPECT_EQ(mesh.positions.size(), 3U * 24);
    for (const Eigen::Vector3i& triangle : mesh.triangles) {
        const bool is_cap = face_normal(mesh, triangle).z() > 0.5F;
        for (const int i : {triangle[0], triangle[1], triangle[2]}) {
            const std::vector<float> radial{mesh.positions[i].x(), mesh.positions[i].y(), 0};
            EXPECT_TRUE(is_near(mesh.normals[i], is_cap ? std::vector<float>{0, 0, 1} : radial));
        }
    }
}

TEST_F(Reader, AVertexMayBeSharedByAHundredThousandFaces) {
    const Mesh disc = load("a.obj", cone(100000, 0));
    EXPECT_EQ(disc.positions.size(), 100001U);
    EXPECT_NEAR(surface_area(disc), full_turn / 2, 1e-4);
    // At a sharp tip each face keeps a normal of its own.
    const Mesh spire = load("a.obj", cone(100000, 5));
    EXPECT_NEAR(spire.normals[spire.triangles[0][0]].z(), 1 / std::hypot(1, 5), 1e-2);
}

}  // namespace
}  // namespace rst::test
