// The rasterizer class, and the plain loop that says what every picture must be.
#include "rasterizer.hpp"

#include <optional>
#include <stdexcept>
#include <utility>

#include "pipeline/clip.hpp"
#include "pipeline/depth_map.hpp"
#include "pipeline/frame.hpp"
#include "pipeline/interpolator.hpp"
#include "pipeline/lines.hpp"
#include "pipeline/resolve.hpp"

namespace rst {
namespace {

using namespace pipeline;

// The plain loop. `samples` is the depth buffer and the colour buffer: one of each for every sample
// of every pixel. The vector kernel is a faster way to leave the same bytes in them, and is the
// default: run with `--kernel scalar` to step through this loop or to see your changes to it.
void rasterize_triangle(const Triangle& triangle, Interpolator surface, SampleBuffer& samples) {
    const FrameLayout& layout = samples.layout();
    const Edges edges = triangle.edges();

    // The bounding box: no pixel outside it needs a look.
    const PixelBox box = triangle.boundingBox(layout.width, layout.height);
    for (int y = box.top; y <= box.bottom; ++y) {
        for (int x = box.left; x <= box.right; ++x) {
            std::optional<Color> color;
            for (int s = 0; s < layout.pattern.count; ++s) {
                // The inside test, for each sample of the pixel.
                if (!inside(edges, sample_position(x, y, layout.pattern[s]))) {
                    continue;
                }
                // The depth test. Nearness is 1 / distance, so the larger is in front.
                const float nearness = surface.nearness(x, y, layout.pattern[s]);
                if (nearness <= samples.nearness(x, y, s) || surface.is_cut_out(x, y)) {
                    continue;
                }
                // The colour is worked out once for the pixel, but each sample keeps its own
                // colour and depth. That is what prevents the black edge.
                if (!color) {
                    color = surface.color(x, y);
                }
                samples.nearness(x, y, s) = nearness;
                samples.color(x, y, s) = *color;
            }
        }
    }
}

void render(Frame& frame, DrawRange draws, SampleBuffer& samples) {
    samples.prepare();
    if (frame.uses_tiles()) {  // The vector kernel.
        frame.tiles.render(draws, samples);
        return;
    }
    std::vector<Triangle> pieces;
    for (const DrawCall& draw : draws) {
        for (int i = 0; i < draw.triangle_count; ++i) {
            // Model, view, projection, clipping and viewport. Clipping may leave several pieces.
            project_triangle(draw, i, pieces);
            for (const Triangle& triangle : pieces) {
                rasterize_triangle(triangle, Interpolator(triangle, draw, i), samples);
            }
        }
    }
}

// The sample buffer, with everything drawn so far in it.
SampleBuffer& finish(Frame& frame) {
    render(frame, frame.waiting(), frame.samples);
    frame.finished = frame.draws.size();
    return frame.samples;
}

void draw_wireframe(Frame& frame, const DrawCall& draw) {
    draw_edges(draw, finish(frame));
    frame.floats_are_current = false;
}

}  // namespace

// Drawing

void rasterizer::clear(Buffers buffers) {
    const bool color = (buffers & Buffers::Color) == Buffers::Color;
    const bool depth = (buffers & Buffers::Depth) == Buffers::Depth;
    if (color != depth && !frame_->waiting().empty()) {
        finish(*frame_);  // The other buffer keeps what was drawn.
    }
    if (color) {
        frame_->samples.clear_color(frame_->background);
        frame_->floats_are_current = false;
    }
    if (depth) {
        frame_->samples.clear_depth();
        frame_->forget_draws();
    }
}

void rasterizer::draw(pos_buf_id positions, ind_buf_id indices, Primitive /*primitive*/) {
    draw_wireframe(*frame_, frame_->capture(positions, indices, Surface()));
}

void rasterizer::draw(pos_buf_id positions, ind_buf_id indices, col_buf_id colors,
                      Primitive primitive) {
    Surface surface;
    surface.colors = colors;
    if (primitive == Primitive::Line) {
        draw_wireframe(*frame_, frame_->capture(positions, indices, surface));
    } else {
        draw(positions, indices, surface);
    }
}

void rasterizer::draw(pos_buf_id positions, ind_buf_id indices, const Surface& surface) {
    frame_->add(frame_->capture(positions, indices, surface));
    if (!frame_->uses_tiles()) {
        finish(*frame_);
    }
}

void rasterizer::set_pixel(const Eigen::Vector3f& point, const Eigen::Vector3f& color) {
    const Color packed = pack(checked_rgb(color)) | opaque;
    const double x = point.x();
    const double y = point.y();
    if (x >= 0 && x < width() && y >= 0 && y < height()) {
        finish(*frame_).fill_pixel(static_cast<int>(x), height() - 1 - static_cast<int>(y), packed);
        frame_->floats_are_current = false;
    }
}

// Reading

cv::Mat rasterizer::image() {
    return frame_->uses_tiles() ? frame_->tiled_image() : resolve(finish(*frame_));
}

cv::Mat rasterizer::image_with_alpha() {
    return resolve_with_alpha(finish(*frame_));
}

std::vector<Eigen::Vector3f>& rasterizer::frame_buffer() {
    if (!frame_->floats_are_current) {
        const cv::Mat picture = image();
        const auto* pixels = picture.ptr<cv::Vec3b>();
        frame_->floats.resize(picture.total());
        std::transform(pixels, pixels + picture.total(), frame_->floats.begin(), to_rgb);
        frame_->floats_are_current = true;
    }
    return frame_->floats;
}

cv::Mat rasterizer::triangle_ids() {
    // The same draws again, with one sample a pixel and ids for colours.
    const std::vector<DrawCall> draws = frame_->id_draws();
    SampleBuffer centers(FrameLayout(width(), height(), SamplePattern::Center));
    centers.clear_color(static_cast<Color>(-1));
    render(*frame_, {draws.data(), draws.data() + draws.size()}, centers);
    return read_ids(centers);
}

cv::Mat rasterizer::depth() {
    return depth_map(frame_->draws, triangle_ids(), frame_->tiles.threads());
}

Eigen::Vector3f rasterizer::sample_color(int x, int y, int sample) {
    frame_->check_sample(x, y, sample);
    return to_rgb(to_bgr(finish(*frame_).color(x, y, sample)));
}

float rasterizer::sample_depth(int x, int y, int sample) {
    frame_->check_sample(x, y, sample);
    return distance_of(finish(*frame_).nearness(x, y, sample), frame_->is_perspective());
}

// Loading and settings

rasterizer::rasterizer(int width, int height)
    : frame_(std::make_unique<Frame>(FrameLayout(width, height, SamplePattern::Grid2x2))) {}
rasterizer::rasterizer(rasterizer&& other) noexcept = default;
rasterizer& rasterizer::operator=(rasterizer&& other) noexcept = default;
rasterizer::~rasterizer() = default;

int rasterizer::width() const {
    return frame_->samples.layout().width;
}
int rasterizer::height() const {
    return frame_->samples.layout().height;
}
int rasterizer::samples_per_pixel() const {
    return frame_->samples.layout().pattern.count;
}

pos_buf_id rasterizer::load_positions(std::vector<Eigen::Vector3f> positions) {
    return frame_->buffers.add_positions(std::move(positions));
}
ind_buf_id rasterizer::load_indices(std::vector<Eigen::Vector3i> indices) {
    return frame_->buffers.add_indices(std::move(indices));
}
col_buf_id rasterizer::load_colors(std::vector<Eigen::Vector3f> colors) {
    return frame_->buffers.add_colors(std::move(colors));
}
nor_buf_id rasterizer::load_normals(std::vector<Eigen::Vector3f> normals) {
    return frame_->buffers.add_normals(std::move(normals));
}
uv_buf_id rasterizer::load_tex_coords(std::vector<Eigen::Vector2f> tex_coords) {
    return frame_->buffers.add_tex_coords(std::move(tex_coords));
}
tex_buf_id rasterizer::load_texture(const cv::Mat& picture, const TextureOptions& options) {
    return frame_->buffers.add_texture(picture, options);
}

void rasterizer::set_model(const Eigen::Matrix4f& model) {
    frame_->model = checked_matrix(model, "model");
}
void rasterizer::set_view(const Eigen::Matrix4f& view) {
    frame_->view = checked_matrix(view, "view");
}
void rasterizer::set_projection(const Eigen::Matrix4f& projection) {
    frame_->projection = checked_matrix(projection, "projection");
}
void rasterizer::set_depth_clip(bool enabled) {
    frame_->depth_clip = enabled;
}
void rasterizer::set_culling(Culling culling) {
    frame_->culling = culling;
}
void rasterizer::set_background(const Eigen::Vector3f& color) {
    frame_->background = pack(checked_rgb(color));
}
void rasterizer::set_sample_pattern(SamplePattern pattern) {
    frame_->samples = SampleBuffer(FrameLayout(width(), height(), pattern));
    clear(Buffers::Color | Buffers::Depth);
}
void rasterizer::set_kernel(Kernel kernel) {
    frame_->kernel = kernel;
}
void rasterizer::set_threads(int threads) {
    frame_->tiles.set_threads(threads);
}

std::string vector_target() {
    return vector_kernel() != nullptr ? vector_kernel()->name : "none";
}

}  // namespace rst
