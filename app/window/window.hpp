// All that the window does beside showing frames and turning them: its other keys, the mouse, the
// magnifier and the title.
#pragma once

#include <opencv2/core/mat.hpp>
#include <string>
#include <utility>

#include "app/model/model.hpp"
#include "app/window/native_window.hpp"

namespace rst::app {

// How long to wait for a key, before the mouse and the close button get a look.
constexpr int poll_milliseconds = 15;

// A code of cv::waitKeyEx in lower case; 0 for none, or for such keys as the arrows, which
// cv::waitKey would give as Q, R, S and T.
char letter_of(int key_code);

std::string keys_text();

class Window {
public:
    // Opens it and prints the keys. It changes the view, and R goes back to the first.
    Window(Model& model, View& view);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    bool is_open() const { return !has_quit_ && !native_.is_closed(); }
    // At first, and after a key or a move of the eye. An idle window draws nothing.
    bool needs_frame() { return std::exchange(is_stale_, false); }
    // Has the model draw a frame, and returns it under the magnifier and the help. Also sets the
    // title.
    cv::Mat picture();

    void handle_key(char key);
    void handle_mouse();

private:
    void on_mouse(int event, cv::Point pointer, int flags);
    void next_anti_aliasing();
    void save_frame();
    cv::Mat with_overlays();

    Model& model_;
    View& view_;

    cv::Mat picture_, depth_;
    bool is_stale_ = true;
    bool has_quit_ = false;
    bool shows_depth_ = false;
    bool shows_magnifier_ = false;
    bool shows_help_ = false;

    cv::Point pointer_;
    cv::Point dragged_;  // Since the last frame.
    bool is_dragging_ = false;
    bool pointer_has_moved_ = false;

    NativeWindow native_;
};

}  // namespace rst::app
