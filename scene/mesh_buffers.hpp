// Hands a mesh to a rasterizer, and draws it there.
#pragma once

#include <vector>

#include "../mesh/mesh.hpp"
#include "../rasterizer.hpp"

namespace rst {

/// A mesh's handles in one rasterizer.
struct MeshBuffers {
    struct Part {
        ind_buf_id indices;
        Surface surface;
        int material = -1;
    };

    pos_buf_id positions;
    std::optional<col_buf_id> colors;  ///< Even if no part uses them.
    std::vector<Part> parts;
};

/// Copies the mesh's vertices, triangles and textures into the rasterizer. A part with neither a
/// material nor vertex colours is light grey. Throws std::invalid_argument or std::out_of_range
/// for a mesh whose arrays do not fit each other, or that lacks the normals for its shading.
MeshBuffers load_buffers(BufferStore& target, const Mesh& mesh, Shading shading = Shading::Lit);

/// The same, as rst::Scene loads a mesh. Thousands of short parts are joined by their materials, as
/// each part is a draw, and a shader is told a triangle's number in the whole mesh.
MeshBuffers load_by_material(BufferStore& target, const Mesh& mesh);

/// Frees all that load_buffers() loaded.
void unload(BufferStore& target, const MeshBuffers& mesh);

/// Draws the parts in order. If they are the first draws since the depth was cleared,
/// rasterizer::triangle_ids() gives indices into Mesh::triangles.
void draw(rasterizer& target, const MeshBuffers& mesh, Primitive primitive = Primitive::Triangle);

}  // namespace rst
