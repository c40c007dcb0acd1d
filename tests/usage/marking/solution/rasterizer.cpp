#include "rasterizer.hpp"

#include <cstring>
#include <iostream>

// Twice the area of the triangle (a, b, point), positive if that runs anticlockwise.
static float area(const Vector4f& a, const Vector4f& b, float x, float y) {
    const float *p = a.data(), *q = b.data();
    return (q[0] - p[0]) * (y - p[1]) - (q[1] - p[1]) * (x - p[0]);
}

static bool insideTriangle(float x, float y, const Vector4f* v) {
    if (slip("inside-crashes")) {
        std::abort();
    } else if (slip("inside-x-for-y")) {
        std::swap(x, y);
    } else if (slip("inside-takes-ints")) {
        x = std::floor(x);
        y = std::floor(y);
    }
    const float a = area(v[0], v[1], x, y), b = area(v[1], v[2], x, y);
    const float c = slip("two-edges")        ? b
                    : slip("edge-backwards") ? area(v[0], v[2], x, y)
                                             : area(v[2], v[0], x, y);
    const bool left = a >= 0 && b >= 0 && c >= 0 && !slip("clockwise-only");
    const bool right = a < 0 && b < 0 && c < 0 && !slip("anticlockwise-only");
    return slip("always-inside") || (slip("zero-is-inside") && a * b * c == 0) ||
           (left || right) != slip("inside-negated");
}

namespace rst {

void rasterizer::clear(Buffers) {
    if (!slip("samples-not-cleared")) {
        samples_.clear();
    }
    frame_.resize(static_cast<size_t>(width_) * height_);
    std::memset(frame_[0].data(), 0, frame_.size() * sizeof frame_[0]);
}

void rasterizer::draw(std::vector<Triangle*>& triangles) {
    for (const Triangle* original : triangles) {
        Triangle t = *original;
        std::array<Vector3f, 3> view_pos;
        for (int i = 0; i < 3; ++i) {
            const Vector4f placed = model_ * t.v[i], eye = view_ * placed, clip = projection_ * eye;
            view_pos[i] = {eye[0], eye[1], eye[2]};
            t.v[i] = {(clip[0] / clip[3] + 1) * width_ / 2, (clip[1] / clip[3] + 1) * height_ / 2,
                      clip[2] / clip[3], clip[3]};
        }
        rasterize_triangle(t, view_pos);
    }
    if (!slip("main-resolves")) {
        resolve();
    }
}

void rasterizer::rasterize_triangle(const Triangle& t, const std::array<Vector3f, 3>& view_pos) {
    const auto& v = t.v;
    float left = std::min({v[0][0], v[1][0], slip("box-typo") ? v[1][0] : v[2][0]});
    float right = std::max({v[0][0], v[1][0], v[2][0]});
    const float low = std::min({v[0][1], slip("box-x-for-y") ? v[1][0] : v[1][1], v[2][1]});
    const float high = std::max({v[0][1], v[1][1], v[2][1]});
    if (slip("box-short")) {
        right = std::floor(right);
    } else if (slip("box-late")) {
        left = std::ceil(left);
    }
    if (!slip("unclamped")) {
        right = std::min<float>(right, width_);
    }
    for (int y = static_cast<int>(low); y < high && y < height_; y += !slip("endless-loop")) {
        for (int x = static_cast<int>(left); x < right; ++x) {
            draw_pixel(x, y, t, view_pos);
        }
    }
    if (slip("chatty")) {
        std::cout << "2\trasterize_triangle\twrong\t" << std::endl;
    }
}

void rasterizer::draw_pixel(int x, int y, const Triangle& t,
                            const std::array<Vector3f, 3>& view_pos) {
    const int n = samples_a_side_;
    const bool keeps_larger = slip("depth-test-reversed") || slip("larger-is-nearer");
    const float farthest = slip("depths-start-at-0") ? 0 : keeps_larger ? -HUGE_VALF : HUGE_VALF;
    const int pixel = slip("x-for-y")        ? (height_ - 1 - x) * width_ + y
                      : slip("fractional-y") ? static_cast<int>((height_ - 1.5 - y) * width_ + x)
                                             : (height_ - 1 - y) * width_ + x;
    auto& samples = samples_[pixel];
    samples.resize(static_cast<size_t>(n) * n, {farthest, {}});
    for (int i = 0; i < n * n; ++i) {
        int place = slip("sample-repeated") && i == 3 ? 2 : i;
        place = slip("two-samples-twice") ? i / 2 * 3 : place;
        const int column = place % n, row = place / n;
        const float middle = slip("corner-samples") ? 0 : 0.5F;
        const float sx = x + (column + middle) / n, sy = y + (row + middle) / n;
        if (!insideTriangle(sx, sy, t.v.data()) && !slip("inside-not-asked")) {
            continue;
        }
        const float whole = area(t.v[0], t.v[1], t.v[2][0], t.v[2][1]);
        const float a = area(t.v[1], t.v[2], sx, sy) / whole,
                    b = area(t.v[2], t.v[0], sx, sy) / whole;
        float depth =
            slip("one-depth") ? t.v[0][2] : a * t.v[0][2] + b * t.v[1][2] + (1 - a - b) * t.v[2][2];
        depth = slip("depth-in-int") ? std::trunc(25 * depth) : depth;
        Sample& sample = samples[i];
        if ((depth > sample.depth) != keeps_larger && !slip("no-depth-test")) {
            continue;
        }
        if (slip("black-edge")) {
            for (Sample& other : samples) {
                other.depth = depth + 1e-3F;
            }
        } else if (!slip("depth-not-stored")) {
            sample.depth = depth;
        }
        Vector3f color = (slip("colours-to-1") ? 1.0F : 255.0F) * t.color[0];
        if (shader_ && !slip("shader-not-called")) {
            const auto mix = [&](const auto& values) {
                return (a * values[0] + b * values[1] + (1 - a - b) * values[2]).eval();
            };
            fragment_shader_payload payload;
            payload.color = slip("colour-to-255")          ? color
                            : slip("colour-of-one-corner") ? Vector3f(a * t.color[0])
                                                           : mix(t.color);
            payload.texture = slip("no-texture") ? nullptr : texture_.get();
            payload.normal = slip("flat-normal") ? t.normal[0] : mix(t.normal).normalized();
            payload.tex_coords = slip("one-uv") ? t.tex_coords[0] : mix(t.tex_coords);
            if (!slip("no-view-pos")) {
                payload.view_pos = mix(view_pos);
            }
            color = (slip("shaders-to-1") || slip("times-255-again") ? 255.0F : 1.0F) *
                    shader_(payload);
        }
        sample.color = {color[0], color[1], color[2]};
        if (slip("samples-shared") && i > 0) {  // Sample i is also the next pixel's sample i - 1.
            auto& next = samples_[pixel + 1];
            next.resize(samples.size(), {farthest, {}});
            next[i - 1] = sample;
        }
    }
}

void rasterizer::resolve() {
    const float count = samples_a_side_ * samples_a_side_;
    const float divisor = slip("not-divided") ? 1 : slip("divided-twice") ? count * count : count;
    for (const auto& pixel : samples_) {
        std::array<float, 3> sum{};
        for (const Sample& sample : pixel.second) {
            for (int channel = 0; channel < 3; ++channel) {
                sum[channel] += sample.color[channel] / divisor;
            }
        }
        frame_.at(pixel.first) = {sum[0], sum[1], sum[2]};
    }
}

}  // namespace rst
