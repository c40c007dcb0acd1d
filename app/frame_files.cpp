// Names each frame's files, and notices a camera that sees nothing.
#include "app/frame_files.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>
#include <utility>

namespace rst::app {
namespace {

namespace fs = std::filesystem;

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
        cannot_save(file, message.str());
    }
    return result;
}

void warn_of_miss(const std::string& which, bool is_calibrated, const std::string& when) {
    print_warning(which + "no triangle is in view" + when +
                  ": all are behind the camera, outside the frame or smaller than a pixel. " +
                  (is_calibrated ? "Check --size and --pose, which takes the model into the "
                                   "camera's frame, in radians and the model's units"
                                 : "Check --eye and --target against the bounds from --info"));
}

// By whichever map there is.
bool shows_anything(const Frame& frame) {
    if (!frame.triangle_ids.empty()) {
        return cv::countNonZero(frame.triangle_ids >= 0) > 0;
    }
    for (const cv::Mat* map : {&frame.mask, &frame.depth, &frame.normals}) {
        if (!map->empty()) {
            return cv::countNonZero(map->reshape(1)) > 0;
        }
    }
    return true;
}

}  // namespace

// A camera that is placed by hand can miss, and an empty file does not say why.
FrameFiles::FrameFiles(const Options& options, InputFiles model_files)
    : outputs_(options.outputs),
      inputs_(std::move(model_files)),
      which_(options.into.empty() ? "" : options.model.u8string() + ": "),
      is_calibrated_(options.camera.intrinsics.has_value()),
      may_miss_(is_calibrated_ || options.camera.eye || options.camera.scale) {
    for (const fs::path& path :
         {options.backdrop.photograph_file, options.camera.file, options.camera.poses_file}) {
        inputs_.add(path);
    }
    for (const fs::path& path :
         {outputs_.picture, outputs_.depth, outputs_.ids, outputs_.mask, outputs_.normals}) {
        for (int number = 0; number < count() && !path.empty(); ++number) {
            inputs_.protect_from(numbered(path, number));
        }
    }
}

int FrameFiles::wanted_maps() const {
    const auto if_named = [](const fs::path& path, int map) { return path.empty() ? 0 : map; };
    const int named =
        if_named(outputs_.depth, Frame::Depth) | if_named(outputs_.ids, Frame::TriangleIds) |
        if_named(outputs_.mask, Frame::Mask) | if_named(outputs_.normals, Frame::Normals);
    return named == 0 && may_miss_ ? Frame::Mask : named;
}

// Past 10,000 files all get more digits, so that they still sort.
fs::path FrameFiles::numbered(const fs::path& path, int number) const {
    const int digits = std::max(4, static_cast<int>(std::to_string(count() - 1).size()));
    return outputs_.frames ? with_suffix(path, cv::format("_%0*d", digits, number)) : path;
}

void FrameFiles::save(int number, const Frame& frame) {
    const bool has_missed = may_miss_ && !shows_anything(frame);
    std::vector<OutputFile> files;
    const auto add = [&](const fs::path& path, const cv::Mat& map) {
        if (!path.empty()) {
            files.push_back({numbered(path, number), map});
        }
    };
    add(outputs_.depth, is_png(outputs_.depth) ? to_16_bits(frame.depth, outputs_.depth_scale,
                                                            numbered(outputs_.depth, number))
                                               : frame.depth);
    add(outputs_.ids, frame.triangle_ids);
    add(outputs_.mask, frame.mask);
    add(outputs_.normals, frame.normals);
    add(outputs_.picture, frame.color);
    app::save(files, inputs_);

    const std::scoped_lock lock(counting_);
    if (has_missed) {
        missed_.push_back(number);
    }
    if (++saved_ < count()) {
        progress_.show(static_cast<double>(saved_) / count());
    }
}

void FrameFiles::finish() {
    progress_.erase();
    if (!missed_.empty()) {
        const int first = *std::min_element(missed_.begin(), missed_.end());
        warn_of_miss(which_, is_calibrated_,
                     static_cast<int>(missed_.size()) == count()
                         ? ""
                         : " in " + std::to_string(missed_.size()) +
                               " of the frames, first in number " + std::to_string(first));
    }
}

}  // namespace rst::app
