// Names each frame's files and saves them, and warns of a camera that sees nothing.
#include "app/output/save_frames.hpp"

#include <algorithm>
#include <cmath>
#include <iostream>
#include <mutex>
#include <set>
#include <sstream>

#include "app/terminal.hpp"
#include "io/output/save.hpp"
#include "learn/explain.hpp"
#include "learn/text.hpp"

namespace rst::app {
namespace {

namespace fs = std::filesystem;

void explain(cv::Point pixel, Model& model, learn::Language language) {
    if (const Lens* lens = model.distorting_lens()) {
        const cv::Point asked = std::exchange(pixel, lens->pinhole_pixel(pixel));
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
    learn::Question question{pixel, nullptr, model.first_view().shows_black_edge(), language};
    if (model.shaders()) {
        question.shader_of = [&](int triangle) { return model.shaders().of_triangle(triangle); };
    }
    std::cout << learn::explain_pixel(model.last_frame(), question);
}

// 0 means background, so a depth that would round to it does not fit either.
cv::Mat to_16_bits(const cv::Mat& depth, double scale, const fs::path& file) {
    cv::Mat1w result(depth.size());
    cv::Mat1d scaled;  // In float, some would round the other way.
    for (int y = 0; y < depth.rows; ++y) {
        depth.row(y).convertTo(scaled, CV_64F, scale);
        scaled.convertTo(result.row(y), CV_16U);
    }
    double farthest = 0;
    cv::minMaxLoc(depth, nullptr, &farthest);
    if (farthest * scale >= 65535.5 || cv::countNonZero(result) < cv::countNonZero(depth)) {
        double nearest = 0;
        cv::minMaxLoc(depth, &nearest, nullptr, nullptr, nullptr, depth != 0);
        std::ostringstream message;
        message << "depths from " << nearest << " to " << farthest << " times " << scale
                << " do not fit a 16-bit PNG (1 to 65535): try --depth-scale "
                << std::pow(10, std::floor(std::log10(65535 / farthest))) << ", or save a .tiff";
        io::cannot_save(file, message.str());
    }
    return result;
}

void warn_of_empty_frames(const Options& options, const std::set<int>& numbers) {
    const bool are_all = static_cast<int>(numbers.size()) == options.outputs.frames.value_or(1);
    print_warning(
        (options.into.empty() ? "" : options.model.u8string() + ": ") + "no triangle is in view" +
        (are_all ? ""
                 : learn::joined(" in ", numbers.size(), " of the frames, first in number ",
                                 *numbers.begin())) +
        ": all are behind the camera, outside the frame" +
        (options.camera.z_near || options.camera.z_far ? ", cut by --near or --far," : "") +
        " or smaller than a pixel. " +
        (options.camera.intrinsics ? "Check --size and --pose, which takes the model into the "
                                     "camera's frame, in radians and the model's units"
                                   : "Check --eye and --target against the bounds from --info"));
}

// The file of one result of one frame. Past 10,000 files all get more digits, so that they still
// sort.
fs::path numbered(const fs::path& path, int number, const Outputs& outputs) {
    const int digits =
        std::max(4, static_cast<int>(std::to_string(outputs.frames.value_or(1) - 1).size()));
    return outputs.frames ? io::with_suffix(path, cv::format("_%0*d", digits, number)) : path;
}

struct Result {
    fs::path path;
    int wanted;
    cv::Mat Frame::*map;
};

std::vector<Result> results_of(const Outputs& outputs) {
    std::vector<Result> results{{outputs.depth, Frame::Depth, &Frame::depth},
                                {outputs.ids, Frame::TriangleIds, &Frame::triangle_ids},
                                {outputs.mask, Frame::Mask, &Frame::mask},
                                {outputs.normals, Frame::Normals, &Frame::normals},
                                {outputs.picture, Frame::Alpha, &Frame::color}};
    results.erase(std::remove_if(results.begin(), results.end(),
                                 [](const Result& each) { return each.path.empty(); }),
                  results.end());
    return results;
}

}  // namespace

int save_frames(const Options& options, Model& model) {
    const Outputs& outputs = options.outputs;
    const int count = outputs.frames.value_or(1);
    io::InputFiles inputs = model.files();
    for (const fs::path& path :
         {options.backdrop.photograph_file, options.camera.file, options.camera.poses_file}) {
        inputs.add(path);
    }
    // A camera that is placed by hand can miss, and an empty file does not say why.
    const bool may_miss = options.camera.intrinsics || options.camera.eye || options.camera.scale ||
                          options.camera.z_near || options.camera.z_far;
    int wanted = (may_miss ? Frame::IsEmpty : 0) | (options.explain ? Frame::Color : 0);
    const std::vector<Result> results = results_of(outputs);
    for (const Result& result : results) {
        wanted |= result.wanted;
        for (int number = 0; number < count; ++number) {
            inputs.protect_from(numbered(result.path, number, outputs));
        }
    }

    Progress progress("drawing frames");
    std::mutex counting;
    int saved = 0;
    std::set<int> empty_frames;
    model.render_all(wanted, [&](int number, const Frame& frame) {
        if (options.explain) {
            std::cout << (outputs.frames ? cv::format("== frame %d\n", number) : "");
            explain(*options.explain, model, options.language);
        }
        std::vector<io::OutputFile> files;
        for (const Result& result : results) {
            const fs::path path = numbered(result.path, number, outputs);
            const bool is_scaled = result.wanted == Frame::Depth && io::is_png(path);
            files.push_back({path, is_scaled ? to_16_bits(frame.depth, outputs.depth_scale, path)
                                             : frame.*result.map});
        }
        io::save(files, inputs);
        const std::scoped_lock lock(counting);
        if (frame.is_empty) {
            empty_frames.insert(number);
        }
        if (++saved < count) {
            progress.show(static_cast<double>(saved) / count);
        }
    });
    progress.erase();
    if (!empty_frames.empty()) {
        warn_of_empty_frames(options, empty_frames);
    }
    flush_output();
    return 0;
}

}  // namespace rst::app
