// The window: shows frames, and handles every key and drag but A, D and quitting.
#pragma once

#include <opencv2/core/mat.hpp>
#include <string>

#include "app/native_window.hpp"
#include "app/view.hpp"

namespace rst::app {

constexpr char escape_key = 27;

std::string keys_text();

class Window {
public:
    // Opens it and prints the keys. R goes back to `home`.
    Window(rasterizer& source, View home, bool transparent);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    // Draws a frame and shows it.
    void show(const View& view, const DrawFrame& draw);

    // Waits until a new frame is needed. Returns 'a', 'd' or 'q' for the caller to act on, in
    // lower case; escape_key for Esc or the close button; or 0 once it has changed the view.
    char wait(View& view);

private:
    void on_mouse(int event, cv::Point pointer, int flags);

    // Returns whether the frame must be drawn again.
    bool handle_key(char key, View& view);
    void next_anti_aliasing(View& view);
    void save_frame(const View& view);
    // Shows the frame again under the magnifier and the help.
    void present();

    rasterizer& source_;
    View home_;
    bool transparent_;

    cv::Mat picture_;
    bool picture_has_samples_ = false;
    bool shows_depth_ = false;
    bool shows_magnifier_ = false;
    bool shows_help_ = false;

    cv::Point pointer_;
    cv::Point dragged_;  // Since the last frame.
    bool is_dragging_ = false;
    bool overlay_is_stale_ = false;

    NativeWindow native_;
};

}  // namespace rst::app
