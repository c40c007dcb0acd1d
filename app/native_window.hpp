// OpenCV's window, made to behave alike on Qt, GTK, Win32 and Cocoa.
#pragma once

#include <chrono>
#include <functional>
#include <opencv2/core/mat.hpp>
#include <optional>
#include <string>

#include "app/close_watch.hpp"

namespace rst::app {

class NativeWindow {
public:
    // Gets OpenCV's mouse events, but for the wheel's.
    using OnMouse = std::function<void(int event, cv::Point pointer, int flags)>;

    // With no display, it throws; or where OpenCV aborts, prints the same and exits with status 2.
    explicit NativeWindow(OnMouse on_mouse);
    NativeWindow(const NativeWindow&) = delete;
    NativeWindow& operator=(const NativeWindow&) = delete;
    ~NativeWindow();

    void show(const cv::Mat& picture);
    void set_title(const std::string& title);

    // Handles events for a moment. Returns the key in lower case, or 0 for none.
    char next_key();
    // Since the last call, and positive away from the user.
    int take_wheel_notches();
    bool is_closed() const { return watch_ && watch_->is_closed(); }

private:
    static void on_event(int event, int x, int y, int state, void* window);
    void open(cv::Point corner);
    void undo_zoom();
    void allow_for_border();

    OnMouse on_mouse_;
    std::optional<CloseWatch> watch_;
    cv::Mat picture_;
    std::string title_;
    int wheel_ = 0;
    std::optional<std::chrono::steady_clock::time_point> zoomed_at_;
    std::optional<cv::Point> place_;  // Where a reopened window's picture is still to go.
    std::chrono::steady_clock::time_point reopened_at_;
};

}  // namespace rst::app
