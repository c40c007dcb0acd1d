// A triangle mesh with its materials, as the model readers deliver it.
#pragma once

#include <Eigen/Core>
#include <Eigen/Geometry>
#include <cstddef>
#include <opencv2/core.hpp>
#include <string>
#include <vector>

#include "../pipeline/settings.hpp"

namespace rst {

/// How part of a mesh is coloured: `color` x vertex colour x texel, each as a fraction of 255.
struct Material {
    std::string name;
    Eigen::Vector3f color{255, 255, 255};  ///< RGB, 0 to 255.
    cv::Mat texture;                       ///< CV_8UC4, BGRA, top row first; empty for none.
    std::string texture_name;              ///< The texture's file, even if no UVs let it be drawn.
    Wrap wrap_u = Wrap::Repeat;
    Wrap wrap_v = Wrap::Repeat;
    float alpha_cutoff = 0.5F;  ///< Texels with less alpha (0 to 1) are holes; 0 makes none.
};

/// Consecutive triangles that share a material.
struct MeshPart {
    std::size_t first_triangle = 0;
    std::size_t triangle_count = 0;
    int material = -1;  ///< An index into Mesh::materials, or -1 where the file names none.
};

/// Plain data: any number of threads may read one mesh.
struct Mesh {
    /// A point's coordinates in the file are `origin + position`. The origin is the model's
    /// centre if that lies more than 16 times its size from (0, 0, 0), where floats would blur it,
    /// and otherwise zero. The cameras in camera.hpp allow for it; a matrix of your own must too.
    Eigen::Vector3d origin = Eigen::Vector3d::Zero();

    std::vector<Eigen::Vector3f> positions;   ///< In the file's units.
    std::vector<Eigen::Vector3f> normals;     ///< One unit vector a position.
    std::vector<Eigen::Vector3f> colors;      ///< RGB, 0 to 255; one a position, or none.
    std::vector<Eigen::Vector2f> tex_coords;  ///< v = 0 at the bottom; one a position, or none.

    /// Indices into `positions`, in file order. A polygon of n corners gives n - 2 in a row.
    std::vector<Eigen::Vector3i> triangles;

    std::vector<Material> materials;
    std::vector<MeshPart> parts;  ///< Covers `triangles` in order; or none, for no materials.

    /// The vertices as the file counts them, before any were split along seams and sharp edges.
    /// For STL and the formats read through Assimp, the distinct positions.
    std::size_t file_vertex_count = 0;
};

/// The box round the vertices that triangles use, in the file's coordinates.
Eigen::AlignedBox3d bounds(const Mesh& mesh);

/// The sum of the triangles' areas, in the file's units squared.
double surface_area(const Mesh& mesh);

}  // namespace rst
