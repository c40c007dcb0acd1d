// Reads poses: an rvec and a tvec, or a matrix, on each line; or a matrix on each four lines.
#include "io/cameras/pose_file.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/input.hpp"
#include "base/pose.hpp"
#include "base/text.hpp"
#include "io/cameras/pose_columns.hpp"

namespace rst::io {
namespace {

constexpr std::size_t max_poses = 1'000'000;

// Four are one row of a matrix.
bool is_pose_length(std::size_t count) {
    return count == 4 || count == 6 || count == 12 || count == 16;
}

// Commas are decimal ones if something else parts all the numbers.
bool has_decimal_commas(std::string text) {
    std::replace(text.begin(), text.end(), ';', ' ');
    std::size_t count = 0;
    for (std::string_view rest = text; !trim(rest).empty();) {
        std::string word(take_word(rest));
        std::replace(word.begin(), word.end(), ',', '.');
        if (word != "." && (word.back() == '.' || word[0] == '.' || !parse<double>(word))) {
            return false;
        }
        count += word != "." ? 1 : 0;
    }
    return is_pose_length(count) || is_pose_length(count - 1);  // There may be an index.
}

// pandas numbers the columns.
bool is_header(const std::vector<double>& numbers) {
    std::vector<double> columns(numbers.size());
    std::iota(columns.begin(), columns.end(), 0);
    return is_pose_length(numbers.size()) && numbers == columns;
}

// A spreadsheet writes -0.1 as (0.1), and Python puts no single number in round brackets.
void refuse_accounting_negatives(std::string_view text, const Input& input) {
    for (std::size_t end = 0, start = 0; (end = text.find(')', end + 1)) != std::string_view::npos;
         start = end) {
        const std::size_t open = text.substr(start, end - start).rfind('(');
        if (open == std::string_view::npos) {
            continue;
        }
        const std::string_view cell = text.substr(start + open, end + 1 - start - open);
        if (trim(cell.substr(1, cell.size() - 2)).find_first_of(" \t;[") ==
                std::string_view::npos &&
            std::count(cell.begin(), cell.end(), ',') <= 1) {
            input.fail(in_quotes(cell) +
                       " may be a spreadsheet's negative number; save it with minus signs");
        }
    }
}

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
    refuse_accounting_negatives(text, input);
    std::replace_if(
        text.begin(), text.end(),
        [](char c) { return std::string_view("[]()\"").find(c) != std::string_view::npos; }, ' ');
    text.erase(text.find_last_not_of(",; \t") + 1);
    if (has_decimal_commas(text)) {
        for (std::size_t i = 1; i < text.size(); ++i) {
            text[i] = text[i] == ',' && starts_with_digit({&text[i - 1], 1}) ? '.' : text[i];
        }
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

// The cells of a table's line, without their quotes. Spaces part them however many there are.
std::vector<std::string> cells_of(std::string_view line, char separator) {
    std::vector<std::string> cells(1);
    bool is_quoted = false;
    for (const char c : separator == ' ' ? trim(line) : line) {
        if (c == '"') {
            is_quoted = !is_quoted;
        } else if (c != separator || is_quoted) {
            cells.back() += c;
        } else if (separator != ' ' || !cells.back().empty()) {
            cells.emplace_back();
        }
    }
    return cells;
}

// A first line that names the columns, as pandas writes it, or NumPy in a comment.
struct NamedColumns {
    explicit NamedColumns(std::string_view line = "") : is_comment(starts_with(trim(line), "#")) {
        line = is_comment ? trim(line).substr(1) : line;
        const std::size_t at = line.find_first_of(",;\t");
        separator = at != std::string_view::npos ? line[at] : ' ';
        const std::vector<std::string> names = cells_of(line, separator);
        count = names.size();
        pose = pose_columns(names);
    }

    bool is_comment;
    char separator;
    std::size_t count;
    std::vector<std::size_t> pose;  // Empty if the line names no pose.
};

class PoseReader {
public:
    explicit PoseReader(Report& report) : report_(report), input_(report.model()) {}

    std::vector<Eigen::Matrix4d> read() {
        for (std::string_view line; input_.next_line(line);) {
            if (!takes_names(line)) {
                add_line(line, names_.pose.empty() ? unnamed_numbers(line) : named_numbers(line));
            }
        }
        if (!numbers_.empty()) {
            input_.fail("the file ends in the middle of a matrix, which has four lines of four");
        }
        if (poses_.empty()) {
            throw ReadError("it has no poses");
        }
        return std::move(poses_);
    }

private:
    bool takes_names(std::string_view line) {
        if (has_begun_) {
            return false;
        }
        const NamedColumns names(line);
        if (!names.pose.empty()) {
            names_ = names;
            has_begun_ = !names.is_comment;
        } else if (!names.is_comment && names.count >= 6 &&
                   line.find_first_of("xyz") != line.npos &&
                   before_comment(line).find_first_of("0123456789") == std::string_view::npos) {
            input_.fail(
                "these columns are no pose that is known; name them rx, ry, rz (an rvec) and tx, "
                "ty, tz, or a matrix's m00 to m33. Quaternions and Euler's angles are not read");
        }
        return !names.pose.empty();
    }

    // Other columns may hold anything, such as the name of a picture.
    std::vector<double> named_numbers(std::string_view line) const {
        std::vector<double> picked;
        if (names_.is_comment) {  // A comment need not part its words as the lines do.
            const std::vector<double> all = numbers_of(line, input_);
            for (std::size_t i = 0; i < names_.pose.size() && all.size() == names_.count; ++i) {
                picked.push_back(all[names_.pose[i]]);
            }
            return picked.empty() ? all : picked;
        }
        if (line.find_first_not_of(",; \t") == line.npos || starts_with(trim(line), "# ")) {
            return {};
        }
        const std::vector<std::string> cells = cells_of(line, names_.separator);
        // Between spaces, the index's empty heading leaves no trace.
        const std::size_t index =
            names_.separator == ' ' && cells.size() == names_.count + 1 ? 1 : 0;
        if (cells.size() != names_.count + index) {
            input_.fail("it has " + counted(cells.size(), "value") + ", but the first line names " +
                        counted(names_.count, "column"));
        }
        for (const std::size_t column : names_.pose) {
            std::string cell(trim(cells[index + column]));
            refuse_accounting_negatives(cell, input_);
            std::replace(cell.begin(), cell.end(), ',', '.');
            picked.push_back(input_.finite_number(cell));
        }
        return picked;
    }

    std::vector<double> unnamed_numbers(std::string_view line) {
        const bool lacks_first = !has_begun_ && line.find_first_of(",;") == 0;
        std::vector<double> numbers = numbers_of(line.substr(lacks_first ? 1 : 0), input_);
        if (!numbers.empty() && !has_begun_ && is_header(numbers) && input_.remaining() > 0) {
            has_begun_ = true;
            has_index_ = lacks_first || line[0] == '\t';
            return {};
        }
        if (!numbers.empty() && lacks_first) {
            input_.fail("a number is missing");
        }
        numbers.erase(numbers.begin(), numbers.begin() + (has_index_ && !numbers.empty() ? 1 : 0));
        return numbers;
    }

    // A matrix that is cut at six numbers would pass for an rvec and a tvec, so all lines are
    // alike.
    void add_line(std::string_view line, const std::vector<double>& numbers) {
        if (numbers.empty()) {
            return;
        }
        has_begun_ = true;
        if (!is_pose_length(numbers.size())) {
            input_.fail("it has " + counted(numbers.size(), "number") +
                        "; a pose is one line of 6 (rvec and tvec), one of 12 or 16 (a matrix by "
                        "rows), or four lines of 4");
        }
        if (const std::size_t before = std::exchange(line_length_, numbers.size());
            before != 0 && before != line_length_) {
            input_.fail("it has " + counted(line_length_, "number") +
                        ", but the lines before it have " + std::to_string(before) +
                        "; it may be cut short");
        }
        numbers_.insert(numbers_.end(), numbers.begin(), numbers.end());
        if (line_length_ != 4 || numbers_.size() == 16) {
            add_pose(line.find('.') == std::string_view::npos && line_length_ == 12);
            numbers_.clear();
        }
    }

    void add_pose(bool may_have_decimal_commas) {
        if (poses_.size() == max_poses) {
            input_.fail("there are more than the limit of a million poses");
        }
        Eigen::Matrix<double, 4, 4, Eigen::RowMajor> pose = Eigen::Matrix4d::Identity();
        if (numbers_.size() == 6) {
            const cv::Vec3d rvec(numbers_.data());
            pose = make_pose(rvec, cv::Vec3d(&numbers_[3]));
            if (cv::norm(rvec) > 2 * CV_PI && !std::exchange(has_warned_, true)) {
                report_.warn(
                    input_.place() +
                    ": it turns more than a full circle: the rvec comes first, in radians");
            }
        } else {
            std::copy(numbers_.begin(), numbers_.end(), pose.data());
        }
        try {
            check_camera_pose(pose, "this is no pose");
        } catch (const std::invalid_argument& error) {
            input_.fail(
                error.what() +
                std::string(
                    may_have_decimal_commas
                        ? ". If its commas are decimal ones, part the numbers with semicolons"
                        : ""));
        }
        poses_.emplace_back(pose);
    }

    Report& report_;
    Input input_;
    NamedColumns names_;
    bool has_begun_ = false;  // With a header or a pose.
    bool has_index_ = false;  // A first column that numbers the rows, and has no heading.
    bool has_warned_ = false;
    std::size_t line_length_ = 0;
    std::vector<double> numbers_;  // Of the pose that is being read.
    std::vector<Eigen::Matrix4d> poses_;
};

}  // namespace

std::vector<Eigen::Matrix4d> read_poses(Report& report) {
    return PoseReader(report).read();
}

}  // namespace rst::io
