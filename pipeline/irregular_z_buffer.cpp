// The plain loop's tests, on the positions in a triangle's box in place of its samples.
#include "pipeline/irregular_z_buffer.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <opencv2/core.hpp>
#include <utility>

#include "pipeline/fragment_shader.hpp"

namespace rst::pipeline {

namespace {

int to_subpixels(float coordinate) {
    return cvRound((coordinate + 0.5) * subpixels);
}

}  // namespace

// A counting sort, in bands of the frame's rows.
SamplePositions::SamplePositions(cv::Mat2f map_points, cv::Size frame,
                                 const platform::ThreadPool& pool)
    : points(std::move(map_points)),
      x(1, static_cast<int>(points.total()) + spares * frame.height),
      y(x.size()),
      starts(frame.height, frame.width + 1),
      places(points.size()) {
    constexpr int bands = 8;
    const auto top_of = [&](int band) { return frame.height * band / bands; };
    // Each row of the maps, cut where it passes from band to band.
    struct Run {
        int row, begin, end;
    };
    std::array<std::array<std::vector<Run>, bands>, bands> runs;
    pool(bands, [&](int part) {
        for (int row = points.rows * part / bands; row < points.rows * (part + 1) / bands; ++row) {
            const cv::Vec2f* const own = points[row];
            for (int begin = 0, end = 1; begin < points.cols; begin = end++) {
                if (own[begin][0] == nowhere) {
                    places(row, begin) = -1;
                    continue;
                }
                const int band =
                    ((to_subpixels(own[begin][1]) / subpixels + 1) * bands - 1) / frame.height;
                const cv::Range within(top_of(band) * subpixels, top_of(band + 1) * subpixels);
                const auto stays = [&](int at) { return at >= within.start && at < within.end; };
                while (end < points.cols && stays(to_subpixels(own[end][1]))) {
                    ++end;
                }
                runs[part][band].push_back({row, begin, end});
            }
        }
    });
    std::array<int, bands + 1> firsts{};
    for (int band = 0; band < bands; ++band) {
        firsts[band + 1] = firsts[band] + spares * (top_of(band + 1) - top_of(band));
        for (const auto& part : runs) {
            for (const Run& run : part[band]) {
                firsts[band + 1] += run.end - run.begin;
            }
        }
    }
    pool(bands, [&](int band) {
        const auto for_each_point = [&, all = starts[0], step = starts.cols](const auto& visit) {
            for (const auto& part : runs) {
                for (const auto [row, begin, end] : part[band]) {
                    const cv::Vec2f* const own = points[row];
                    int* const place = places[row];
                    for (int i = begin; i < end; ++i) {
                        const cv::Point at(to_subpixels(own[i][0]), to_subpixels(own[i][1]));
                        visit(at, all[(at.y >> subpixel_bits) * step + (at.x >> subpixel_bits)],
                              place[i]);
                    }
                }
            }
        };
        for (int row = top_of(band); row < top_of(band + 1); ++row) {
            std::fill_n(starts[row], starts.cols, 0);
        }
        for_each_point([](cv::Point /*at*/, int& count, int& /*place*/) { ++count; });
        for (int row = top_of(band), first = firsts[band]; row < top_of(band + 1); ++row) {
            starts(row, 0) += first;
            first =
                std::partial_sum(starts[row], starts[row] + starts.cols, starts[row])[-1] + spares;
            std::fill_n(&x(0, first - spares), spares, 0);
            std::fill_n(&y(0, first - spares), spares, 0);
        }
        for_each_point([xs = x[0], ys = y[0]](cv::Point at, int& start, int& place) {
            const int own = place = --start;
            xs[own] = at.x;
            ys[own] = at.y;
        });
    });
}

void IrregularZBuffer::use(const SamplePositions& chosen) {
    positions = &chosen;
    inverse_depths.resize(chosen.x.cols);
    ids.resize(chosen.x.cols);
}

void IrregularZBuffer::clear(cv::Range rows) {
    const cv::Mat1i& starts = positions->starts;
    for (int y = rows.start; y < rows.end; ++y) {
        const int count = starts(y, starts.cols - 1) - starts(y, 0);
        std::fill_n(&inverse_depths[starts(y, 0)], count, nothing_drawn);
        std::fill_n(&ids[starts(y, 0)], count, no_triangle);
    }
}

void IrregularZBuffer::add(const ClippedTriangle& clipped, cv::Range rows) {
    const Triangle t = clipped.on_screen();
    const Edges edges = t.edges();
    const auto id = static_cast<Color>(clipped.id());
    const auto is_solid = [&](int i) {
        const cv::Point2f at =
            cv::Point2f(cv::Point(positions->x(0, i), positions->y(0, i))) / subpixels;
        const Eigen::Vector3f weights = t.perspectiveCorrectWeights(at.x, at.y);
        return FragmentShader(clipped, 1).solid_samples(weights, 0, 0) != 0;
    };
    const PixelBox box = clipped.box(positions->pixels_in(rows));
    for (int y = box.top; y <= box.bottom && box.left <= box.right; ++y) {
        for (int i = positions->starts(y, box.left); i < positions->starts(y, box.right + 1); ++i) {
            const SubpixelPoint at{positions->x(0, i), positions->y(0, i)};
            if (!inside(edges, at)) {
                continue;
            }
            const float inverse_depth = t.perspectiveCorrectDepth(barycentrics(edges, at));
            const bool is_nearer = inverse_depth > inverse_depths[i] ||
                                   (inverse_depth == inverse_depths[i] && id < ids[i]);
            if (is_nearer && (!clipped.draw->surface.has_holes() || is_solid(i))) {
                inverse_depths[i] = inverse_depth;
                ids[i] = id;
            }
        }
    }
}

void IrregularZBuffer::write(cv::Range rows, const MapWriter& writer) const {
    const cv::Mat1i& places = positions->places;
    std::vector<Color> row(places.cols);
    for (int y = rows.start; y < rows.end; ++y) {
        std::transform(places[y], places[y] + places.cols, row.begin(),
                       [&](int place) { return place < 0 ? no_triangle : ids[place]; });
        writer.write_row(y, row.data(), positions->points[y]);
    }
}

}  // namespace rst::pipeline
