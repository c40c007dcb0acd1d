// Saves frames and their maps.
#include "app/tasks.hpp"

#include <algorithm>
#include <cmath>
#include <iostream>
#include <sstream>
#include <stdexcept>

#include "app/checking.hpp"
#include "app/output_files.hpp"
#include "app/terminal.hpp"
#include "learn/explain.hpp"

namespace rst::app {
namespace {

namespace fs = std::filesystem;

// 0 means background, so a depth that would round to it does not fit either.
cv::Mat to_16_bits(const cv::Mat& depth, double scale) {
    double nearest = 0;
    double farthest = 0;
    cv::minMaxLoc(depth, &nearest, &farthest, nullptr, nullptr, depth != 0);
    if (farthest > 0 && (nearest * scale <= 0.5 || farthest * scale >= 65535.5)) {
        std::ostringstream message;
        message << "depths from " << nearest << " to " << farthest << " times " << scale
                << " do not fit a 16-bit PNG (1 to 65535): try --depth-scale "
                << std::pow(10, std::floor(std::log10(65535 / farthest))) << ", or save a .tiff";
        throw std::runtime_error(message.str());
    }
    cv::Mat1w result(depth.size());
    std::transform(depth.begin<float>(), depth.end<float>(), result.begin(),
                   [&](float value) { return cv::saturate_cast<ushort>(value * scale); });
    return result;
}

// A camera that is placed by hand can miss, and an empty file does not say why.
bool may_miss(const Options& options) {
    return options.intrinsics || options.eye;
}

void warn_of_miss(const Options& options) {
    print_warning(
        std::string("no triangle is in view: all are behind the camera, outside the frame or "
                    "smaller than a pixel. ") +
        (options.intrinsics ? "Check --size and --pose, which takes the model into the "
                              "camera's frame, in radians and the model's units"
                            : "Check --eye and --target against the bounds from --info"));
}

std::vector<OutputFile> map_files(const Maps& maps, const Options& options) {
    std::vector<OutputFile> files;
    if (!options.depth.empty()) {
        files.push_back({options.depth, is_png(options.depth)
                                            ? to_16_bits(maps.depth, options.depth_scale)
                                            : maps.depth});
    }
    if (!options.ids.empty()) {
        files.push_back({options.ids, maps.triangle_ids});
    }
    if (!options.mask.empty()) {
        files.push_back({options.mask, maps.triangle_ids >= 0});
    }
    return files;
}

// Lines have no depth, so a wireframe's maps are those of its faces.
View filled(View view) {
    view.wireframe = false;
    return view;
}

// One pass for the maps, if any are wanted, and one for the colours.
std::vector<OutputFile> render_files(const Options& options, const Subject& subject,
                                     rasterizer& target, const View& view, const DrawFrame& draw,
                                     bool wants_ids, Maps& maps) {
    draw(filled(view));
    wants_ids = wants_ids || !options.ids.empty() || !options.mask.empty();
    if (const int wanted =
            (options.depth.empty() ? 0 : Maps::Depth) | (wants_ids ? Maps::TriangleIds : 0)) {
        target.read_maps(wanted, maps);
    }
    std::vector<OutputFile> files = map_files(maps, options);
    if (options.explain) {  // It keeps the samples, from which the picture is then made.
        std::cout << learn::explain_pixel(target, options.explain->x, options.explain->y,
                                          subject.shaders);
    }
    if (!options.picture.empty()) {
        if (view.wireframe) {
            draw(view);
        }
        files.push_back({options.picture, picture_of(target, view, options.transparent)});
    }
    return files;
}

fs::path name_in_frame(const fs::path& path, const Options& options, int frame) {
    return options.frames ? with_suffix(path, cv::format("_%04d", frame)) : path;
}

void save_frames(const Options& options, const Subject& subject, rasterizer& target, View view,
                 const DrawFrame& draw) {
    const int count = options.frames.value_or(1);
    for (const fs::path& path : {options.picture, options.depth, options.ids, options.mask}) {
        for (int frame = 0; frame < count && !path.empty(); ++frame) {
            subject.files.protect_from(name_in_frame(path, options, frame));
        }
    }
    Progress progress("drawing frames");
    Maps maps;
    bool all_missed = may_miss(options);
    for (int frame = 0; frame < count; ++frame) {
        view.angle_degrees = options.angle_degrees.value_or(0) + 360.0 * frame / count;
        std::vector<OutputFile> files =
            render_files(options, subject, target, view, draw, all_missed, maps);
        all_missed = all_missed && cv::countNonZero(maps.triangle_ids >= 0) == 0;
        for (OutputFile& file : files) {
            file.path = name_in_frame(file.path, options, frame);
        }
        save(files, subject.files);
        if (frame + 1 < count) {
            progress.show((frame + 1.0) / count);
        }
    }
    progress.erase();
    if (all_missed) {
        warn_of_miss(options);
    }
}

}  // namespace

int run_without_window(const Options& options, const Subject& subject, rasterizer& target,
                       const View& view, const DrawFrame& draw) {
    int status = 0;
    if (options.task == Task::Check) {
        status = check_pictures(options, subject, view);
    } else {
        save_frames(options, subject, target, view, draw);
    }
    flush_output();
    return status;
}

}  // namespace rst::app
