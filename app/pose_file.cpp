// A line is an rvec and a tvec, or a matrix of three or four rows.
#include "app/pose_file.hpp"

#include <algorithm>
#include <utility>

#include "app/terminal.hpp"
#include "scene/pose.hpp"
#include "scene/readers/input.hpp"
#include "scene/readers/text.hpp"

namespace rst::app {
namespace {

using namespace readers;

constexpr std::size_t max_poses = 1'000'000;

// NumPy prints brackets, and a spreadsheet pads its rows with commas and may put values in quotes.
std::vector<double> numbers_of(std::string_view line, const Input& input) {
    std::string text(before_comment(line));
    // Taken for a comment, a spreadsheet's failed cell would drop a pose.
    for (const char* failure :
         {"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"}) {
        if (starts_with(line.substr(text.size()), failure)) {
            input.fail(in_quotes(failure) + " is not a number");
        }
    }
    std::replace_if(
        text.begin(), text.end(),
        [](char c) { return std::string_view("[]()\"").find(c) != std::string_view::npos; }, ' ');
    text.erase(text.find_last_not_of(",; \t") + 1);
    // Where semicolons part all the numbers, commas are decimal ones.
    if (std::count(text.begin(), text.end(), ';') >= 5) {
        std::replace(text.begin(), text.end(), ',', '.');
    }
    std::replace(text.begin(), text.end(), ';', ',');
    std::vector<double> numbers;
    for (std::string_view rest = text; !rest.empty();) {
        std::string_view field = rest.substr(0, rest.find(','));
        rest.remove_prefix(std::min(field.size() + 1, rest.size()));
        do {
            numbers.push_back(input.finite_number(take_word(field)));
        } while (!trim(field).empty());
    }
    return numbers;
}

}  // namespace

std::vector<Eigen::Matrix4d> read_poses(const std::filesystem::path& path) {
    Input input(path);
    std::vector<Eigen::Matrix4d> poses;
    bool has_warned = false;
    for (std::string_view line; input.next_line(line);) {
        const std::vector<double> numbers = numbers_of(line, input);
        if (numbers.empty()) {
            continue;
        }
        if (poses.size() == max_poses) {
            input.fail("there are more than the limit of a million poses");
        }
        Eigen::Matrix<double, 4, 4, Eigen::RowMajor> pose = Eigen::Matrix4d::Identity();
        if (numbers.size() == 6) {
            const cv::Vec3d rvec(numbers.data());
            pose = make_pose(rvec, cv::Vec3d(&numbers[3]));
            if (cv::norm(rvec) > 2 * CV_PI && !std::exchange(has_warned, true)) {
                print_warning(
                    path.u8string() + ": " + input.place() +
                    ": it turns more than a full circle: the rvec comes first, in radians");
            }
        } else if (numbers.size() == 12 || numbers.size() == 16) {
            std::copy(numbers.begin(), numbers.end(), pose.data());
        } else {
            input.fail(
                "it has " + counted(numbers.size(), "number") +
                "; a pose is one line of 6 (rvec and tvec), or of 12 or 16 (a matrix by rows)");
        }
        try {
            check_pose(pose, "this is no pose");
        } catch (const std::invalid_argument& error) {
            input.fail(error.what());
        }
        poses.emplace_back(pose);
    }
    if (poses.empty()) {
        throw ReadError("it has no poses");
    }
    return poses;
}

}  // namespace rst::app
