// Each key and move of the mouse changes the view, or what is laid over the frame.
#include "app/window/window.hpp"

#include <algorithm>
#include <cctype>
#include <chrono>
#include <cmath>
#include <iomanip>
#include <iostream>
#include <opencv2/highgui.hpp>
#include <sstream>
#include <utility>

#include "app/terminal.hpp"
#include "app/window/overlays.hpp"
#include "io/output/save.hpp"
#include "learn/magnifier.hpp"

namespace rst::app {
namespace {

constexpr char escape_key = 27;
constexpr double degrees_per_pixel = 0.4;
constexpr double dolly_step = 1.1;

std::vector<KeyHelp> key_help() {
    return {{"A, D", "turn by 10 degrees"},
            {"drag", "orbit"},
            {"W, S", "move nearer, further; or the wheel"},
            {"M", "next anti-aliasing mode"},
            {"I", "affine or perspective interpolation"},
            {"F", "next texture filter"},
            {"L", "wireframe"},
            {"Z", "depth buffer"},
            {"G", "magnifier: pixels and samples"},
            {"P", "save the frame"},
            {"R", "reset"},
            {"H", "help"},
            {"Esc, Q", "quit"}};
}

std::string title_of(const View& view, bool shows_depth, double milliseconds) {
    std::ostringstream title;
    title << "Rasterizer | angle " << std::fmod(view.angle_degrees, 360) + 0.0 << " | ";
    if (shows_depth) {
        title << "depth";
    } else if (view.settings.wireframe) {
        title << "wireframe";
    } else {
        title << "aa " << anti_aliasing_names.at(static_cast<std::size_t>(view.anti_aliasing));
    }
    if (view.settings.filter) {
        title << " | " << filter_names.at(static_cast<std::size_t>(*view.settings.filter));
    }
    title << (view.settings.interpolation == Interpolation::Affine ? " | affine" : "") << " | "
          << std::fixed << std::setprecision(2) << milliseconds << " ms";
    return title.str();
}

std::filesystem::path unused_file_name() {
    for (int number = 1;; ++number) {
        std::filesystem::path path = cv::format("frame_%04d.png", number);
        if (!std::filesystem::exists(std::filesystem::symlink_status(path))) {
            return path;
        }
    }
}

}  // namespace

char letter_of(int key_code) {
    const int symbol = key_code & 0xFFFF;  // GTK puts the modifiers above.
    return key_code < 0 || symbol > 127 ? '\0' : static_cast<char>(std::tolower(symbol));
}

std::string keys_text() {
    std::ostringstream text;
    text << "Keys in the window:\n" << std::left;
    for (const KeyHelp& key : key_help()) {
        text << "  " << std::setw(8) << key.keys << key.action << "\n";
    }
    return text.str();
}

Window::Window(Model& model, View& view)
    : model_(model),
      view_(view),
      pointer_(view.size / 2),
      native_(
          [this](int event, cv::Point pointer, int flags) { on_mouse(event, pointer, flags); }) {
    std::cout << keys_text() << std::flush;
}

cv::Mat Window::picture() {
    const auto start = std::chrono::steady_clock::now();
    Frame frame;
    model_.render(view_, shows_depth_ ? Frame::Depth : Frame::Color, frame);
    depth_ = frame.depth;
    picture_ = shows_depth_ ? depth_picture(depth_) : frame.color;
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    cv::setWindowTitle(window_name, title_of(view_, shows_depth_, time.count()));
    return with_overlays();
}

cv::Mat Window::with_overlays() {
    cv::Mat shown = picture_.clone();
    if (shows_magnifier_) {
        const cv::Point pixel(std::clamp(pointer_.x, 0, shown.cols - 1),
                              std::clamp(pointer_.y, 0, shown.rows - 1));
        const bool has_samples = !shows_depth_ && model_.distorting_lens() == nullptr;
        add_magnifier(
            shown,
            learn::magnify(picture_, pixel, has_samples ? &model_.last_frame() : nullptr, depth_),
            pixel, depth_);
    }
    if (shows_help_) {
        add_help(shown, key_help());
    }
    return shown;
}

void Window::handle_key(char key) {
    is_stale_ |= key != 0;
    switch (key) {
    case 'w':
    case 's':
        view_.dolly(key == 'w' ? 1 / dolly_step : dolly_step);
        break;
    case 'm':
        next_anti_aliasing();
        break;
    case 'i':
        view_.settings.interpolation = view_.settings.interpolation == Interpolation::Affine
                                           ? Interpolation::Perspective
                                           : Interpolation::Affine;
        break;
    case 'f':
        view_.settings.filter = static_cast<Filter>(
            (static_cast<std::size_t>(view_.settings.filter.value_or(Filter::Trilinear)) + 1) %
            filter_names.size());
        break;
    case 'l':
        view_.settings.wireframe = !view_.settings.wireframe;
        break;
    case 'z':
        shows_depth_ = !shows_depth_;
        break;
    case 'r':
        view_ = model_.first_view();
        shows_depth_ = shows_magnifier_ = shows_help_ = false;
        break;
    case 'g':
        shows_magnifier_ = !shows_magnifier_;
        break;
    case 'h':
        shows_help_ = !shows_help_;
        break;
    case 'p':
        save_frame();
        break;
    default:
        has_quit_ |= key == 'q' || key == escape_key;
    }
}

void Window::handle_mouse() {
    if (!is_open()) {  // Showing anything now would open it again.
        return;
    }
    is_stale_ |= native_.undo_zoom();
    if (const cv::Point drag = std::exchange(dragged_, {}); drag != cv::Point()) {
        view_.orbit(-drag.x * degrees_per_pixel, drag.y * degrees_per_pixel);
        is_stale_ = true;
    }
    if (const double notches = native_.take_wheel_notches(); notches != 0) {
        view_.dolly(std::pow(dolly_step, -notches));
        is_stale_ = true;
    }
    if (std::exchange(pointer_has_moved_, false) && shows_magnifier_ && !is_stale_) {
        cv::imshow(window_name, with_overlays());
    }
}

void Window::next_anti_aliasing() {
    const std::size_t next = static_cast<std::size_t>(view_.anti_aliasing) + 1;
    view_.anti_aliasing = static_cast<AntiAliasing>(next % anti_aliasing_names.size());
    view_.settings.sample_pattern = pattern_of(view_.anti_aliasing);
    if (1LL * view_.size.area() * pipeline::sample_offsets(view_.settings.sample_pattern).count >
        max_samples) {
        next_anti_aliasing();
    }
}

// A frame that cannot be saved is no reason to lose the view.
void Window::save_frame() {
    try {
        const std::filesystem::path path = unused_file_name();
        Frame frame;
        if (!shows_depth_) {
            model_.render(view_, Frame::Alpha, frame);
        }
        io::save({{path, shows_depth_ ? picture_ : frame.color}}, {});
        std::cout << "saved " << path.u8string() << std::endl;
    } catch (const std::runtime_error& error) {
        print_error(error);
    }
}

void Window::on_mouse(int event, cv::Point pointer, int flags) {
    if (is_dragging_ && (event == cv::EVENT_MOUSEMOVE || event == cv::EVENT_LBUTTONUP)) {
        dragged_ += pointer - pointer_;
    }
    is_dragging_ = event != cv::EVENT_LBUTTONUP && (flags & cv::EVENT_FLAG_LBUTTON) != 0;
    pointer_has_moved_ |= pointer != pointer_;
    pointer_ = pointer;
}

}  // namespace rst::app
