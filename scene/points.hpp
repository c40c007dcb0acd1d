// Draws point clouds. A point covers the whole pixels whose centres are in its disc or square, at
// one depth.
#pragma once

#include <cstdint>
#include <vector>

#include "base/thread_pool.hpp"
#include "kernel/vertices/points.hpp"
#include "scene/lens.hpp"

namespace rst {

// A cloud in its place. What it points to must outlive the frame.
struct PlacedCloud {
    int object;
    int first_id;  // What its first point has in the map of triangle ids.
    const Mesh* mesh;
    const std::vector<Eigen::Vector3f>* positions;  // The mesh's, unless the object has its own.
    std::optional<Eigen::Vector3f> color;           // In place of the mesh's.
    // A cloud's own colours have their light in them, and stay unlit, unless they are all alike.
    enum Lighting { Unlit, ByNormals, ByDepth } lighting;
    pipeline::Transform transform;
};

// The nearest point at each pixel of a frame. It keeps its memory from one frame to the next.
class PointBuffer {
public:
    struct Hit {
        const PlacedCloud* cloud = nullptr;  // Null for none.
        int point = 0;
        float depth = 0;
    };

    // Starts a new frame, of the points between those depths. With no clouds, the buffer is empty,
    // and the calls below are not for it.
    void draw(std::vector<PlacedCloud> clouds, const Lens& lens, std::pair<double, double> depths,
              const Scene::Settings& settings);
    bool empty() const { return clouds_.empty(); }

    Hit at(cv::Point pixel) const;
    // For a frame that has nothing else: CV_8UC3, or with alpha.
    void paint(pipeline::Color background, const platform::ThreadPool& pool,
               cv::Mat& picture) const;
    // With the depth test.
    void paint(const pipeline::SampleBuffers& samples, const platform::ThreadPool& pool) const;

private:
    using Splat = kernel::Splat;
    using Bands = std::vector<std::vector<Splat>>;
    void project(std::size_t cloud, cv::Range points, Bands& bands) const;
    void splat(const std::vector<Splat>& points, int band);

    void find_depth_ramp();
    pipeline::Color shaded_by_depth(const Hit& hit, cv::Point pixel) const;

    std::size_t place_of(cv::Point pixel) const {
        return static_cast<std::size_t>(pixel.y) * (size_.width + kernel::KeyRows::spare_keys) +
               pixel.x;
    }

    const kernel::PointCode* code_ = nullptr;  // Null for the plain loops.
    cv::Size size_;
    std::pair<double, double> depths_;
    std::pair<float, float> ramp_;  // Nearly all that shows lies between these depths.
    float pixel_size_ = 1;          // In perspective, at a depth of 1.
    float radius_ = 1;
    PointShape shape_ = PointShape::Disc;
    std::vector<PlacedCloud> clouds_;
    std::vector<std::uint32_t> firsts_;  // How many points come before each cloud.
    std::vector<Bands> bins_;            // Each worker's.
    // The depth's bits above the point's number, so the least is the nearest, and first of equals.
    std::vector<std::uint64_t> keys_;
};

}  // namespace rst
