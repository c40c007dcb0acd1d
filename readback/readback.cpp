// The rasterizer's calls that are not a part of the course: reading pictures and maps, and changing
// over between the plain loop and the kernel.
#include "kernel/kernel.hpp"
#include "pipeline/blending.hpp"
#include "pipeline/fragment_shader.hpp"
#include "pipeline/irregular_z_buffer.hpp"
#include "pipeline/map_writer.hpp"
#include "readback/inspector.hpp"

namespace rst {

using namespace pipeline;

rasterizer::rasterizer(rasterizer&& other) noexcept = default;
rasterizer& rasterizer::operator=(rasterizer&& other) noexcept = default;
rasterizer::~rasterizer() = default;

kernel::Target rasterizer::target() {
    return {buffers(), *draws_, threads_};
}

void rasterizer::read_image(cv::Mat& picture, bool with_alpha) {
    picture.create(layout_.height, layout_.width, with_alpha ? CV_8UC4 : CV_8UC3);
    if (kernel_ != nullptr && kernel_->draw_picture(target(), picture)) {
        return;
    }
    const SampleBuffers finished = samples();
    with_alpha ? resolve_with_alpha(finished, picture) : resolve(picture);
}

cv::Mat rasterizer::image() {
    cv::Mat picture;
    read_image(picture, false);
    return picture;
}

cv::Mat rasterizer::image_with_alpha() {
    cv::Mat picture;
    read_image(picture, true);
    return picture;
}

void rasterizer::read_maps(int wanted, Maps& maps, const SamplePositions* lens) {
    const MapWriter writer(wanted, lens != nullptr ? lens->points.size() : layout_.size(),
                           draws_->all(), maps);
    if (kernel_ != nullptr) {
        kernel_->draw_maps(target(), lens, writer);
    } else if (lens != nullptr) {
        IrregularZBuffer ids;
        ids.use(*lens);
        ids.clear({0, layout_.height});
        Inspector(*this).for_each_triangle([&](const ClippedTriangle& clipped) {
            ids.add(clipped, {0, layout_.height});
        });
        ids.write({0, lens->points.rows}, writer);
    } else {
        // The same loop, with one sample a pixel, and a shader that says which triangle it is.
        rasterizer ids(layout_.width, layout_.height);
        ids.set_sample_pattern(SamplePattern::Center);
        ids.color_buf_.assign(ids.layout_.sample_count(), no_triangle);
        ids.depth_buf_.assign(ids.layout_.sample_count(), nothing_drawn);
        Inspector(*this).for_each_triangle([&](const ClippedTriangle& clipped) {
            FragmentShader shader = FragmentShader::of_id(clipped);
            ids.rasterize_triangle(shader.triangle(), shader);
        });
        writer.write(ids.color_buf_);
    }
}

cv::Mat rasterizer::depth() {
    Maps maps;
    read_maps(Maps::Depth, maps);
    return maps.depth;
}

cv::Mat rasterizer::triangle_ids() {
    Maps maps;
    read_maps(Maps::TriangleIds, maps);
    return maps.triangle_ids;
}

void rasterizer::set_sample_pattern(SamplePattern pattern) {
    layout_ = FrameLayout(layout_.width, layout_.height, pattern);
    clear(Buffers::Color | Buffers::Depth);
}

void rasterizer::set_kernel(Kernel kernel) {
    if ((kernel == Kernel::Vector) != (kernel_ != nullptr)) {
        finish();
        kernel_ = kernel == Kernel::Vector ? kernel::make_renderer() : nullptr;
    }
}

SampleBuffers rasterizer::samples() {
    finish();
    buffers().allocate();
    return buffers();
}

// The kernel's draws wait until their samples are needed, and so do see-through ones.
void rasterizer::finish() {
    if (kernel_ != nullptr) {
        kernel_->finish(target());
        return;
    }
    std::vector<ClippedTriangle> see_through;
    for (const DrawCall& call : draws_->waiting()) {
        if (call.surface.blends) {
            project_triangles(call, [&](const auto& clipped) { see_through.push_back(clipped); });
        }
    }
    blend(see_through, buffers());
    draws_->mark_finished();
}

}  // namespace rst
