// Assignment 3's model and maps, which come with the course's starter code and not with us.
#pragma once

#include <filesystem>
#include <opencv2/core/mat.hpp>
#include <optional>
#include <vector>

#include "io/load_mesh.hpp"

namespace rst::learn {

struct Cow {
    Mesh mesh;        // Scaled and turned as the assignment has it, with no materials.
    cv::Mat texture;  // Both CV_8UC4, BGRA.
    cv::Mat heights;
    // The texture at a half, a quarter and an eighth, for the bonus.
    std::vector<cv::Mat> shrunken;
};

inline const Eigen::Vector3f cow_color(148, 121, 92);

// The starter's models/spot: in or under the given folder; or with none given, near the working
// folder or one of these files. Throws std::runtime_error, which says what is needed.
std::filesystem::path find_cow(const std::filesystem::path& given,
                               const std::vector<std::filesystem::path>& nearby_files);

Cow load_cow(const std::filesystem::path& folder, const LoadCallbacks& callbacks);

// One of the two maps, for another model. Empty if the folder lacks it.
enum class CowMap { Texture, Heights };
cv::Mat load_cow_map(const std::filesystem::path& folder, CowMap map,
                     const LoadCallbacks& callbacks);

}  // namespace rst::learn
