// The rasterizer: load buffers, set matrices, draw triangles, read the picture.
#pragma once

#include <Eigen/Core>
#include <Eigen/Geometry>
#include <functional>
#include <memory>
#include <opencv2/core.hpp>
#include <vector>

#include "Triangle.hpp"
#include "pipeline/buffer_store.hpp"
#include "pipeline/maps.hpp"
#include "pipeline/samples.hpp"
#include "pipeline/transform.hpp"

namespace rst {

namespace pipeline {
class FragmentShader;
class DrawList;
struct ClippedTriangle;
struct SamplePositions;
}  // namespace pipeline
namespace kernel {
class Renderer;
struct Target;
}  // namespace kernel

enum class Buffers { Color = 1, Depth = 2 };

constexpr Buffers operator|(Buffers a, Buffers b) {
    return static_cast<Buffers>(static_cast<int>(a) | static_cast<int>(b));
}
constexpr Buffers operator&(Buffers a, Buffers b) {
    return static_cast<Buffers>(static_cast<int>(a) & static_cast<int>(b));
}

enum class Primitive { Line, Triangle };

/// The eye looks down -z with y up. Colours are RGB from 0 to 255. A bad argument throws
/// std::invalid_argument and changes nothing. One thread at a time may use a rasterizer.
class rasterizer : public BufferStore {
public:
    // The course's class.

    /// A black frame with 2x2 samples a pixel.
    rasterizer(int width, int height);

    /// Each takes a std::vector and returns a handle. BufferStore has normals and textures too.
    using BufferStore::load_colors;
    using BufferStore::load_indices;
    using BufferStore::load_positions;

    /// Each starts as the identity, and holds for the draws that follow.
    void set_model(const Eigen::Matrix4f& model);
    void set_view(const Eigen::Matrix4f& view);
    /// What is nearer the eye is in front, whatever the matrix's sign or its third row.
    void set_projection(const Eigen::Matrix4f& projection);

    /// Paints the pixel that holds the point, with y up from the bottom row.
    void set_pixel(const Eigen::Vector3f& point, const Eigen::Vector3f& color);
    void clear(Buffers buffers);
    /// Assignment 1: the edges, white or (on a light background) black. (a, b, b) is one line.
    void draw(pos_buf_id positions, ind_buf_id indices, Primitive primitive);
    /// Assignment 2: filled triangles, or their edges, in the vertices' colours.
    void draw(pos_buf_id positions, ind_buf_id indices, col_buf_id colors, Primitive primitive);
    /// The picture as RGB floats, top row first. Only this call brings it up to date.
    std::vector<Eigen::Vector3f>& frame_buffer();

private:
    using UseTriangle = std::function<void(const pipeline::ClippedTriangle&)>;
    static void project_triangles(const pipeline::DrawCall& call, const UseTriangle& use);
    void rasterize_wireframe(const pipeline::DrawCall& call);
    void rasterize_triangle(const Triangle& t, pipeline::FragmentShader& shader);
    void resolve(cv::Mat3b picture) const;

    pipeline::Matrix model_, view_, projection_;

    // A colour and a depth for each sample: row by row, with a pixel's samples side by side.
    std::vector<pipeline::Color> color_buf_;
    std::vector<float> depth_buf_;  // The inverse depth, so the larger is nearer: see Triangle::v.
    std::vector<Eigen::Vector3f> frame_buf_;
    pipeline::FrameLayout layout_;  // The width, the height, and where a pixel's samples lie.

public:
    // What we add. docs/rasterizer.md has the rules, and readback/ most of the code.

    rasterizer(rasterizer&& other) noexcept;
    rasterizer& operator=(rasterizer&& other) noexcept;
    ~rasterizer();

    /// Assignment 3: filled triangles with lighting, a texture or a shader of your own.
    void draw(pos_buf_id positions, ind_buf_id indices, const Surface& surface,
              Primitive primitive = Primitive::Triangle);

    /// The picture as a new CV_8UC3, BGR; or as BGRA, whose alpha is the coverage.
    cv::Mat image();
    cv::Mat image_with_alpha();
    /// Either of those, into the picture's own memory where that fits.
    void read_image(cv::Mat& picture, bool with_alpha);
    /// The `wanted` maps, such as Maps::Depth | Maps::DrawIds, at each pixel's centre or where a
    /// lens has it look.
    void read_maps(int wanted, Maps& maps, const pipeline::SamplePositions* lens = nullptr);
    cv::Mat depth();
    cv::Mat triangle_ids();

    /// Whether to clip at the projection's near and far planes. Off at first, as in the course.
    void set_depth_clip(bool enabled) { depth_clip_ = enabled; }
    void set_culling(Culling culling) { culling_ = culling; }
    /// Mixes colours and texture coordinates evenly on the screen, which is the classic fault.
    void set_affine(bool enabled) { is_affine_ = enabled; }
    /// The colour that clear() leaves from now on.
    void set_background(const Eigen::Vector3f& color) { next_background_ = pipeline::pack(color); }
    /// Also clears the frame.
    void set_sample_pattern(SamplePattern pattern);
    /// At first the vector kernel draws, on all of OpenCV's threads, which is what 0 means.
    void set_kernel(Kernel kernel);
    void set_threads(int threads) { threads_ = pipeline::checked_threads(threads); }

    /// The frame's size and sample pattern, and the colour and depth that each sample has stored.
    const pipeline::FrameLayout& layout() const { return layout_; }
    pipeline::SampleBuffers samples();

private:
    friend class Inspector;
    pipeline::SampleBuffers buffers() { return {layout_, color_buf_, depth_buf_, background_}; }
    kernel::Target target();
    void finish();

    pipeline::Color background_ = 0, next_background_ = 0;
    bool depth_clip_ = false, is_affine_ = false;
    Culling culling_ = Culling::None;
    int threads_ = 0;
    bool frame_buf_is_current_ = false;
    std::unique_ptr<pipeline::DrawList> draws_;
    std::unique_ptr<kernel::Renderer> kernel_;  // Null for the plain loop.
};

}  // namespace rst
