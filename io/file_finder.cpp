// Lists the files that a name may mean, and takes the first that may be read.
#include "io/file_finder.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <set>
#include <utility>

#include "base/input.hpp"
#include "base/platform.hpp"
#include "base/text.hpp"

namespace rst::io {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_name_bytes = 4096;
constexpr std::size_t max_tail_steps = 8;

std::string without_quotes(std::string_view name) {
    name = trim(name);
    if (name.size() >= 2 && name.front() == '"' && name.back() == '"') {
        name = name.substr(1, name.size() - 2);
    }
    return std::string(name);
}

std::string url_to_path(std::string_view url) {
    constexpr std::string_view scheme = "file://";
    return without_url_escapes(url.substr(starts_with(url, scheme) ? scheme.size() : 0));
}

// Short names in GBK are often valid UTF-8 too, so only the disk can tell which was meant.
std::vector<std::string> spellings_of(std::string_view name) {
    if (name.size() > max_name_bytes) {
        return {};
    }
    // Where paths are bytes, any will do. On Windows they must be text.
    constexpr bool paths_are_bytes = sizeof(fs::path::value_type) == 1;
    std::vector<std::string> spellings;
    const auto add = [&](const std::optional<std::string>& spelling) {
        if (spelling && std::count(spellings.begin(), spellings.end(), *spelling) == 0) {
            spellings.push_back(*spelling);
        }
    };
    for (const std::string& bytes : {without_quotes(name), url_to_path(without_quotes(name)),
                                     without_quotes(before_comment(name))}) {
        add(paths_are_bytes ? bytes : platform::decode(bytes, platform::Encoding::Utf8));
        add(platform::decode(bytes, platform::Encoding::Gbk));
    }
    return spellings;
}

std::vector<std::string> last_steps(const fs::path& path) {
    std::vector<std::string> steps;
    for (const fs::path& step : path.relative_path().lexically_normal()) {
        steps.push_back(step.u8string());
    }
    const auto kept = static_cast<std::ptrdiff_t>(std::min(steps.size(), max_tail_steps));
    steps.erase(steps.begin(), steps.end() - kept);
    return steps;
}

bool is_file(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

// With every link followed. Empty if there is no such file.
fs::path real_path(const fs::path& path) {
    std::error_code ignored;
    return fs::canonical(path, ignored);
}

bool is_within(const fs::path& path, const fs::path& folder) {
    return !folder.empty() &&
           std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
               folder.end();
}

// Whether the file lies in or below a folder of `parent` whose name says that it serves models.
// Pictures and Images are not such names, as they are where people keep their photographs.
bool is_in_asset_folder(const fs::path& file, const fs::path& parent) {
    constexpr std::array<std::string_view, 10> names{"textures",  "texture",  "tex", "maps",
                                                     "materials", "material", "mtl", "sourceimages",
                                                     "贴图",      "材质"};
    if (!is_within(file.parent_path(), parent) || file.parent_path() == parent) {
        return false;
    }
    const fs::path neighbour =
        *std::next(file.begin(), std::distance(parent.begin(), parent.end()));
    return std::count(names.begin(), names.end(), lower_case(neighbour.u8string())) > 0;
}

// The length of the extension that `text` starts with, if it is a picture's.
std::size_t picture_extension(std::string_view text) {
    constexpr std::array<std::string_view, 18> extensions{
        ".png", ".jpeg", ".jpg", ".bmp", ".tiff", ".tif", ".webp", ".ppm",  ".pgm",
        ".pfm", ".exr",  ".hdr", ".tga", ".gif",  ".psd", ".dds",  ".ktx2", ".ktx"};
    if (text.size() < 4 || text[1] < 'A') {  // Most full stops are in numbers.
        return 0;
    }
    for (const std::string_view extension : extensions) {
        if (is_keyword(text.substr(0, extension.size()), extension)) {
            return extension.size();
        }
    }
    return 0;
}

// The names of a picture that may have their extension at this dot, from the shortest on. A name
// may hold spaces, so it may begin after any of them.
std::vector<std::string_view> names_ending_at(std::string_view bytes, std::size_t dot) {
    std::vector<std::string_view> names;
    const std::size_t length = picture_extension(bytes.substr(dot));
    for (std::size_t start = dot; length > 0 && dot - start < 512 && names.size() < 16; --start) {
        const char before = start > 0 ? bytes[start - 1] : '\0';
        const bool is_first = (is_space(before) && before != ' ') || before == '"' || before == '>';
        if (is_first || before == ' ' || before == '[') {  // The last is CDATA's.
            names.push_back(bytes.substr(start, dot + length - start));
        }
        if (is_first) {
            break;
        }
    }
    return names;
}

}  // namespace

FileFinder::FileFinder(Report& report)
    : report_(report),
      model_folders_{real_path(report.model().parent_path() / "."),
                     real_path(report.model()).parent_path()},
      assets_(real_path(report.assets())) {}

bool FileFinder::may_read(const fs::path& file, FileKind kind) const {
    return is_within(file, assets_) ||
           std::any_of(model_folders_.begin(), model_folders_.end(), [&](const fs::path& folder) {
               return is_within(file, folder) ||
                      (kind != FileKind::Buffer && is_in_asset_folder(file, folder.parent_path()));
           });
}

FileFinder::Result FileFinder::search(const fs::path& folder, std::string_view name,
                                      FileKind kind) {
    constexpr std::array nouns{"buffer ", "material file ", "texture "};
    const std::string subject = nouns.at(static_cast<std::size_t>(kind)) + in_quotes(name);
    Result result{std::nullopt, subject + " was not found; put it beside the model"};
    for (const std::string& spelling : spellings_of(name)) {
        for (const Place& place : places(folder, spelling)) {
            const std::optional<fs::path> path = look_in(place);
            if (!path) {
                continue;
            }
            const fs::path file = real_path(*path);
            if (may_read(file, kind)) {
                return {path, place.stands_in ? subject + " is taken from another folder: '" +
                                                    path->u8string() + "' stands in for it"
                                              : ""};
            }
            if (!std::exchange(result.is_forbidden, true)) {
                result.remark = subject + " lies outside the folders that this model may read;" +
                                " --assets " + file.parent_path().u8string() +
                                " would allow it, or load_mesh's assets";
            }
        }
    }
    return result;
}

std::optional<fs::path> FileFinder::find(const fs::path& folder, std::string_view name,
                                         FileKind kind) {
    const Result result = search(folder, name, kind);
    if (!result.remark.empty()) {
        report_.warn(result.remark);
    }
    return result.path;
}

void FileFinder::report_pictures_in(std::string_view bytes, const fs::path& folder) {
    if (!report_.callbacks().on_file && !report_.callbacks().on_missing_file) {
        return;
    }
    std::string without_zeros;  // So even a file in UTF-16 shows its names.
    if (has_utf16_mark(bytes)) {
        std::remove_copy(bytes.begin(), bytes.end(), std::back_inserter(without_zeros), '\0');
        bytes = without_zeros;
    }
    Report silent(report_.model(), {}, {});
    silent.listings = report_.listings;
    FileFinder unreported(silent);
    std::set<std::string_view> tried;
    for (std::size_t dot = 0; (dot = bytes.find('.', dot)) != std::string_view::npos; ++dot) {
        const std::vector<std::string_view> names = names_ending_at(bytes, dot);
        if (names.empty() || !tried.insert(names.back()).second) {
            continue;
        }
        // If one of them leads straight to a file, that is the name, and the others mean nothing.
        const auto meant = std::find_if(names.rbegin(), names.rend(), [&](std::string_view name) {
            const Result result = unreported.search(folder, name, FileKind::Texture);
            return result.path && result.remark.empty();
        });
        for (const std::string_view name : meant != names.rend() ? std::vector{*meant} : names) {
            search(folder, name, FileKind::Texture);
        }
    }
}

std::vector<FileFinder::Place> FileFinder::places(const fs::path& folder, std::string name) const {
    std::replace(name.begin(), name.end(), '\\', '/');
    const fs::path written = fs::u8path(name);
    std::vector<Place> all;
    // A name that starts with two slashes is another machine's share, which is never contacted.
    if (!starts_with(name, "//")) {
        all.push_back({folder / written, {}, false});
    }
    // A path from another machine's root is followed as far as it can be, if a folder matches.
    const bool is_rooted = starts_with(name, "/") || name.find(":/") != std::string::npos;
    const std::vector<std::string> whole = last_steps(written);
    // Gazebo keeps meshes/ beside materials/textures/, and names files from the folder above both.
    const std::array tops{folder, folder / "..", assets_};
    for (std::size_t top = 0; top < (assets_.empty() ? 2 : 3); ++top) {
        const auto add = [&](const std::vector<std::string>& steps, bool stands_in) {
            all.push_back({tops.at(top), steps, stands_in && top < 2});
        };
        for (std::vector<std::string> steps = whole; steps.size() > (top == 1 ? 1 : 0);
             steps.erase(steps.begin())) {
            add(steps, is_rooted ? steps.size() == 1 : top > 0 || steps.size() < whole.size());
        }
        add({"textures", written.filename().u8string()}, true);
        add({"materials", "textures", written.filename().u8string()}, true);
    }
    return all;
}

std::optional<fs::path> FileFinder::look_in(const Place& place) {
    fs::path path = place.start;
    bool exists = true;
    for (const std::string& step : place.steps) {
        std::error_code ignored;
        std::optional<fs::path> next = path / fs::u8path(step);
        if (exists && !fs::exists(*next, ignored)) {
            next = report_.listings->find(path, step);
            exists = next.has_value();
        }
        path = next.value_or(path / fs::u8path(step));
    }
    if (!exists || !is_file(path)) {
        report_.misses_file(path);
        return std::nullopt;
    }
    report_.uses_file(path);
    return path;
}

}  // namespace rst::io
