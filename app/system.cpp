// The program's only calls to the operating system.
#include "app/system.hpp"

#include <fcntl.h>
#if __has_include(<unistd.h>)
#include <unistd.h>
#else
#include <io.h>
#endif

#include <csignal>
#include <cstdlib>
#include <opencv2/highgui.hpp>
#include <stdexcept>
#include <string_view>

#include "app/terminal.hpp"

namespace rst::app {
namespace {

constexpr int stderr_descriptor = 2;
constexpr std::string_view no_display =
    "cannot open a window, as there is no working display: pass a filename to save a picture, "
    "as in 'Rasterizer output.png'";

// A signal handler can reach nothing but globals.
volatile std::sig_atomic_t real_stderr = stderr_descriptor;

void report_abort(int /*signal*/) {
    for (const std::string_view part : {std::string_view("Rasterizer: "), no_display, {"\n"}}) {
        if (write(real_stderr, part.data(), part.size()) < 0) {
            break;
        }
    }
    std::_Exit(error_status);
}

// While it lives, the toolkit's own complaints are dropped and an abort becomes our error.
class DisplayGuard {
public:
    DisplayGuard() : old_handler_(std::signal(SIGABRT, report_abort)) {
        real_stderr = dup(stderr_descriptor);
        if (const int nowhere = open("/dev/null", O_WRONLY); nowhere >= 0) {
            dup2(nowhere, stderr_descriptor);
            close(nowhere);
        }
    }
    DisplayGuard(const DisplayGuard&) = delete;
    DisplayGuard& operator=(const DisplayGuard&) = delete;
    ~DisplayGuard() {
        std::signal(SIGABRT, old_handler_);
        dup2(real_stderr, stderr_descriptor);
        close(real_stderr);
    }

private:
    void (*old_handler_)(int);
};

}  // namespace

bool stderr_is_terminal() {
    return isatty(stderr_descriptor) != 0;
}

void survive_file_size_limit() {
#ifdef SIGXFSZ
    std::signal(SIGXFSZ, SIG_IGN);
#endif
}

void open_window(const std::string& name) {
    const DisplayGuard guard;
    try {
        // Without WINDOW_GUI_NORMAL, Qt adds a toolbar and widens the window.
        cv::namedWindow(name, cv::WINDOW_AUTOSIZE | cv::WINDOW_GUI_NORMAL);
    } catch (const cv::Exception&) {
        throw std::runtime_error(std::string(no_display));
    }
}

}  // namespace rst::app
