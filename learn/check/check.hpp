// Tells a student which of the usual mistakes their picture shows.
#pragma once

#include <Eigen/Core>
#include <filesystem>
#include <opencv2/core/mat.hpp>
#include <optional>
#include <string>
#include <vector>

#include "learn/course_scene.hpp"
#include "learn/cow.hpp"
#include "learn/text.hpp"

namespace rst::learn {

// What the picture is meant to show. The model turns about the axis through the origin.
struct Assignment {
    course::SceneName scene = course::SceneName::TwoTriangles;
    bool wireframe = false;
    std::optional<float> angle_degrees = std::nullopt;  // Without it, the angle is looked for.
    Eigen::Vector3f axis = Eigen::Vector3f::UnitZ();
    const Cow* cow = nullptr;  // For its scene.
    Language language = Language::English;
    // A bump that is lit and a displacement that moves nothing are one picture. This says which.
    bool is_meant_as_displacement = false;
};

struct Finding {
    std::string tag;
    std::string explanation;  // One line.
};

struct Diagnosis {
    std::vector<Finding> findings;  // Never empty.
    bool has_mistakes = false;      // Any but `right`, `no-aa` and `screenshot`.
    bool is_judged = true;  // Not if only a screenshot could be seen, and shows nothing wrong.
    cv::Mat frame;          // The student's, cut out of any screenshot.
    cv::Mat right_picture;
};

struct StudentPicture {
    cv::Mat pixels;  // CV_8UC3, BGR.
    bool is_lossy = false;
};

// Reads a PNG, BMP or JPEG. For any other file it throws std::runtime_error, with one line that
// names the file, the cause and the remedy.
StudentPicture read_student_picture(const std::filesystem::path& path);

// Which of the three assignments the picture looks like. The first is a wireframe.
course::SceneName guess_scene(const StudentPicture& picture);

// Throws std::invalid_argument unless the picture is CV_8UC3, and the angle and axis make a
// rotation.
Diagnosis diagnose(const StudentPicture& picture, const Assignment& assignment);

// Both pictures and their difference side by side, each above its worst spot magnified.
// Throws std::invalid_argument unless both are the course's frame as CV_8UC3.
cv::Mat report_picture(const cv::Mat& picture, const cv::Mat& right_picture);

}  // namespace rst::learn
