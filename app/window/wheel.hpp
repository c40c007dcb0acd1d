// The mouse wheel, which each of OpenCV's back ends reports differently.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

namespace rst::app {

enum class BackEnd { Qt, Gtk, Cocoa, Win32 };

// From cv::getBuildInformation().
inline BackEnd back_end_of(const std::string& facts) {
    const auto has = [&](const std::string& name) {
        const std::size_t line = facts.find(" " + name + ": ");
        return line != std::string::npos &&
               facts.find_first_not_of(' ', line + name.size() + 2) == facts.find("YES", line);
    };
    return has("QT")      ? BackEnd::Qt
           : has("GTK+")  ? BackEnd::Gtk
           : has("Cocoa") ? BackEnd::Cocoa
                          : BackEnd::Win32;
}

// In notches away from the user, given an EVENT_MOUSEWHEEL's y and flags.
inline double wheel_notches(BackEnd back_end, int y, int flags) {
    if (back_end == BackEnd::Cocoa) {  // A notch is 1, but a touchpad sends a stream of pixels.
        return std::clamp(y, -1, 1) / 2.0;
    }
    const auto delta = static_cast<std::int16_t>(static_cast<unsigned>(flags) >> 16U);
    return back_end == BackEnd::Gtk ? -delta : delta / 120.0;
}

}  // namespace rst::app
