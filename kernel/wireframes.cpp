// Vectors find the triangles that reach a band, and the corners of plain ones.
#include "kernel/wireframes.hpp"

#include <algorithm>

#include "kernel/tiles/targets.hpp"
#include "kernel/vertices/triangles.hpp"
#include "pipeline/lines.hpp"

namespace rst::kernel {
namespace {

// Each band of rows projects every triangle for itself, so more would cost more than they share.
constexpr int max_bands = 16;
constexpr int min_band_triangles = 1000;

// Up to a cluster's worth of triangles. paint(x, y, color) sets a pixel.
template <class Paint>
void draw_edges(const DrawCall& draw, int first, const PixelBox& box, const Paint& paint) {
    const int count = std::min(draw.triangle_count() - first, max_cluster_size);
    std::array<Face, max_cluster_size + spare_faces> faces{};
    for (int i = 0; i < count; ++i) {
        std::copy_n(draw.corners_of(first + i).data(), 3, faces[i].vertices.begin());
    }
    const Color plain = pack(draw.surface.color) | opaque;
    ProjectedFaces projected;
    Outcodes codes;
    vector_code()->vertices.project(draw, faces.data(), count, projected, &codes);
    for (int i = 0; i < count; ++i) {
        const std::array<ScreenVertex, 3> v = projected.corners(i);
        const auto [top, bottom] = std::minmax({v[0].y, v[1].y, v[2].y});
        const bool is_clipped = codes.any[i] != 0;
        if (is_clipped ? codes.all[i] != 0
                       : bottom < box.top * subpixels || top > (box.bottom + 1) * subpixels) {
            continue;
        }
        for (int edge = 0; edge < 3; ++edge) {
            if (is_clipped || draw.surface.colors != nullptr) {
                draw_line(project_edge(draw, first + i, edge), draw, first + i, box, paint);
            } else {
                for_each_pixel(v[edge], v[(edge + 1) % 3], box,
                               [&](int x, int y, double /*t*/) { paint(x, y, plain); });
            }
        }
    }
}

template <class Paint>
void draw_in_bands(const std::vector<DrawCall>& draws, cv::Size size, const ThreadPool& pool,
                   const Paint& paint) {
    std::int64_t triangles = 0;
    for (const DrawCall& draw : draws) {
        triangles += draw.triangle_count();
    }
    const bool is_shared = pool.workers > 1 && triangles > min_band_triangles;
    const int bands = is_shared ? std::min(2 * pool.workers, max_bands) : 1;
    pool.run(bands, [&](int job, int /*worker*/) {
        // From the middle outwards, as that is where most lines are.
        const int place = bands / 2 + (job % 2 == 0 ? job / 2 : -1 - job / 2);
        const PixelBox box{0, size.height * place / bands, size.width - 1,
                           size.height * (place + 1) / bands - 1};
        for (const DrawCall& draw : draws) {
            for (int left = draw.triangle_count(); left > 0; left -= max_cluster_size) {
                draw_edges(draw, draw.triangle_count() - left, box, paint);
            }
        }
    });
}

}  // namespace

void draw_wireframes(const std::vector<DrawCall>& draws, const SampleBuffers& samples,
                     const ThreadPool& pool) {
    draw_in_bands(draws, samples.layout.size(), pool,
                  [&](int x, int y, Color color) { samples.fill_pixel(x, y, color); });
}

void draw_wireframes(const std::vector<DrawCall>& draws, cv::Mat& picture, const ThreadPool& pool) {
    const auto paint = [data = picture.data, step = picture.step[0], bytes = picture.step[1]](
                           int x, int y, Color color) {
        std::uint8_t* const pixel = data + y * step + x * bytes;
        for (int i = 0; i < 3; ++i) {
            pixel[i] = channel(color, i);
        }
        pixel[bytes - 1] = channel(color, static_cast<int>(bytes) - 1);  // Any alpha.
    };
    draw_in_bands(draws, picture.size(), pool, paint);
}

}  // namespace rst::kernel
