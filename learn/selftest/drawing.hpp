// Draws the test scene with the student's draw(), which calls rasterize_triangle and may also
// resolve the samples.
#pragma once

#include "homework.hpp"
#include "textures.hpp"

namespace selftest {

// OpenGL's matrix for the course's camera.
constexpr Matrix usual_projection{
    {{2.41421, 0, 0, 0}, {0, 2.41421, 0, 0}, {0, 0, -1.00401, -0.2004}, {0, 0, -1, 0}}};

// The picture may be a row low, and sampled at the corners of its pixels.
constexpr double edge_margin = 2.25;

// Our triangles are given as x and y in pixels, and the distance from the eye.
Corners moved(Corners corners, double x, double y) {
    for (Vec& corner : corners) {
        corner = corner + Vec{x, y, 0};
    }
    return corners;
}

Vec eye_position(const Matrix& projection, Vec pixel) {
    const Vec scale = project(projection, {1, 1, -pixel.z});
    return {(2 * pixel.x / frame_size - 1) / scale.x, (2 * pixel.y / frame_size - 1) / scale.y,
            -pixel.z};
}

struct Picture {
    Frame frame;
    bool flip_x = false, flip_y = false;

    bool has_size() const { return frame.size() == size_t{3} * frame_size * frame_size; }
    Vec at(double x, double y) const {
        const int column = static_cast<int>(x), up = static_cast<int>(y);
        const size_t i = (flip_y ? up : frame_size - 1 - up) * frame_size +
                         (flip_x ? frame_size - 1 - column : column);
        return {frame[3 * i], frame[3 * i + 1], frame[3 * i + 2]};
    }
    Vec at(Vec pixel) const { return at(pixel.x, pixel.y); }
    Vec background() const { return at(350, 350); }
    bool is_lit(double x, double y) const { return !agree(at(x, y), background(), 0.01); }
    double coverage(double x, double y) const {
        const Vec full = front_colour - background();
        return dot(at(x, y) - background(), full) / dot(full, full);
    }
    double share(Vec pixel) const { return std::clamp(coverage(pixel.x, pixel.y), 0.0, 1.0); }
    bool is_partial(Vec pixel, double full) const {
        return coverage(pixel.x, pixel.y) > 0.05 * full && coverage(pixel.x, pixel.y) < 0.95 * full;
    }
    bool is_blank() const { return std::equal(frame.begin() + 3, frame.end(), frame.begin()); }
};

// Assignment 3's draw() overwrites the vertices' colours, so there the uvs stand for them.
Vec flat_shader(const Fragment& fragment) {
    return agree(fragment.uv.x, 0.75, 0.1) ? back_colour : front_colour;
}

// What the student's own code multiplies a shader's colour by; see find_unit_colours.
double shader_gain(const Log& log) {
    return log.about("unit_colours").is_found() ? 255 : 1;
}

// Draws with one student's rasterizer and one projection.
struct Canvas {
    const Homework& homework;
    Matrix projection;
    Log log;
    bool flip_x = false, flip_y = false;

    // Returns the last of the frames.
    Picture draw_frames(std::vector<std::vector<Face>> frames,
                        const Shader& shader = flat_shader) const {
        for (std::vector<Face>& faces : frames) {
            for (Face& face : faces) {
                for (int i = 0; i < 3; ++i) {
                    face.corners[i] = eye_position(projection, face.corners[i]);
                    face.uvs[i] = face.is_back ? grey(0.75) : face.uvs[i];
                }
            }
        }
        const std::string texture =
            homework.assignment == 3 ? write_texture(block_colour, log) : "";
        const double scale = 1 / shader_gain(log);
        const auto scaled = [&](const Fragment& fragment) { return scale * shader(fragment); };
        return {homework.draw({frames, projection, scaled, texture}), flip_x, flip_y};
    }
    Picture draw(const std::vector<Face>& faces, const Shader& shader = flat_shader) const {
        return draw_frames(std::vector<std::vector<Face>>(1, faces), shader);
    }
};

// All the cases side by side, nearly all in the lower left quarter of the frame.
struct Scene {
    std::vector<Face> faces;
    std::vector<Corners> lone, stairs, counter_stairs;
    Corners front_first, front_last, slanted, tiles;

    Scene() {
        // Each vertex has a turn at each side of the bounding box, with x above y and below it.
        Corners shape{{{0.3, 20.6, 7}, {45.2, 0.4, 7}, {60.7, 55.1, 7}}};
        for (int i = 0; i < 3; ++i) {
            std::rotate(shape.begin(), shape.begin() + 1, shape.end());
            lone.push_back(add(moved(shape, 120 + 70 * i, 20)));
            lone.push_back(add(moved(shape, 20, 120 + 70 * i)));
        }

        const Corners front{{{20.2, 15.3, 7}, {60.4, 20.7, 7}, {38.1, 52.6, 7}}};
        const Corners back{{{0.3, 0.2, 10}, {80.6, 5.3, 10}, {35.4, 80.1, 10}}};
        front_first = add(moved(front, 110, 100));
        add(moved(back, 110, 100), true);
        add(moved(back, 210, 100), true);
        front_last = add(moved(front, 210, 100));

        slanted = add({{{110.3, 235.2, 4}, {215.6, 190.4, 14}, {210.2, 280.7, 14}}});
        add({{{110.3, 235.2, 7}, {215.6, 190.4, 7}, {210.2, 280.7, 7}}}, true);

        // Three by three tiles, which meet late in a pixel and early in one.
        const std::array<double, 4> lines{0.3, 20.9, 40.1, 60.4};
        for (int i = 0; i < 9; ++i) {
            const double left = 240 + lines[i % 3], right = 240 + lines[i % 3 + 1];
            const double low = 200 + lines[i / 3], high = 200 + lines[i / 3 + 1];
            add({{{left, low, 7}, {right, low, 7}, {right, high, 7}}});
            add({{{left, low, 7}, {right, high, 7}, {left, high, 7}}});
        }
        tiles = {{{240, 200, 7},
                  {240 + lines[1], 200 + lines[1], 7},
                  {240 + lines[2], 200 + lines[2], 7}}};

        // Upright and level edges that cross a pixel in sixteen steps.
        for (int i = 0; i < 16; ++i) {
            const int row = i / 8;
            const double step = (i + 0.3) / 16;
            stairs.push_back(add(moved({{{0, 0, 7}, {20, 0, 7}, {0, 20, 7}}},
                                       110 + 28 * (i % 8) + step, 290 + 26 * row + step)));
            // The same edges from their other side. These lie in the lower right quarter.
            counter_stairs.push_back(add(moved({{{0, 0, 7}, {-20, 0, 7}, {0, -20, 7}}},
                                               400 + 28 * (i % 8) + step, 40 + 26 * row + step)));
        }
    }

    Corners add(const Corners& corners, bool is_back = false) {
        faces.push_back({corners, is_back});
        return corners;
    }
};

Vec middle(const Corners& corners) {
    return blend(corners, grey(1.0 / 3));
}

// The pixels' centres whose inset lies between the two distances.
std::vector<Vec> pixels_between(const Corners& c, double least, double most) {
    const auto xs = std::minmax({c[0].x, c[1].x, c[2].x});
    const auto ys = std::minmax({c[0].y, c[1].y, c[2].y});
    std::vector<Vec> pixels;
    for (int y = static_cast<int>(ys.first) - 3; y < ys.second + 3; ++y) {
        for (int x = static_cast<int>(xs.first) - 3; x < xs.second + 3; ++x) {
            const double distance = inset(c, x + 0.5, y + 0.5);
            if (distance > least && distance < most) {
                pixels.push_back({x + 0.5, y + 0.5, 0});
            }
        }
    }
    return pixels;
}

Text pixel_is(const Picture& picture, Vec pixel) {
    return fill({"pixel {0} is {1}", "像素 {0} 是 {1}"},
                {show(std::floor(pixel.x), std::floor(pixel.y)), show(picture.at(pixel))});
}

// Which way up the frame is stored is set_pixel's affair.
void orient(Picture& picture, const Scene& scene) {
    for (int flips = 0; flips < 4; ++flips) {
        picture.flip_x = flips & 1;
        picture.flip_y = flips & 2;
        const Vec probe = middle(scene.front_last);
        if (picture.is_lit(probe.x, probe.y)) {
            return;
        }
    }
    picture.flip_x = picture.flip_y = false;
}

bool front_wins(const Picture& picture, const Corners& front) {
    const Vec colour = picture.at(middle(front));
    return colour.x > colour.z;
}

}  // namespace selftest
