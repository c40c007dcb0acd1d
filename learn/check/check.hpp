// Tells a student which of the usual mistakes their picture shows.
#pragma once

#include <Eigen/Core>
#include <filesystem>
#include <opencv2/core/mat.hpp>
#include <string>
#include <vector>

#include "scene/course_scene.hpp"

namespace rst::learn {

// What the picture is meant to show. The model turns about the axis through the origin.
struct Assignment {
    course::SceneName scene = course::SceneName::TwoTriangles;
    bool wireframe = false;
    float angle_degrees = 0;
    Eigen::Vector3f axis = Eigen::Vector3f::UnitZ();
};

struct Finding {
    std::string tag;
    std::string explanation;  // One line.
};

struct Diagnosis {
    std::vector<Finding> findings;  // Never empty.
    bool right = false;             // True for `right`, and for `no-aa` alone.
};

// Reads a PNG or BMP of the course's frame as CV_8UC3, BGR. For any other file it throws
// std::runtime_error, with one line that names the file, the cause and the remedy.
cv::Mat read_student_picture(const std::filesystem::path& path);

// Throws std::invalid_argument unless the picture is the course's frame as CV_8UC3, and the angle
// and axis make a rotation.
Diagnosis diagnose(const cv::Mat& picture, const Assignment& assignment);

// Both pictures and their difference side by side, each above its worst spot magnified.
// Throws std::invalid_argument unless both are the course's frame as CV_8UC3.
cv::Mat report_picture(const cv::Mat& picture, const cv::Mat& right_picture);

}  // namespace rst::learn
