// Connects the diagnosis to the files and the terminal.
#include "app/output/checking.hpp"

#include <algorithm>
#include <cmath>
#include <iostream>
#include <stdexcept>

#include "app/loading.hpp"
#include "app/options/folders.hpp"
#include "base/platform.hpp"
#include "base/spelling.hpp"
#include "io/output/save.hpp"
#include "learn/check/check.hpp"

namespace rst::app {
namespace {

namespace fs = std::filesystem;

FoundFiles pictures_in(const Options& options) {
    const auto is_result = [](const fs::path& path) {
        const std::string format = io::format_of(path);
        // The starter's textures lie in models/NAME.
        return (format == "png" || format == "bmp" || format == "jpg" || format == "jpeg") &&
               path.parent_path().parent_path().filename() != "models";
    };
    return files_in(
        options.pictures_to_check, is_result,
        learn::Text{"has no PNG, BMP or JPEG pictures", "里没有 PNG、BMP 或 JPEG 图片"}.in(
            options.language));
}

// A spreadsheet takes a cell that begins with one of these for a formula.
std::string cell_of(const std::string& text) {
    std::string cell = text.find_first_of("=+-@") == 0 ? "'" : "";
    for (const char c : printable(text)) {
        cell += c == '"' ? std::string(2, c) : std::string(1, c);
    }
    return cell.find_first_of(",;\"") == std::string::npos ? cell : '"' + cell + '"';
}

std::runtime_error in_language(const std::runtime_error& error, learn::Language language) {
    const auto* translated = dynamic_cast<const learn::Error*>(&error);
    return translated != nullptr && language == learn::Language::Chinese ? translated->in_chinese
                                                                         : error;
}

class Checker {
public:
    explicit Checker(const Options& options) : options_(options), found_(pictures_in(options)) {
        for (const fs::path& path : pictures_) {
            loading_.files.add(path);
        }
        loading_.files.protect_from(options.report);
        loading_.files.protect_from(options.right_picture);
        loading_.files.protect_from(options.csv);
        if (options.scene == course::SceneName::Cow) {
            cow();
        }
    }

    // One unreadable picture does not keep a teacher from the rest of the class.
    int run() {
        int status = found_.lacks_some ? error_status : 0;
        std::string table = "picture,result,tags\r\n";
        for (const fs::path& path : pictures_) {
            std::string row = "not judged,";
            try {
                const learn::Diagnosis diagnosis = check(path);
                status = std::max(status, diagnosis.has_mistakes ? 1 : 0);
                row = !diagnosis.is_judged ? row : diagnosis.has_mistakes ? "wrong," : "right,";
                for (const learn::Finding& finding : diagnosis.findings) {
                    std::cout << finding.tag << ": " << finding.explanation << "\n";
                    row += (row.back() == ',' ? "" : " ") + finding.tag;
                }
            } catch (const std::runtime_error& error) {
                print_error(in_language(error, options_.language));
                status = error_status;
            }
            table += cell_of(path.u8string()) + "," + row + "\r\n";
        }
        if (!options_.csv.empty()) {
            // Excel needs the mark to read anything but ASCII as UTF-8.
            const bool is_ascii =
                std::all_of(table.begin(), table.end(), [](unsigned char c) { return c < 128; });
            io::save({{options_.csv, {}, (is_ascii ? "" : "\xEF\xBB\xBF") + table}},
                     loading_.files);
        }
        return status;
    }

private:
    const learn::Cow& cow() {
        if (!cow_) {
            cow_ = learn::load_cow(learn::find_cow(options_.assets, pictures_), loading_.callbacks);
        }
        return *cow_;
    }

    learn::Assignment assignment_of(const fs::path& path, const learn::StudentPicture& picture) {
        learn::Assignment assignment{options_.scene, options_.settings.wireframe};
        if (options_.guesses_scene) {
            assignment.scene = learn::guess_scene(picture);
            assignment.wireframe = assignment.scene == course::SceneName::Triangle;
        }
        const bool is_cow = assignment.scene == course::SceneName::Cow;
        assignment.cow = is_cow ? &cow() : nullptr;
        assignment.axis = options_.axis.value_or(Eigen::Vector3d::Unit(is_cow ? 1 : 2))
                              .stableNormalized()
                              .cast<float>();
        if (options_.angle_degrees) {
            assignment.angle_degrees =
                static_cast<float>(std::fmod(*options_.angle_degrees, 360000));
        }
        assignment.language = options_.language;
        assignment.is_meant_as_displacement =
            lower_case(path.filename().u8string()).find("disp") != std::string::npos;
        return assignment;
    }

    learn::Diagnosis check(const fs::path& path) {
        learn::StudentPicture picture;
        platform::with_crash_message(
            "", [&] { picture = learn::read_student_picture(path); });  // Decoders print.
        if (pictures_.size() > 1 || path != options_.pictures_to_check[0]) {
            std::cout << "== " << printable(path.u8string()) << std::endl;
        }
        learn::Diagnosis diagnosis = learn::diagnose(picture, assignment_of(path, picture));
        if (!options_.report.empty()) {
            io::save({{options_.report,
                       learn::report_picture(diagnosis.frame, diagnosis.right_picture)}},
                     loading_.files);
        }
        if (!options_.right_picture.empty()) {
            io::save({{options_.right_picture, diagnosis.right_picture}}, loading_.files);
        }
        return diagnosis;
    }

    const Options& options_;
    FoundFiles found_;
    const std::vector<fs::path>& pictures_ = found_.paths;
    Loading loading_;
    std::optional<learn::Cow> cow_;
};

}  // namespace

int check_pictures(const Options& options) {
    try {
        return Checker(options).run();
    } catch (const learn::Error& error) {
        throw in_language(error, options.language);
    }
}

}  // namespace rst::app
