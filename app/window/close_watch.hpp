// Tells when OpenCV's window has been closed, which each of its back ends says differently.
#pragma once

#include <functional>
#include <opencv2/highgui.hpp>
#include <utility>

namespace rst::app {

// Qt and Win32 say whether a window is visible. GTK always answers -1 to that, but forgets the size
// mode of a closed window. So a property is trusted only if it had a real answer while the window
// was surely open. Cocoa always answers -1 to the size mode, and calls a minimised window invisible
// too, so there only a key quits.
class CloseWatch {
public:
    // `ask` is cv::getWindowProperty for a window that has just been opened.
    explicit CloseWatch(std::function<double(int property)> ask)
        : ask_(std::move(ask)),
          knows_visible_(is_visible() && has_mode()),
          knows_mode_(has_mode()) {}

    bool is_closed() const {
        return (knows_visible_ && !is_visible()) || (knows_mode_ && !has_mode());
    }

private:
    double answer(int property) const {
        try {
            return ask_(property);
        } catch (const cv::Exception&) {
            return -1;
        }
    }
    bool is_visible() const { return answer(cv::WND_PROP_VISIBLE) >= 1; }
    bool has_mode() const { return answer(cv::WND_PROP_AUTOSIZE) >= 0; }

    std::function<double(int)> ask_;
    bool knows_visible_;
    bool knows_mode_;
};

}  // namespace rst::app
