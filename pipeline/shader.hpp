// A shader of your own: any callable from a Fragment to a colour.
#pragma once

#include <Eigen/Core>
#include <array>
#include <cstddef>
#include <functional>
#include <memory>
#include <type_traits>
#include <utility>

#include "handles.hpp"

namespace rst {

enum class Filter {
    Nearest,    ///< The one texel under the point.
    Bilinear,   ///< The four round it.
    Trilinear,  ///< With mipmaps, chosen by how fast the surface's own `tex_coords` change.
};

namespace pipeline {

struct TextureSet;

// du/dx, dv/dx, du/dy and dv/dy, for a step of one pixel.
using Footprint = std::array<float, 4>;

Eigen::Vector3f sample(const TextureSet& textures, tex_buf_id texture, const Eigen::Vector2f& uv,
                       Filter filter, const Footprint& footprint);

// Fragments as the pipeline hands them over, with an array for each number.
struct alignas(64) FragmentRun {
    static constexpr int capacity = 272;
    template <class Value, std::size_t Count>
    using Columns = std::array<std::array<Value, capacity>, Count>;

    Columns<float, 3> position, normal, color;  // The shader's result replaces the colour.
    Columns<float, 2> tex_coords, barycentrics;
    Columns<float, 4> footprint;
    Columns<int, 2> pixel;
    std::array<int, capacity> triangle;
    const TextureSet* textures;
};

}  // namespace pipeline

/// One pixel of one triangle, taken at the pixel's centre. With anti-aliasing, the centre can lie
/// just outside the triangle. The colour and the normal then stay within the corners' range, while
/// the rest carry on over the triangle's plane.
struct Fragment {
    Eigen::Vector3f position;  ///< In eye space.
    /// A unit vector in eye space, out of the visible side; the face's own without `normals`.
    Eigen::Vector3f normal;
    Eigen::Vector3f color;       ///< The surface's, unlit: colour x vertex colour x texel.
    Eigen::Vector2f tex_coords;  ///< Zero if the surface has none.
    /// The weights of the triangle's corners, in the order of its indices.
    /// Perspective-correct.
    Eigen::Vector3f barycentrics;
    int triangle;           ///< Its place in the draw's own indices; in a Scene, in its mesh.
    Eigen::Vector2i pixel;  ///< The column and row in image().

    /// RGB, 0 to 255, of any texture that was loaded when the draw was made, as it was then.
    /// Throws std::invalid_argument for any other handle.
    Eigen::Vector3f sample(tex_buf_id texture, const Eigen::Vector2f& uv,
                           Filter filter = Filter::Trilinear) const {
        return pipeline::sample(*textures_, texture, Eigen::Vector2f(uv), filter,
                                pipeline::Footprint(footprint_));
    }

private:
    friend class Shader;
    const pipeline::TextureSet* textures_;
    pipeline::Footprint footprint_;
};

/// Returns RGB from 0 to 255. Anything beyond is clamped, and NaN counts as 0.
///
/// **When.** The plain loop calls it in draw(), also for fragments that are later covered. The
/// vector kernel calls it once for each fragment that shows, in any later call that needs the
/// frame's colours, and may do so again at a second read. So what it captures by reference must
/// live, unchanged, until the frame is cleared. Maps never call it.
///
/// **Where.** On several of OpenCV's threads at once, in no order, unless set_threads(1) or the
/// plain loop keeps it to the caller's. It must not use its own rasterizer.
///
/// **Exceptions** come out of the call that ran it, and may leave a part of the frame drawn.
class Shader {
public:
    Shader(std::nullptr_t /*none*/ = nullptr) {}

    /// Copies of a Shader share the one callable.
    template <class Callable, class = std::enable_if_t<std::is_invocable_r_v<
                                  Eigen::Vector3f, Callable&, const Fragment&>>>
    Shader(Callable callable) {
        if constexpr (std::is_assignable_v<Callable&, std::nullptr_t>) {
            if (callable == nullptr) {  // An empty std::function, or a null pointer.
                return;
            }
        }
        callable_ = std::make_shared<Callable>(std::move(callable));
        loop_ = loop<Callable>;
    }

    explicit operator bool() const { return loop_ != nullptr; }

    /// For the pipeline.
    void run(pipeline::FragmentRun& fragments, int count) const {
        loop_(callable_.get(), fragments, count);
    }

private:
    // The compiler sees the callable here, and drops whatever of the Fragment it does not read.
    template <class Callable>
    static void loop(void* callable, pipeline::FragmentRun& run, int count) {
        for (int i = 0; i < count; ++i) {
            const auto vector = [i](const pipeline::FragmentRun::Columns<float, 3>& columns) {
                return Eigen::Vector3f(columns[0][i], columns[1][i], columns[2][i]);
            };
            Fragment f;
            f.position = vector(run.position);
            f.normal = vector(run.normal);
            f.color = vector(run.color);
            f.tex_coords = {run.tex_coords[0][i], run.tex_coords[1][i]};
            f.barycentrics = {1 - run.barycentrics[0][i] - run.barycentrics[1][i],
                              run.barycentrics[0][i], run.barycentrics[1][i]};
            f.triangle = run.triangle[i];
            f.pixel = {run.pixel[0][i], run.pixel[1][i]};
            f.textures_ = run.textures;
            f.footprint_ = {run.footprint[0][i], run.footprint[1][i], run.footprint[2][i],
                            run.footprint[3][i]};
            const Eigen::Vector3f rgb =
                std::invoke(*static_cast<Callable*>(callable), std::as_const(f));
            for (int channel = 0; channel < 3; ++channel) {
                run.color[channel][i] = rgb[channel];
            }
        }
    }

    std::shared_ptr<void> callable_;
    void (*loop_)(void*, pipeline::FragmentRun&, int) = nullptr;
};

}  // namespace rst
