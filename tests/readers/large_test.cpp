// Files that are large enough to be shared among threads.
#include <algorithm>
#include <array>
#include <cstring>
#include <sstream>

#include "tests/readers/reader_fixture.hpp"

namespace rst::test {
namespace {

constexpr int grid_side = 130;  // In points.

// A flat grid of unit squares, a row at a time. Rows take turns with two materials, and odd ones
// are cut into triangles. A corner's UV is its place. Only the later half has colours.
std::string grid_obj(const std::string& space, int first_row_counting_back) {
    std::ostringstream text;
    text << "mtllib m.mtl\n";
    for (int y = 0; y < grid_side; ++y) {
        for (int x = 0; x < grid_side; ++x) {
            text << "v " << x << ".000000 " << y << ".000000" << space << "0.000000"
                 << (2 * y >= grid_side ? " 1 0 0\n" : "\n") << "vt " << x << ' ' << y << '\n';
        }
        const auto corner = [&](int x, int row) {
            const int index = (row - (y >= first_row_counting_back ? y + 1 : 0)) * grid_side + x;
            const std::string number = std::to_string(index < 0 ? index : index + 1);
            return std::string(space).append(number).append("/").append(number);
        };
        text << "usemtl " << (y % 2 == 0 ? "a" : "b") << "\ns " << y % 3 << '\n';
        for (int x = 1; x < grid_side && y > 0; ++x) {
            text << "f" << corner(x - 1, y - 1) << corner(x, y - 1) << corner(x, y)
                 << (y % 2 == 0 ? "" : "\nf" + corner(x - 1, y - 1) + corner(x, y))
                 << corner(x - 1, y) << '\n';
        }
    }
    return text.str();
}

void expect_the_grid(const Mesh& mesh) {
    constexpr std::size_t row_triangles = std::size_t{2} * (grid_side - 1);
    ASSERT_EQ(mesh.triangles.size(), row_triangles * (grid_side - 1));
    ASSERT_EQ(mesh.parts.size(), grid_side - 1U);
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
        const int square = static_cast<int>(i / 2);
        const int first = square + square / (grid_side - 1);
        const Eigen::Vector3i expected = i % 2 == 0 ? Eigen::Vector3i(0, 1, grid_side + 1)
                                                    : Eigen::Vector3i(0, grid_side + 1, grid_side);
        for (int corner = 0; corner < 3; ++corner) {
            const int vertex = mesh.triangles[i][corner];
            const int point = first + expected[corner];
            const Eigen::Vector2i place(point % grid_side, point / grid_side);
            ASSERT_EQ(mesh.file_vertices[vertex], point);
            ASSERT_EQ(mesh.positions[vertex].head<2>(), place.cast<float>());
            ASSERT_EQ(mesh.tex_coords[vertex], place.cast<float>());
            ASSERT_EQ(mesh.normals[vertex], Eigen::Vector3f(0, 0, 1));
            ASSERT_EQ(mesh.colors[vertex].y(), 2 * place.y() >= grid_side ? 0 : 255);
        }
    }
    for (std::size_t row = 0; row < mesh.parts.size(); ++row) {
        EXPECT_EQ(mesh.parts[row].triangle_count, row_triangles);
        EXPECT_EQ(mesh.materials.at(mesh.parts[row].material).name, row % 2 == 0 ? "b" : "a");
    }
}

TEST_F(Reader, ALargeObjIsReadAlikeWhereverItsPiecesEnd) {
    folder.write("m.mtl", "newmtl a\nnewmtl b\n");
    std::string text = grid_obj(" ", grid_side);
    expect_the_grid(load("plain.obj", text));
    expect_the_grid(load("continued.obj", grid_obj(" \\\r\n", grid_side)));
    expect_the_grid(load("backwards.obj", grid_obj(" ", grid_side / 2)));
    std::replace(text.begin(), text.end(), '\n', '\r');
    expect_the_grid(load("old-mac.obj", text));
}

TEST_F(Reader, AFaultFarIntoALargeObjIsNamedByItsLine) {
    const std::string text = grid_obj(" ", grid_side);
    const std::size_t middle = text.find("\nv ", text.size() / 3) + 1;
    const std::string line =
        "line " + std::to_string(std::count(text.data(), text.data() + middle, '\n') + 1) + ": ";
    const auto with = [&](const char* more) { return std::string(text).insert(middle, more); };
    EXPECT_TRUE(mentions(error_of("a.obj", with("v 1 2 x\n")), line + "'x' is not"));
    EXPECT_TRUE(mentions(error_of("a.obj", with("v 1 2 nan\n")), line + "a value is NaN"));
    EXPECT_TRUE(mentions(error_of("a.obj", with("f 1 2 99999\n")), line + "a face uses vertex"));
    load("a.obj", with("odd\nodd\n") + "odd\n");
    EXPECT_TRUE(mentions(warnings, line + "skipped the unknown"));
    EXPECT_EQ(warnings.find("unknown"), warnings.rfind("unknown"));
}

TEST_F(Reader, AnStlFileIsWeldedThoughItHasFarMorePointsThanAClosedSurface) {
    constexpr int count = 5000;
    std::string bytes(84 + 50 * count, '\0');  // A count of 0 is taken from the size.
    for (int i = 0; i < count; ++i) {
        const auto x = static_cast<float>(i);
        const std::array<float, 9> corners{x, 0, 0, x + 1, 0, 0, x, 1, 0};
        std::memcpy(&bytes[84 + 50 * i + 12], corners.data(), sizeof corners);
    }
    const Mesh mesh = load("teeth.stl", bytes);
    EXPECT_EQ(mesh.file_vertex_count, 2U * count + 1);
    EXPECT_DOUBLE_EQ(surface_area(mesh), count / 2.0);
}

}  // namespace
}  // namespace rst::test
