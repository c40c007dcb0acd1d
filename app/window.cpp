// The window's events. An idle window only polls for them, and draws nothing.
#include "app/window.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <iomanip>
#include <iostream>
#include <opencv2/highgui.hpp>
#include <sstream>
#include <utility>

#include "app/output_files.hpp"
#include "app/overlays.hpp"
#include "app/terminal.hpp"
#include "learn/magnifier.hpp"

namespace rst::app {
namespace {

constexpr double degrees_per_pixel = 0.4;
constexpr double dolly_step = 1.1;

std::vector<KeyHelp> key_help() {
    return {{"A, D", "turn by 10 degrees"},
            {"drag", "orbit"},
            {"W, S", "move nearer, further; or the wheel"},
            {"M", "next anti-aliasing mode"},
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
    } else if (view.wireframe) {
        title << "wireframe";
    } else {
        title << "aa " << anti_aliasing_names.at(static_cast<std::size_t>(view.anti_aliasing));
    }
    title << " | " << std::fixed << std::setprecision(2) << milliseconds << " ms";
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

std::string keys_text() {
    std::ostringstream text;
    text << "Keys in the window:\n" << std::left;
    for (const KeyHelp& key : key_help()) {
        text << "  " << std::setw(8) << key.keys << key.action << "\n";
    }
    return text.str();
}

Window::Window(rasterizer& source, View home, bool transparent)
    : source_(source),
      home_(std::move(home)),
      transparent_(transparent),
      pointer_(source.width() / 2, source.height() / 2),
      native_(
          [this](int event, cv::Point pointer, int flags) { on_mouse(event, pointer, flags); }) {
    std::cout << keys_text() << std::flush;
}

void Window::show(const View& view, const DrawFrame& draw) {
    const auto start = std::chrono::steady_clock::now();
    View drawn = view;
    drawn.wireframe = view.wireframe && !shows_depth_;
    draw(drawn);
    picture_ = shows_depth_ ? depth_picture(source_.depth()) : picture_of(source_, view, false);
    picture_has_samples_ = !shows_depth_ && !shows_black_edge(view);
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    present();
    native_.set_title(title_of(view, shows_depth_, time.count()));
}

void Window::present() {
    cv::Mat shown = picture_.clone();
    if (shows_magnifier_) {
        const cv::Point pixel(std::clamp(pointer_.x, 0, shown.cols - 1),
                              std::clamp(pointer_.y, 0, shown.rows - 1));
        add_magnifier(shown,
                      learn::magnify(picture_, pixel, picture_has_samples_ ? &source_ : nullptr),
                      pixel);
    }
    if (shows_help_) {
        add_help(shown, key_help());
    }
    native_.show(shown);
    overlay_is_stale_ = false;
}

char Window::wait(View& view) {
    while (true) {
        const char key = native_.next_key();
        if (native_.is_closed()) {  // Showing anything now would open it again.
            return escape_key;
        }
        if (key == 'a' || key == 'd' || key == 'q' || key == escape_key) {
            return key;
        }
        if (handle_key(key, view)) {
            return 0;
        }
        if (const cv::Point drag = std::exchange(dragged_, {}); drag != cv::Point()) {
            view.orbit(-drag.x * degrees_per_pixel, drag.y * degrees_per_pixel);
            return 0;
        }
        if (const int notches = native_.take_wheel_notches(); notches != 0) {
            for (int i = 0; i < std::abs(notches); ++i) {
                view.dolly(notches > 0 ? 1 / dolly_step : dolly_step);
            }
            return 0;
        }
        if (overlay_is_stale_) {
            present();
        }
    }
}

bool Window::handle_key(char key, View& view) {
    switch (key) {
    case 'w':
        view.dolly(1 / dolly_step);
        return true;
    case 's':
        view.dolly(dolly_step);
        return true;
    case 'm':
        next_anti_aliasing(view);
        return true;
    case 'l':
        view.wireframe = !view.wireframe;
        return true;
    case 'z':
        shows_depth_ = !shows_depth_;
        return true;
    case 'r':
        view = home_;
        source_.set_sample_pattern(pattern_of(view.anti_aliasing));
        shows_depth_ = shows_magnifier_ = shows_help_ = false;
        return true;
    case 'g':
        shows_magnifier_ = !shows_magnifier_;
        overlay_is_stale_ = true;
        return false;
    case 'h':
        shows_help_ = !shows_help_;
        overlay_is_stale_ = true;
        return false;
    case 'p':
        save_frame(view);
        return false;
    default:
        return false;
    }
}

void Window::next_anti_aliasing(View& view) {
    const std::size_t next = static_cast<std::size_t>(view.anti_aliasing) + 1;
    view.anti_aliasing = static_cast<AntiAliasing>(next % anti_aliasing_names.size());
    try {
        source_.set_sample_pattern(pattern_of(view.anti_aliasing));
    } catch (const std::invalid_argument&) {
        next_anti_aliasing(view);  // Too many samples for a frame of this size.
    }
}

// A frame that cannot be saved is no reason to lose the view.
void Window::save_frame(const View& view) {
    try {
        const std::filesystem::path path = unused_file_name();
        save({{path, shows_depth_ ? picture_ : picture_of(source_, view, transparent_)}}, {});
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
    overlay_is_stale_ |= shows_magnifier_ && pointer != pointer_;
    pointer_ = pointer;
}

}  // namespace rst::app
