// The triangles of some draws on the screen, in any order and on all threads: for the stages that
// have no tiles.
#pragma once

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "pipeline/clip/clip.hpp"
#include "pipeline/tiles/vector_kernel.hpp"

namespace rst::pipeline {

// Up to a cluster's worth of a draw's triangles, in the order of its indices.
inline void project_run(const VectorKernel& kernel, const DrawCall& draw, int first, int count,
                        ProjectedFaces& projected, Outcodes& codes) {
    std::array<Face, max_cluster_size + spare_faces> faces{};
    for (int i = 0; i < count; ++i) {
        std::copy_n(draw.corners_of(first + i).data(), 3, faces[i].vertices.begin());
    }
    kernel.project(draw, faces.data(), count, projected, &codes);
}

// Calls visit(piece, worker). The kernel may be null; it only finds the same corners faster.
template <class Visitor>
void visit_pieces(const std::vector<const DrawCall*>& draws, const Crew& crew,
                  const VectorKernel* kernel, const Visitor& visit) {
    constexpr int job_triangles = 32 * max_cluster_size;
    std::vector<std::pair<const DrawCall*, int>> jobs;
    for (const DrawCall* draw : draws) {
        for (int left = draw->triangle_count(); left > 0; left -= job_triangles) {
            jobs.emplace_back(draw, draw->triangle_count() - left);
        }
    }
    crew.run(static_cast<int>(jobs.size()), [&](int job, int worker) {
        const auto [draw, start] = jobs[job];
        std::vector<Piece> pieces;
        ProjectedFaces projected;
        Outcodes codes;
        Piece whole{draw, 0, {}};
        const int count = std::min(job_triangles, draw->triangle_count() - start);
        for (int i = 0; i < count; ++i) {
            const int place = i % max_cluster_size;
            if (kernel != nullptr && place == 0) {
                project_run(*kernel, *draw, start + i, std::min(max_cluster_size, count - i),
                            projected, codes);
            }
            if (kernel != nullptr && codes.any[place] == 0) {
                whole.triangle = start + i;
                whole.corners = projected.corners(place);
                if (!draw->culls(whole.triangle, whole.signed_area())) {
                    visit(whole, worker);
                }
            } else if (kernel == nullptr || codes.all[place] == 0) {
                project_triangle(*draw, start + i, pieces);
                for (const Piece& piece : pieces) {
                    visit(piece, worker);
                }
            }
        }
    });
}

}  // namespace rst::pipeline
