// The plain loop's tests, on the probes in a triangle's box in place of its samples.
#include "pipeline/outputs/probes.hpp"

#include <numeric>
#include <optional>

#include "pipeline/clip/piece_jobs.hpp"
#include "pipeline/fragments/plain_shader.hpp"
#include "pipeline/outputs/map_writer.hpp"

namespace rst::pipeline {
namespace {

// Larger is nearer, or as near and drawn earlier. 0 is no triangle.
std::uint64_t hit_of(float nearness, std::int64_t id) {
    const auto bits = static_cast<std::uint32_t>(scalar::bits_of(nearness + 0.0F));
    const std::uint32_t ordered = bits >> 31 != 0 ? ~bits : bits | 1U << 31;
    return std::uint64_t{ordered} << 32 | (no_triangle - static_cast<Color>(id));
}

}  // namespace

Probes::Probes(cv::Mat2f points, cv::Size frame)
    : points_(std::move(points)),
      frame_(frame),
      sorted_(points_.total()),
      starts_(frame.area() + 1),
      places_(points_.size()) {
    const auto snapped = [](const cv::Vec2f& point) {
        return cv::Point(cvRound((point[0] + 0.5) * subpixels),
                         cvRound((point[1] + 0.5) * subpixels));
    };
    const auto start_of = [&](cv::Point at) -> int& {
        return starts_.at(at.y / subpixels * frame.width + at.x / subpixels);
    };
    for (const cv::Vec2f& point : points_) {
        ++start_of(snapped(point));
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    auto place = places_.begin();
    for (const cv::Vec2f& point : points_) {
        *place = --start_of(snapped(point));
        sorted_[*place++] = snapped(point);
    }
}

void Probes::test(const Piece& piece, Hits& hits) const {
    const auto& [a, b, c] = piece.corners;
    const int left = std::max(std::min({a.x, b.x, c.x}), 0) / subpixels;
    const int top = std::max(std::min({a.y, b.y, c.y}), 0) / subpixels;
    const int right = std::min(std::max({a.x, b.x, c.x}) >> subpixel_bits, frame_.width - 1);
    const int bottom = std::min(std::max({a.y, b.y, c.y}) >> subpixel_bits, frame_.height - 1);
    const std::int64_t sign = piece.signed_area() > 0 ? 1 : -1;
    const double per_area = 1 / static_cast<double>(sign * piece.signed_area());
    std::optional<PlainShader> holes;
    for (int y = top; y <= bottom && left <= right; ++y) {
        const int* const row = &starts_[static_cast<std::size_t>(y) * frame_.width];
        for (int i = row[left]; i < row[right + 1]; ++i) {
            const SubpixelPoint p{sorted_[i].x, sorted_[i].y};
            const std::array<std::int64_t, 3> areas{sign * signed_double_area(p, b, c),
                                                    sign * signed_double_area(p, c, a),
                                                    sign * signed_double_area(p, a, b)};
            // A probe on an edge is in both triangles, and the depth test picks one.
            if ((areas[0] | areas[1] | areas[2]) < 0) {
                continue;
            }
            const double sum = static_cast<double>(areas[0]) * a.nearness +
                               static_cast<double>(areas[1]) * b.nearness +
                               static_cast<double>(areas[2]) * c.nearness;
            const std::uint64_t hit = hit_of(static_cast<float>(sum * per_area), piece.id());
            std::uint64_t best = hits[i].load(std::memory_order_relaxed);
            if (hit > best && piece.draw->has_holes()) {
                const Eigen::Vector3f weights = piece.on_screen().perspectiveCorrectWeights(
                    static_cast<float>(p.x) / subpixels, static_cast<float>(p.y) / subpixels);
                if ((holes ? *holes : holes.emplace(piece)).solid_samples(weights, 0, 0) == 0) {
                    continue;
                }
            }
            while (hit > best &&
                   !hits[i].compare_exchange_weak(best, hit, std::memory_order_relaxed)) {
            }
        }
    }
}

void Probes::read_maps(const std::vector<DrawCall>& draws, const Crew& crew, Kernel kernel,
                       int wanted, Maps& maps, Hits& hits) const {
    const MapWriter writer(wanted, points_.size(), DrawRange(draws), maps);
    // Until they are read, and so emptied again, they are not the caller's.
    Hits own = hits.size() == sorted_.size() ? std::exchange(hits, Hits()) : Hits(sorted_.size());
    std::vector<const DrawCall*> all;
    all.reserve(draws.size());
    for (const DrawCall& draw : draws) {
        all.push_back(&draw);
    }
    visit_pieces(all, crew, kernel == Kernel::Vector ? vector_kernel() : nullptr,
                 [&](const Piece& piece, int /*worker*/) { test(piece, own); });
    crew.run_rows(points_.rows, [&](int y) {
        std::vector<Color> ids(points_.cols);
        const int* const places = places_[y];
        for (std::size_t x = 0; x < ids.size(); ++x) {
            std::atomic<std::uint64_t>& hit = own[places[x]];
            ids[x] = no_triangle - static_cast<Color>(hit.load(std::memory_order_relaxed));
            hit.store(0, std::memory_order_relaxed);
        }
        writer.write_row(y, ids, points_[y]);
    });
    hits = std::move(own);
}

}  // namespace rst::pipeline
