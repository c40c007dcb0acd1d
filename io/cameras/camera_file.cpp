// Finds a calibration's numbers in a parsed file. The keys have no standard, so their usual
// spellings are all taken.
#include "io/cameras/camera_file.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <set>

#include "base/report.hpp"
#include "io/cameras/camera_choice.hpp"

namespace rst::io {
namespace {

// Only letters and digits count, in either case.
std::string spelling_of(std::string_view name) {
    std::string letters = lower_case(name);
    letters.erase(std::remove_if(letters.begin(), letters.end(),
                                 [](unsigned char c) { return c < 128 && std::isalnum(c) == 0; }),
                  letters.end());
    return letters;
}

// The first of these names, which spaces part, that has a value; or an empty tree.
const Tree& find(const Tree& map, std::string_view names) {
    static const Tree absent;
    while (!names.empty()) {
        const std::string_view name = take_word(names);
        for (const Tree& child : map.children) {
            if (spelling_of(child.key) == name && !(child.text.empty() && child.children.empty())) {
                return child;
            }
        }
    }
    return absent;
}

// Of a scalar, a matrix, or lists in a list.
void add_numbers(const Tree& tree, const std::string& key, std::vector<double>& numbers) {
    if (!tree.children.empty() && !tree.children[0].key.empty()) {
        add_numbers(find(tree, "data"), key, numbers);
        return;
    }
    for (const Tree& child : tree.children) {
        if (child.text.empty() && child.children.empty()) {
            throw ReadError(in_quotes(key) + " lacks one of its numbers");
        }
        add_numbers(child, key, numbers);
    }
    if (const std::optional<double> number = parse<double>(tree.text)) {
        numbers.push_back(*number);
    } else if (!tree.text.empty()) {
        throw ReadError(in_quotes(key) + " has " + in_quotes(tree.text) +
                        ", which is not a number");
    }
}

std::vector<double> numbers_of(const Tree& tree) {
    std::vector<double> numbers;
    add_numbers(tree, tree.key, numbers);
    return numbers;
}

double number_of(const Tree& map, std::string_view names, double otherwise = 0) {
    const std::vector<double> numbers = numbers_of(find(map, names));
    return numbers.empty() ? otherwise : numbers[0];
}

[[noreturn]] void refuse_lens(const Tree& sign) {
    throw ReadError(
        "its lens model is not known: " + in_quotes(sign.key + ": " + sign.text) +
        ". Only OpenCV's ordinary one is, which ROS calls plumb_bob or rational_polynomial");
}

// Whether a word of the list, which spaces part, passes the test.
template <class Test>
bool any_word(std::string_view words, const Test& test) {
    while (!words.empty()) {
        if (test(take_word(words))) {
            return true;
        }
    }
    return false;
}

bool is_one_of(std::string_view words, std::string_view text) {
    return any_word(words, [&](std::string_view word) { return text == word; });
}

bool has_one_of(std::string_view words, std::string_view text) {
    return any_word(words, [&](std::string_view word) { return text.find(word) != text.npos; });
}

void check_keys_differ(const Tree& tree) {
    std::set<std::string_view> keys;
    for (const Tree& child : tree.children) {
        if (!child.key.empty() && !keys.insert(child.key).second) {
            throw ReadError(in_quotes(child.key) +
                            " is given twice; remove the one that is not meant");
        }
        check_keys_differ(child);
    }
}

// Every value that has a key, at any depth.
void add_entries(const Tree& tree, std::vector<const Tree*>& entries) {
    for (const Tree& child : tree.children) {
        if (!child.key.empty()) {
            entries.push_back(&child);
        }
        add_entries(child, entries);
    }
}

// A product's name, such as C920, has a longer number than a lens model's.
bool is_product_name(std::string_view name) {
    return std::adjacent_find(name.begin(), name.end(), [](unsigned char a, unsigned char b) {
               return std::isdigit(a) != 0 && std::isdigit(b) != 0;
           }) != name.end();
}

// Refuses a file that names another lens model, under any key. Returns whether it names OpenCV's.
bool check_lens_model(const std::vector<const Tree*>& entries) {
    constexpr std::string_view ordinary =
        "none pinhole perspective standard opencv fullopencv plumbbob rational rationalpolynomial "
        "radtan radialtangential pinholeradtan brown brownconrady thinprism tilted "
        // RealSense projects these two by the same radial terms. Its tangential ones differ in the
        // second order.
        "inversebrownconrady modifiedbrownconrady";
    constexpr std::string_view others = "fisheye equidist kannala omnidir doublesphere ftheta";
    constexpr std::string_view short_others = "equi kb4 kb8 mei ucm eucm ds fov omni";
    constexpr std::string_view model_keys =
        "distortionmodel distortiontype modeltype cameramodel cameratype lensmodel projectionmodel";
    bool names_ordinary = false;
    const Tree* mention = nullptr;  // Of another model, under a key such as the camera's name.
    for (const Tree* entry : entries) {
        const std::string key = spelling_of(entry->key);
        // RealSense's Python prints a model as distortion.brown_conrady.
        const std::string value = spelling_of(
            std::string_view(entry->text).substr(starts_with(entry->text, "distortion.") ? 11 : 0));
        if (value.empty()) {
            continue;
        }
        const bool is_other = has_one_of(others, value) || is_one_of(short_others, value);
        const bool is_on =
            is_one_of("true yes on", value) || parse<double>(entry->text).value_or(0) != 0;
        const bool may_be_model = has_one_of("model type lens projection distort", key);
        if (may_be_model && is_one_of(ordinary, value)) {
            names_ordinary = true;
        } else if ((is_on && (key == "xi" || has_one_of("fisheye", key))) ||
                   (may_be_model && is_other) || is_one_of(model_keys, key) ||
                   (key == "model" && !is_product_name(value))) {
            refuse_lens(*entry);
        } else if (is_other && entry->text.find_first_of("/\\.") == std::string::npos) {
            mention = entry;
        }
    }
    if (mention != nullptr && !names_ordinary) {
        refuse_lens(*mention);
    }
    return names_ordinary;
}

bool has_number_beyond(const Tree& tree, const std::vector<double>& known) {
    const double number = parse<double>(tree.text).value_or(0);
    return (number != 0 && !is_one_of("rows cols", tree.key) &&
            std::count(known.begin(), known.end(), number) == 0) ||
           std::any_of(tree.children.begin(), tree.children.end(),
                       [&](const Tree& child) { return has_number_beyond(child, known); });
}

// Coefficients that were passed over would move the picture's corners by tens of pixels.
void check_all_distortion_is_read(const std::vector<const Tree*>& entries,
                                  const std::vector<double>& read) {
    for (const Tree* entry : entries) {
        const std::string key = spelling_of(entry->key);
        const bool holds_coefficients =
            (has_one_of("distort distco radial tangential", key) ||
             is_one_of("dist d kc coeffs", key) ||
             (is_one_of("k1 k2 k3 p1 p2", key) && entry->children.empty())) &&
            !has_one_of("undistort std err uncertain num estimate fix flag", key);
        if (holds_coefficients && has_number_beyond(*entry, read)) {
            throw ReadError(
                "it has distortion under " + in_quotes(entry->key) +
                ", which is not read; give it as 'distortion_coefficients: [k1, k2, p1, "
                "p2, k3]' alone, or with --distortion");
        }
    }
}

constexpr std::string_view matrix_keys =
    "cameramatrix k mtx intrinsicmatrix intrinsics intrinsic camk";

// RealSense's viewer lists the sizes that a camera lacks with a focal length of 0.
bool is_camera(const Tree& tree) {
    const Tree& given = find(tree, matrix_keys);
    const Tree& focal_length = find(given.key.empty() ? tree : given, "fx fu");
    return (!given.children.empty() &&
            (given.children[0].key.empty() || !find(given, "data").key.empty())) ||
           parse<double>(focal_length.text).value_or(0) != 0;
}

cv::Matx33d matrix_of(const Tree& root) {
    const Tree& given = find(root, matrix_keys);
    const std::vector<double> list = numbers_of(given);
    if (list.size() == 9) {
        // Open3D lists it by columns. So does MATLAB, under another key, but counts pixels from 1.
        const bool is_open3ds = given.key == "intrinsic_matrix" && given.children.size() == 9 &&
                                list[2] == 0 && list[5] == 0;
        return is_open3ds ? cv::Matx33d(list.data()).t() : cv::Matx33d(list.data());
    }
    if (list.size() == 4 && spelling_of(given.key) == "intrinsics") {  // Kalibr's and EuRoC's.
        return {list[0], 0, list[2], 0, list[1], list[3], 0, 0, 1};
    }
    const Tree& named = given.key.empty() ? root : given;
    const cv::Matx33d k(number_of(named, "fx fu", NAN), number_of(named, "skew"),
                        number_of(named, "cx ppx cu", NAN), 0, number_of(named, "fy fv", NAN),
                        number_of(named, "cy ppy cv", NAN), 0, 0, 1);
    if (!cv::checkRange(k)) {
        throw ReadError("it has no 'camera_matrix' of 3x3 numbers");
    }
    return k;
}

// As a list; or by their names, in place of the list or at the top.
std::vector<double> distortion_of(const Tree& root, bool names_model) {
    const Tree& given = find(root,
                             "distortioncoefficients distcoeffs distcoeff distcoefs "
                             "distortioncoeffs distortionparameters distortion dist d coeffs");
    std::vector<double> coefficients = numbers_of(given);
    if (coefficients.size() == 4 && !names_model) {
        throw ReadError(
            in_quotes(given.key) +
            " has four numbers and no lens model is named, so it may be a fisheye's, "
            "which is not known. If they are k1, k2, p1 and p2, add a fifth that is 0, or "
            "'distortion_model: plumb_bob'");
    }
    if (!coefficients.empty()) {
        return coefficients;
    }
    constexpr std::array names{"k1", "k2", "p1", "p2", "k3", "k4",   "k5",
                               "k6", "s1", "s2", "s3", "s4", "taux", "tauy"};
    const Tree& named = given.key.empty() ? root : given;
    const auto has = [&](const char* name) { return !find(named, name).key.empty(); };
    if (has("k4") && !has("k5") && (number_of(named, "k4") != 0 || !has("p1"))) {
        refuse_lens(find(named, "k4"));  // A fisheye has k1 to k4.
    }
    for (const Tree& child : given.children) {
        if (parse<double>(child.text) && find(given, "rows cols").key.empty() &&
            std::count(names.begin(), names.end(), spelling_of(child.key)) == 0) {
            refuse_lens(child);
        }
    }
    for (const char* name : names) {
        coefficients.push_back(number_of(named, name));
    }
    return std::any_of(names.begin(), names.end(), has) ? coefficients : std::vector<double>();
}

// Nothing, or a width and a height.
std::vector<double> size_of(const Tree& root, const cv::Matx33d& k) {
    const Tree& pair = find(root, "imagesize cameraresolution resolution imageshape");
    for (const Tree* map : {&root, &pair}) {
        const double width = number_of(*map, "imagewidth width", NAN);
        const double height = number_of(*map, "imageheight height", NAN);
        if (!std::isnan(width + height)) {
            return {width, height};
        }
    }
    std::vector<double> size = numbers_of(pair);
    if (size.size() < 2) {
        return {};
    }
    if (size.size() == 3 || spelling_of(pair.key) == "imageshape") {
        return {size[1], size[0]};  // NumPy's.
    }
    const auto is_middle = [&](double width, double height) {
        return std::max(std::abs(k(0, 2) / width - 0.5), std::abs(k(1, 2) / height - 0.5)) < 0.075;
    };
    if (!is_middle(size[0], size[1]) && is_middle(size[1], size[0])) {
        throw ReadError(in_quotes(pair.key) +
                        " seems to have the height first; give 'image_width' and 'image_height'");
    }
    return size;
}

// ROS's matrix and size are the whole sensor's, of which the picture is a region, binned.
void crop_and_bin(const Tree& root, cv::Matx33d& k, std::vector<double>& size) {
    const Tree& region = find(root, "roi");
    const double across = std::max(number_of(root, "binningx"), 1.0);
    const double down = std::max(number_of(root, "binningy"), 1.0);
    const bool has_region = number_of(region, "width") > 0 && number_of(region, "height") > 0;
    if (has_region) {
        size = {number_of(region, "width"), number_of(region, "height")};
    }
    const double left = has_region ? number_of(region, "xoffset") : 0;
    const double top = has_region ? number_of(region, "yoffset") : 0;
    k = cv::Matx33d(1 / across, 0, (0.5 - left) / across - 0.5, 0, 1 / down,
                    (0.5 - top) / down - 0.5, 0, 0, 1) *
        k;
    if (!size.empty()) {
        size = {std::floor(size[0] / across), std::floor(size[1] / down)};
    }
}

}  // namespace

Calibration read_calibration(const std::filesystem::path& path, const std::string& name,
                             bool reads_distortion) {
    Tree file = read_tree(path);
    check_keys_differ(file);
    const auto [own, root] = choose_camera(std::move(file), name, is_camera);
    std::vector<const Tree*> entries;
    add_entries(root, entries);
    const bool names_model = check_lens_model(entries);
    Calibration calibration{matrix_of(root), {}, {}};
    if (reads_distortion) {
        calibration.distortion = distortion_of(root, names_model);
        check_all_distortion_is_read(entries, calibration.distortion);
    }
    std::vector<double> size = size_of(own, calibration.matrix);
    size = size.empty() ? size_of(root, calibration.matrix) : size;
    crop_and_bin(root, calibration.matrix, size);
    if (!size.empty()) {
        const auto side = [&](int i) { return size[i] > 0 ? cvRound(std::min(size[i], 1e9)) : 0; };
        calibration.size = cv::Size(side(0), side(1));
    }
    return calibration;
}

}  // namespace rst::io
