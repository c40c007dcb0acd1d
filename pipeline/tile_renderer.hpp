// Runs the vector kernel's three stages on threads: project vertices, bin triangles, draw tiles.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <opencv2/core/mat.hpp>
#include <optional>
#include <vector>

#include "pipeline/bins.hpp"
#include "pipeline/vector_kernel.hpp"

namespace rst::pipeline {

// Rendering needs vector_kernel() to exist. Memory is kept from one frame to the next.
class TileRenderer {
public:
    // More work than this is rendered in several rounds, so that memory stays bounded.
    struct Budget {
        std::size_t vertices = std::size_t{1} << 24;
        std::size_t draws = std::size_t{1} << 24;
        std::int64_t bin_bytes = max_bin_bytes;
    };

    void set_budget(const Budget& budget) { budget_ = budget; }
    void set_threads(int threads);
    int threads() const { return threads_; }

    // The samples must be prepared, here and in resolve().
    void render(DrawRange draws, SampleBuffer& samples);
    cv::Mat resolve(SampleBuffer& samples);
    // The picture of the draws over a blank frame, if they fit in one round.
    std::optional<cv::Mat> render_picture(DrawRange draws, const SampleBuffer& blank);

private:
    // Makes a batch of as many draws as fit, and returns the rest.
    DrawRange project_batch(DrawRange draws);
    void project_vertices(std::size_t begin, std::size_t end);
    // Bins the batch's triangles from `begin` on, and returns the first that did not fit.
    std::int64_t bin_triangles(std::int64_t begin, const FrameLayout& layout);
    template <class Work>
    void for_each_tile(const FrameLayout& layout, const Work& work);

    Budget budget_;
    int threads_ = 0;
    Batch batch_;
    std::int64_t triangle_count_ = 0;  // In the batch.
    std::vector<ScreenVertex> vertices_;

    std::vector<std::unique_ptr<TileWorker>> workers_;
    const VectorKernel* workers_kernel_ = nullptr;  // What the workers were made for.
    int workers_samples_ = 0;
};

}  // namespace rst::pipeline
