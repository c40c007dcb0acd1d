// OpenCV's window, made to behave alike on Qt, GTK, Win32 and Cocoa.
#pragma once

#include <chrono>
#include <functional>
#include <opencv2/core/mat.hpp>
#include <optional>

#include "app/window/close_watch.hpp"

namespace rst::app {

constexpr const char* window_name = "Rasterizer";

class NativeWindow {
public:
    // Gets OpenCV's mouse events, but for the wheel's.
    using OnMouse = std::function<void(int event, cv::Point pointer, int flags)>;

    // With no display, it throws; or where OpenCV aborts, prints the same and exits with status 2.
    explicit NativeWindow(OnMouse on_mouse);
    NativeWindow(const NativeWindow&) = delete;
    NativeWindow& operator=(const NativeWindow&) = delete;
    ~NativeWindow();

    // Call it between waits for a key. Returns whether the window is new, and so empty.
    bool undo_zoom();
    // Since the last call, and positive away from the user.
    double take_wheel_notches();
    bool is_closed() const { return watch_ && watch_->is_closed(); }

private:
    static void on_event(int event, int x, int y, int state, void* window);
    void open(cv::Point corner);
    void allow_for_border();

    OnMouse on_mouse_;
    std::optional<CloseWatch> watch_;
    double notches_ = 0;
    std::optional<std::chrono::steady_clock::time_point> zoomed_at_;
    std::optional<cv::Point> place_;  // Where a reopened window's picture is still to go.
    std::chrono::steady_clock::time_point reopened_at_;
};

}  // namespace rst::app
