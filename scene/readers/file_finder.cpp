// Finds the files that a model names, although it was written on another machine.
#include "scene/readers/file_finder.hpp"

#include <algorithm>
#include <charconv>

#include "platform/platform.hpp"
#include "scene/readers/text.hpp"

namespace rst::readers {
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
    url.remove_prefix(starts_with(url, scheme) ? scheme.size() : 0);
    std::string path;
    while (!url.empty()) {
        unsigned char byte = 0;
        const bool is_escape =
            url.size() >= 3 && url[0] == '%' &&
            std::from_chars(url.data() + 1, url.data() + 3, byte, 16).ptr == url.data() + 3;
        path += is_escape ? static_cast<char>(byte) : url[0];
        url.remove_prefix(is_escape ? 3 : 1);
    }
    return path;
}

// Short names in GBK are often valid UTF-8 too, so only the disk can tell which was meant.
std::vector<std::string> spellings_of(std::string_view name) {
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

}  // namespace

std::optional<fs::path> FileFinder::find(const fs::path& folder, std::string_view name) {
    if (name.size() > max_name_bytes) {
        return std::nullopt;
    }
    for (const std::string& spelling : spellings_of(name)) {
        if (std::optional<fs::path> found = find_spelling(folder, spelling)) {
            report_.uses_file(*found);
            return found;
        }
    }
    return std::nullopt;
}

std::optional<fs::path> FileFinder::find_spelling(const fs::path& folder, std::string name) {
    std::replace(name.begin(), name.end(), '\\', '/');
    const fs::path written = fs::u8path(name);
    // A name that starts with two slashes is another machine's share, which is never contacted.
    if (!starts_with(name, "//") && is_file(folder / written)) {
        return (folder / written).lexically_normal();
    }
    // Gazebo keeps meshes/ beside materials/textures/, and names files from the folder above both.
    for (const fs::path& top : {folder, folder / ".."}) {
        std::vector<std::string> steps = last_steps(written);
        for (; steps.size() > (top == folder ? 0 : 1); steps.erase(steps.begin())) {
            if (std::optional<fs::path> found = descend(top, steps)) {
                return found;
            }
        }
        const std::string file = written.filename().u8string();
        for (const std::vector<std::string>& usual :
             {std::vector<std::string>{"textures", file}, {"materials", "textures", file}}) {
            if (std::optional<fs::path> found = descend(top, usual)) {
                return found;
            }
        }
    }
    return std::nullopt;
}

std::optional<fs::path> FileFinder::descend(fs::path at, const std::vector<std::string>& steps) {
    for (const std::string& step : steps) {
        std::error_code ignored;
        if (fs::exists(at / fs::u8path(step), ignored)) {
            at /= fs::u8path(step);
            continue;
        }
        const Listing& entries = listing(at);
        const auto entry = entries.find(lower_case(step));
        if (entry == entries.end()) {
            return std::nullopt;
        }
        at /= entry->second;
    }
    return is_file(at) ? std::optional(at.lexically_normal()) : std::nullopt;
}

const FileFinder::Listing& FileFinder::listing(const fs::path& folder) {
    const auto [place, is_new] = listings_.try_emplace(folder);
    if (is_new) {
        std::error_code error;
        for (fs::directory_iterator entry(folder.empty() ? fs::path(".") : folder, error);
             !error && entry != fs::directory_iterator(); entry.increment(error)) {
            const fs::path name = entry->path().filename();
            place->second.emplace(lower_case(name.u8string()), name);
        }
    }
    return place->second;
}

}  // namespace rst::readers
