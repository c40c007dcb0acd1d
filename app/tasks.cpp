// Draws a subject through its camera, into files or the window.
#include "app/tasks.hpp"

#include <algorithm>
#include <iostream>
#include <opencv2/highgui.hpp>

#include "app/batch.hpp"
#include "app/frame_files.hpp"
#include "app/picture.hpp"
#include "app/questions.hpp"
#include "app/window.hpp"
#include "learn/explain.hpp"
#include "learn/text.hpp"
#include "scene/transforms.hpp"

namespace rst::app {
namespace {

void explain(cv::Point pixel, rasterizer& source, const Subject& subject, const View& view,
             learn::Language language) {
    if (distorts(view.lens())) {
        const cv::Point asked = std::exchange(pixel, view.lens()->pinhole_pixel(pixel));
        const std::string name = learn::joined(asked.x, ",", asked.y);
        const learn::Text blind{
            "Pixel " + name + " has no ray through the lens, and shows the background.",
            "像素 " + name + " 没有穿过镜头的光线，显示的是背景。"};
        const learn::Text moved{
            "The lens takes pixel " + name + " from round this one of an undistorted picture:",
            "像素 " + name + " 取自无畸变图像中下面这个像素的附近："};
        std::cout << (pixel.x < 0 ? blind : moved).in(language) << "\n";
        if (pixel.x < 0) {
            return;
        }
    }
    std::cout << learn::explain_pixel(
        source, {pixel, subject.shaders_in(view.look), shows_black_edge(view), language});
}

// A frame to a thread, while they fit in memory side by side. A single frame gets all of them.
int frames_at_once(const Options& options, cv::Size size) {
    constexpr int most_pixels = 1 << 26;
    if (options.explain || options.settings.kernel == Kernel::Scalar) {
        return 1;
    }
    return std::min({platform::ThreadPool::of(options.settings.threads).workers,
                     options.outputs.frames.value_or(1), std::max(most_pixels / size.area(), 1)});
}

}  // namespace

int save_frames(const Options& options, const Subject& subject, const View& first,
                rasterizer& target, const DrawFrame& draw) {
    FrameFiles files(options, subject.files);
    const cv::Size size = target.layout().size();
    const platform::ThreadPool pool{frames_at_once(options, size)};
    const int threads = pool.workers > 1 ? 1 : options.settings.threads;
    std::vector<rasterizer> others;
    for (int i = 1; i < pool.workers; ++i) {
        static_cast<BufferStore&>(others.emplace_back(size.width, size.height)) = target;
        configure(others.back(), options.settings);
    }
    std::vector<FrameReader> readers(pool.workers);
    std::vector<Frame> frames(pool.workers);
    pool.run(files.count(), [&](int number, int worker) {
        rasterizer& r = worker == 0 ? target : others[worker - 1];
        r.set_threads(threads);
        View view = view_of_frame(options, subject, first, number);
        view.shows_depth = files.wanted_maps() != 0;
        draw(r, view);
        readers[worker].read(r, view.lens(), files.wanted_maps(), platform::ThreadPool::of(threads),
                             frames[worker]);
        if (options.explain) {
            std::cout << (options.outputs.frames ? cv::format("== frame %d\n", number) : "");
            explain(*options.explain, r, subject, view, options.language);
        }
        if (!options.outputs.picture.empty()) {
            if (std::exchange(view.shows_depth, false) && view.wireframe) {
                draw(r, view);
            }
            frames[worker].color = picture_of(r, view, options.backdrop, readers[worker]);
        }
        files.save(number, frames[worker]);
    });
    files.finish();
    flush_output();
    return 0;
}

namespace {

int draw_subject(const Options& options, const MeshLoader& load, const course::Scene& triangles,
                 const View& triangles_view) {
    const Subject subject = !options.model.empty() ? load_model(options, load)
                            : options.has_mesh()   ? load_textured_scene(options)
                                                   : load_triangles(triangles);
    View view = first_view(options, subject, triangles_view);
    const cv::Size size = view.camera(options.size).size;
    rasterizer target(size.width, size.height);
    configure(target, options.settings);
    const auto draw_frame = [&](rasterizer& r, const View& v) {
        const Eigen::Matrix4d turn =
            translation(v.pivot) * rotation(v.axis, v.angle_degrees) * translation(-v.pivot);
        r.set_affine(v.is_affine);
        draw(r, {{0, subject.parts_in(v.look), turn, options.color}}, v.camera(options.size),
             options.settings, v.primitive());
    };
    if (options.task == Task::Save) {
        return save_frames(options, subject, view, target, draw_frame);
    }
    for (Window window(target, view, options.backdrop); window.is_open(); window.handle_mouse()) {
        if (window.needs_frame()) {
            draw_frame(target, view);
            cv::imshow(window_name, window.picture());
        }
        const char key = letter_of(cv::waitKeyEx(poll_milliseconds));
        view.angle_degrees += key == 'a' ? 10 : key == 'd' ? -10 : 0;
        window.handle_key(key);
    }
    return 0;
}

}  // namespace

int run(const Options& options, const course::Scene& triangles, const View& view) {
    if (options.task == Task::Batch) {
        return save_batch(options, [&](const Options& one, const MeshLoader& load) {
            draw_subject(one, load, triangles, view);
        });
    }
    return options.task == Task::Window || options.task == Task::Save
               ? draw_subject(options, rst::load_mesh, triangles, view)
               : answer(options);
}

}  // namespace rst::app
