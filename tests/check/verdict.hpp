// What the tests of the diagnosis share.
#pragma once

#include <gtest/gtest.h>

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <set>
#include <string>

#include "learn/check/check.hpp"

namespace rst::test {

using learn::Assignment;
using learn::Diagnosis;
using Tags = std::set<std::string>;

inline Diagnosis diagnose(const cv::Mat& lossless, const Assignment& assignment) {
    return learn::diagnose({lossless}, assignment);
}

// A scaled window with a title bar, on a dark desktop, saved as a JPEG.
inline learn::StudentPicture screenshot(const cv::Mat& frame, double scale) {
    cv::Mat shot;
    cv::resize(frame, shot, {}, scale, scale);
    cv::copyMakeBorder(shot, shot, 31, 1, 1, 1, cv::BORDER_CONSTANT, cv::Scalar::all(240));
    cv::putText(shot, "image", {8, 22}, cv::FONT_HERSHEY_SIMPLEX, 0.6, {});
    cv::copyMakeBorder(shot, shot, 13, 50, 90, 7, cv::BORDER_CONSTANT, cv::Scalar::all(30));
    std::vector<uchar> bytes;
    cv::imencode(".jpg", shot, bytes, {cv::IMWRITE_JPEG_QUALITY, 85});
    return {cv::imdecode(bytes, cv::IMREAD_COLOR), true};
}

// Whether the tags are exactly these, the verdict agrees, and an explanation has the phrase.
inline testing::AssertionResult is(const Diagnosis& diagnosis, const Tags& expected,
                                   const std::string& phrase = "") {
    Tags tags;
    std::string printed;
    for (const rst::learn::Finding& finding : diagnosis.findings) {
        tags.insert(finding.tag);
        printed += "\n" + finding.tag + ": " + finding.explanation;
    }
    const bool is_sound =
        expected == Tags{"right"} || expected == Tags{"no-aa"} || expected == Tags{"screenshot"};
    if (tags == expected && diagnosis.has_mistakes != is_sound &&
        printed.find(phrase) != std::string::npos) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "wanted " << testing::PrintToString(expected) << printed;
}

}  // namespace rst::test
