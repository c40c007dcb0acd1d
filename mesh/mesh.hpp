// A triangle mesh with its materials, as the model readers deliver it.
#pragma once

#include <Eigen/Core>
#include <Eigen/Geometry>
#include <cstddef>
#include <opencv2/core.hpp>
#include <string>
#include <utility>
#include <vector>

#include "../pipeline/settings.hpp"

namespace rst {

/// How part of a mesh is coloured: `color` x vertex colour x texel, each as a fraction of 255.
struct Material {
    std::string name;
    Eigen::Vector3f color{255, 255, 255};  ///< RGB, 0 to 255.
    Eigen::Vector3f emission{0, 0, 0};     ///< RGB that is added after lighting, times its texture.
    bool unlit = false;

    cv::Mat texture;  ///< CV_8UC4, BGRA, top row first; empty for none.
    cv::Mat emission_texture;
    std::string texture_name;    ///< The texture's file, even if no UVs let it be drawn.
    Wrap wrap_u = Wrap::Repeat;  ///< These four are as in TextureOptions.
    Wrap wrap_v = Wrap::Repeat;
    bool nearest = false;
    bool mipmaps = true;

    float opacity = 1;          ///< 0 to 1.
    float alpha_cutoff = 0.5F;  ///< Texels with less alpha (0 to 1) are holes; 0 makes none.
    /// The texture's alpha and Mesh::opacities multiply `opacity`. If `alpha_cutoff` is above 0,
    /// the product is then all or nothing.
    bool blends = false;
};

/// What colours a part that has both a material and vertex colours.
enum class ColorSource { Both, Material, Vertices };

/// Consecutive triangles that share a material.
struct MeshPart {
    std::size_t first_triangle = 0;
    std::size_t triangle_count = 0;
    int material = -1;  ///< An index into Mesh::materials, or -1 where the file names none.
    ColorSource color_source = ColorSource::Both;
};

/// Plain data: any number of threads may read one mesh. One with no triangles is a point cloud,
/// which may lack normals too.
struct Mesh {
    /// A point's coordinates in the file are `origin + position`. The origin is the model's
    /// centre if that lies more than 16 times its size from (0, 0, 0), where floats would blur it,
    /// and otherwise zero. The cameras in camera.hpp allow for it; a matrix of your own must too.
    Eigen::Vector3d origin = Eigen::Vector3d::Zero();
    Eigen::Vector3d up = Eigen::Vector3d::UnitY();  ///< As the file declares it.

    std::vector<Eigen::Vector3f> positions;   ///< In the file's units.
    std::vector<Eigen::Vector3f> normals;     ///< One unit vector a position.
    std::vector<Eigen::Vector3f> colors;      ///< RGB, 0 to 255; one a position, or none.
    std::vector<Eigen::Vector2f> tex_coords;  ///< v = 0 at the bottom; one a position, or none.
    std::vector<float> opacities;  ///< 0 to 1; one a position, or none. See Material::blends.
    /// Which normals are not the file's; one a position, or none. The normal map leaves those out.
    std::vector<bool> computed_normals;
    /// Whether `colors` are mixed over a triangle as linear light, as glTF has it. They are sRGB in
    /// any case.
    bool mixes_linear_colors = false;

    /// Indices into `positions`, in file order. A polygon of n corners gives n - 2 in a row.
    std::vector<Eigen::Vector3i> triangles;
    std::vector<bool> one_sided;  ///< Whose backs are not drawn; one a triangle, or none.

    std::vector<Material> materials;
    std::vector<MeshPart> parts;  ///< Covers `triangles` in order; or none, for no materials.

    /// The vertices as the file counts them, before any were split along seams and sharp edges.
    /// For STL and the formats read through Assimp, the distinct positions in order of first use.
    std::size_t file_vertex_count = 0;
    /// Which of those each position is; or none, if they are the same.
    std::vector<int> file_vertices;
    /// Those that no triangle uses, with their positions. Only these may be NaN.
    std::vector<std::pair<int, Eigen::Vector3f>> unused_vertices;

    /// A point cloud that the file has beside its faces, or none. A Scene draws it with them.
    std::vector<Mesh> clouds;
};

/// A mesh from arrays, as a reader would make it: recentred if need be, and with normals that are
/// smooth but for sharp edges. Colours (0 to 255) and texture coordinates come one a vertex, or
/// none. With no faces it is a point cloud. Throws std::invalid_argument, which names the argument.
Mesh make_mesh(std::vector<Eigen::Vector3d> vertices, const std::vector<Eigen::Vector3i>& faces,
               std::vector<Eigen::Vector3f> colors = {},
               std::vector<Eigen::Vector2f> tex_coords = {},
               std::vector<Eigen::Vector3f> face_colors = {});

/// The vertices in the file's order and coordinates, and the triangles as indices into those.
std::vector<Eigen::Vector3d> file_positions(const Mesh& mesh);
std::vector<Eigen::Vector3i> file_triangles(const Mesh& mesh);

/// A smooth unit normal for each position, out of the anticlockwise side. Triangles count by their
/// areas times their angles there, as in load_mesh(). Throws std::out_of_range for a bad index.
std::vector<Eigen::Vector3f> vertex_normals(const std::vector<Eigen::Vector3f>& positions,
                                            const std::vector<Eigen::Vector3i>& triangles);

/// The box round the vertices that are drawn, in the file's coordinates.
Eigen::AlignedBox3d bounds(const Mesh& mesh);

/// The sum of the triangles' areas, in the file's units squared.
double surface_area(const Mesh& mesh);

}  // namespace rst
