// Each of OpenCV's window back ends, mocked by what its source answers.
#include "app/close_watch.hpp"

#include <gtest/gtest.h>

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
    EXPECT_TRUE(seems_closed({1, -1}, {0, -1}));          // Cocoa.
}

}  // namespace
}  // namespace rst::test
