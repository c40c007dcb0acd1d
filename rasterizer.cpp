// From a model's vertices to the picture. This plain loop draws the course's scenes, and says what
// every picture must be: the vector kernel is only a faster way to the same bytes.
#include "rasterizer.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "kernel/kernel.hpp"
#include "pipeline/clip.hpp"
#include "pipeline/fragment_shader.hpp"
#include "pipeline/lines.hpp"

namespace rst {

using namespace pipeline;

namespace {

// Model, view and projection take a triangle's corners to clip space.
std::array<ClipPosition, 3> to_clip_space(const DrawCall& call, int triangle) {
    std::array<ClipPosition, 3> corners{};
    for (int i = 0; i < 3; ++i) {
        const Eigen::Vector3f& position = call.position(triangle, i);
        corners[i] = {call.transform.mvp * position, dot(call.transform.eye_z, position)};
    }
    return corners;
}

void to_screen(Polygon& polygon, const Transform& transform) {
    for (ClipVertex& vertex : polygon) {
        // The division by w makes far things small. What is in view then runs from -1 to 1.
        const double per_w = 1 / vertex.position.w;
        const double x = vertex.position.x * per_w;
        const double y = vertex.position.y * per_w;
        // w is the distance. Without perspective it is always 1, and z has to say what is nearer.
        const double inverse_depth = transform.perspective ? per_w : vertex.position.eye_z * per_w;
        // The viewport stretches that over the frame, whose rows count downwards.
        vertex.screen =
            snap((x + 1) * transform.width / 2, (1 - y) * transform.height / 2, inverse_depth);
    }
}

}  // namespace

// What lies behind the eye would land on the screen upside down, so it is clipped away before the
// division. That leaves a polygon, which is mostly the triangle itself.
void rasterizer::project_triangles(const DrawCall& call, const UseTriangle& use) {
    for (int triangle = 0; triangle < call.triangle_count(); ++triangle) {
        Polygon polygon = clip(to_clip_space(call, triangle), call.transform);
        to_screen(polygon, call.transform);
        for (const ClippedTriangle& clipped : triangulate(polygon, call, triangle)) {
            use(clipped);
        }
    }
}

void rasterizer::draw(pos_buf_id positions, ind_buf_id indices, const Surface& surface,
                      Primitive primitive) {
    DrawCall call = bind(positions, indices, surface);
    // The three matrices become one. Read products from right to left.
    const Matrix model_view = view_ * model_;
    const Matrix mvp = projection_ * model_view;
    call.place({mvp, model_view, !projection_.is_affine(), layout_, depth_clip_}, culling_);
    call.transform.corrects_weights &= !is_affine_;
    if (primitive == Primitive::Line && !surface.colors && !surface.is_painted) {
        call.surface.color = to_rgb(to_bgr(contrast_to(background_)));
    }
    frame_buf_is_current_ = false;

    if (kernel_ != nullptr) {
        kernel_->draw(std::move(call), primitive == Primitive::Line, target());
    } else if (primitive == Primitive::Line) {
        rasterize_wireframe(call);
    } else if (const DrawCall& added = draws_->add(std::move(call)); !added.surface.blends) {
        buffers().allocate();
        project_triangles(added, [&](const ClippedTriangle& clipped) {
            FragmentShader shader(clipped, layout_.pattern.count);
            const Triangle t = shader.triangle();  // With its colours, normals and so on.
            rasterize_triangle(t, shader);
        });
    }
}

void rasterizer::rasterize_triangle(const Triangle& t, FragmentShader& shader) {
    const Edges edges = t.edges();

    // The bounding box: no pixel outside it needs a look.
    const PixelBox box = t.boundingBox(layout_.width, layout_.height);
    for (int y = box.top; y <= box.bottom; ++y) {
        for (int x = box.left; x <= box.right; ++x) {
            std::optional<Shaded> shaded;
            for (int s = 0; s < layout_.pattern.count; ++s) {
                // The inside test, for each sample of the pixel.
                const SubpixelPoint sample = sample_position(x, y, layout_.pattern[s]);
                if (!inside(edges, sample)) {
                    continue;
                }
                // The depth test. An inverse depth is 1 / distance, so the larger is nearer.
                const float inverse_depth = t.perspectiveCorrectDepth(barycentrics(edges, sample));
                const std::size_t i = layout_.index(x, y, s);
                const bool is_nearer = inverse_depth > depth_buf_[i];
                if (!is_nearer && depth_buf_[i] != nothing_drawn) {
                    continue;
                }
                // The shader runs once for the pixel, on the attributes at its centre. It also says
                // which samples a texture's holes leave.
                if (!shaded) {
                    const Eigen::Vector3f weights =
                        t.perspectiveCorrectWeights(center_of(x), center_of(y));
                    shaded = shader(t, t.interpolate(weights), x, y);
                }
                // Each sample keeps its own depth and colour. That is what prevents the black edge.
                if (shaded->has(s)) {
                    depth_buf_[i] = inverse_depth;
                    color_buf_[i] = shaded->color;
                }
            }
        }
    }
}

// A pixel is the mean of its samples.
void rasterizer::resolve(cv::Mat3b picture) const {
    const float per_sample = 1.0F / static_cast<float>(layout_.pattern.count);
    for (int y = 0; y < layout_.height; ++y) {
        for (int x = 0; x < layout_.width; ++x) {
            cv::Vec3i sum;
            for (int s = 0; s < layout_.pattern.count; ++s) {
                sum += to_bgr(color_buf_[layout_.index(x, y, s)]);
            }
            picture(y, x) = cv::Vec3f(sum) * per_sample;  // Halves round to even.
        }
    }
}

// Lines paint whole pixels, and neither test nor write depth.
void rasterizer::rasterize_wireframe(const DrawCall& call) {
    const SampleBuffers frame = samples();
    for (int triangle = 0; triangle < call.triangle_count(); ++triangle) {
        for (int edge = 0; edge < 3; ++edge) {
            Polygon line = clip_edge(to_clip_space(call, triangle), edge, call.transform);
            to_screen(line, call.transform);
            draw_line(line, call, triangle, layout_.pixels(),
                      [&](int x, int y, Color color) { frame.fill_pixel(x, y, color); });
        }
    }
}

void rasterizer::clear(Buffers buffers) {
    const bool color = (buffers & Buffers::Color) == Buffers::Color;
    const bool depth = (buffers & Buffers::Depth) == Buffers::Depth;
    if (color != depth) {
        finish();  // The other buffer keeps what was drawn.
    }
    // The kernel mostly needs neither buffer, and fills them when it does.
    const std::size_t count = kernel_ != nullptr ? 0 : layout_.sample_count();
    if (color) {
        background_ = next_background_;
        color_buf_.assign(count, background_);
        frame_buf_is_current_ = false;
    }
    if (depth) {
        depth_buf_.assign(count, nothing_drawn);
        draws_->clear();
    }
}

// The rest of the course's class

rasterizer::rasterizer(int width, int height)
    : layout_(width, height, SamplePattern::Grid2x2),
      draws_(std::make_unique<DrawList>()),
      kernel_(kernel::make_renderer()) {}

void rasterizer::set_model(const Eigen::Matrix4f& model) {
    model_ = checked_matrix(model, "model");
}

void rasterizer::set_view(const Eigen::Matrix4f& view) {
    view_ = checked_matrix(view, "view");
}

void rasterizer::set_projection(const Eigen::Matrix4f& projection) {
    projection_ = with_w_as_distance(checked_matrix(projection, "projection"));
}

void rasterizer::set_pixel(const Eigen::Vector3f& point, const Eigen::Vector3f& color) {
    const Color packed = pack(color) | opaque;
    const double x = point.x();
    const double y = point.y();
    if (x >= 0 && x < layout_.width && y >= 0 && y < layout_.height) {
        samples().fill_pixel(static_cast<int>(x), layout_.height - 1 - static_cast<int>(y), packed);
        frame_buf_is_current_ = false;
    }
}

void rasterizer::draw(pos_buf_id positions, ind_buf_id indices, Primitive /*primitive*/) {
    draw(positions, indices, Surface(), Primitive::Line);
}

void rasterizer::draw(pos_buf_id positions, ind_buf_id indices, col_buf_id colors,
                      Primitive primitive) {
    Surface surface;
    surface.colors = colors;
    draw(positions, indices, surface, primitive);
}

std::vector<Eigen::Vector3f>& rasterizer::frame_buffer() {
    if (!frame_buf_is_current_) {
        const cv::Mat3b bgr = image();
        frame_buf_.resize(bgr.total());
        std::transform(bgr[0], bgr[0] + bgr.total(), frame_buf_.begin(), to_rgb);
        frame_buf_is_current_ = true;
    }
    return frame_buf_;
}

}  // namespace rst
