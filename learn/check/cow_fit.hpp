// The fine stage for the cow: the shader, habits and sampling that come closest to a picture.
#pragma once

#include <opencv2/core/mat.hpp>

#include "learn/check/cow_shading.hpp"
#include "learn/check/outline.hpp"

namespace rst::learn {

// In pixels from a pixel's centre, with y down.
struct Convention {
    cv::Point2d shaded_at;
    cv::Point2d covered_at;  // From there.
    int samples_across = 1;  // Each of which is shaded.
    bool in_perspective = false;
    bool depth_reversed = false;
};

struct CowFit {
    Habits habits;
    Convention convention;
    // The fit reproduces the picture: seen from afar, in all but a few pixels, or as a right one
    // must.
    enum Match { Far, Coarse, Close, Exact } match = Far;
    double turned_further = 0;  // In degrees, which the outline was too coarse to show.
    bool has_dark_seams = false;
    bool is_anti_aliased = false;
    cv::Mat misfits;        // 255 where the picture is not the fit's.
    cv::Mat right_picture;  // With the same shader and harmless habits, and no mistake.
    cv::Mat matte_picture;  // That without its highlights. Not for an exact fit.
};

// `is_exact` says that the picture's pixels are the frame's own, and `may_turn` that the angle was
// not given.
CowFit fit_cow(const cv::Mat& frame, const cv::Mat& drawn, const Outlined& outlined, bool is_exact,
               const Assignment& assignment, bool may_turn = false);

}  // namespace rst::learn
