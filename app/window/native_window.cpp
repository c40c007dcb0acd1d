// Opens the window, and works round its back ends.
#include "app/window/native_window.hpp"

#include <stdexcept>
#include <utility>

#include "app/terminal.hpp"
#include "app/window/wheel.hpp"
#include "base/platform.hpp"

namespace rst::app {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds wheel_pause{250};
constexpr std::chrono::seconds border_wait{1};

}  // namespace

NativeWindow::NativeWindow(OnMouse on_mouse) : on_mouse_(std::move(on_mouse)) {
    // A window manager may centre it while it is empty, and it would then grow off the screen.
    open({60, 40});
}

NativeWindow::~NativeWindow() {
    cv::destroyAllWindows();
}

void NativeWindow::open(cv::Point corner) {
    const std::string no_display =
        "cannot open a window, as there is no working display: pass a filename to save a picture, "
        "as in 'Rasterizer output.png'";
    try {
        platform::with_crash_message("Rasterizer: " + no_display + "\n", [] {
            // Without WINDOW_GUI_NORMAL, Qt adds a toolbar and widens the window.
            cv::namedWindow(window_name, cv::WINDOW_AUTOSIZE | cv::WINDOW_GUI_NORMAL);
        });
    } catch (const cv::Exception& error) {
        // That is how an OpenCV with no back end answers.
        throw std::runtime_error(error.err.find("not implemented") == std::string::npos
                                     ? no_display
                                     : "this build has no window: pass a filename to save a "
                                       "picture, as in 'Rasterizer output.png'. "
                                       "For the window, build the program with scripts/run");
    }
    cv::moveWindow(window_name, corner.x, corner.y);
    cv::setMouseCallback(window_name, on_event, this);
    watch_.emplace([](int property) { return cv::getWindowProperty(window_name, property); });
}

double NativeWindow::take_wheel_notches() {
    return std::exchange(notches_, 0);
}

// Qt also magnifies the bitmap when the wheel turns forwards, and OpenCV has no call to prevent or
// undo that. So once the wheel rests, a new window takes the old one's place.
bool NativeWindow::undo_zoom() {
    if (place_) {
        allow_for_border();
        return false;
    }
    if (!zoomed_at_ || Clock::now() - *zoomed_at_ <= wheel_pause) {
        return false;
    }
    zoomed_at_.reset();
    const cv::Point place = cv::getWindowImageRect(window_name).tl();
    cv::destroyWindow(window_name);
    open(place);
    place_ = place;
    reopened_at_ = Clock::now();
    return true;
}

// moveWindow places the corner of the border, whose width shows only once the window manager has
// added it. There may be none.
void NativeWindow::allow_for_border() {
    const cv::Point border = cv::getWindowImageRect(window_name).tl() - *place_;
    if (border != cv::Point()) {
        cv::moveWindow(window_name, place_->x - border.x, place_->y - border.y);
    }
    if (border != cv::Point() || Clock::now() - reopened_at_ > border_wait) {
        place_.reset();
    }
}

void NativeWindow::on_event(int event, int x, int y, int state, void* window) {
    NativeWindow& self = *static_cast<NativeWindow*>(window);
    if (event != cv::EVENT_MOUSEWHEEL && event != cv::EVENT_MOUSEHWHEEL) {
        self.on_mouse_(event, {x, y}, state);
        return;
    }
    const BackEnd back_end = back_end_of(cv::getBuildInformation());
    const double turn = wheel_notches(back_end, y, state);
    self.notches_ += event == cv::EVENT_MOUSEWHEEL ? turn : 0;
    if ((turn > 0 || self.zoomed_at_) && back_end == BackEnd::Qt) {
        self.zoomed_at_ = Clock::now();
    }
}

}  // namespace rst::app
