// Each of OpenCV's window back ends, mocked by what its source answers.
#include "app/window/close_watch.hpp"

#include <gtest/gtest.h>

#include "app/window/wheel.hpp"

namespace rst::test {
namespace {

constexpr double throws = -2;

struct Answers {
    double visible;
    double size_mode;
};

bool seems_closed(Answers at_first, Answers later) {
    Answers now = at_first;
    const app::CloseWatch watch([&](int property) {
        const double answer = property == cv::WND_PROP_VISIBLE ? now.visible : now.size_mode;
        CV_Assert(answer != throws);
        return answer;
    });
    now = later;
    return watch.is_closed();
}

TEST(CloseWatch, AnOpenWindowStaysOpenWhateverItsBackEndCannotAnswer) {
    for (const Answers open : {Answers{1, 1}, {-1, 1}, {1, -1}, {-1, -1}, {0, 0}, {throws, 1}}) {
        EXPECT_FALSE(seems_closed(open, open)) << open.visible << " " << open.size_mode;
    }
}

TEST(CloseWatch, AClosedWindowIsNoticed) {
    EXPECT_TRUE(seems_closed({1, 1}, {0, 1}));            // Qt and Win32.
    EXPECT_TRUE(seems_closed({1, 1}, {throws, throws}));  // Qt, once its last window has gone.
    EXPECT_TRUE(seems_closed({-1, 1}, {-1, -1}));         // GTK.
}

TEST(CloseWatch, AMinimisedWindowOfCocoasStaysOpen) {
    EXPECT_FALSE(seems_closed({1, -1}, {0, -1}));
}

TEST(Wheel, TurnsTheSameWayOnEveryBackEnd) {
    const auto away = [](const char* facts, int y, int delta) {
        return app::wheel_notches(app::back_end_of(facts), y, delta * 65536);
    };
    EXPECT_EQ(away("    QT:   YES (ver 5.15.8)\n    GTK+:  NO", 300, 120), 1);
    EXPECT_EQ(away("    QT:   NO\n    GTK+:  YES (ver 3.24)", 300, -1), 1);
    EXPECT_EQ(away("    Win32 UI:   YES", 300, -240), -2);
    EXPECT_GT(away("    Cocoa:   YES", 1, 0), 0);
}

}  // namespace
}  // namespace rst::test
