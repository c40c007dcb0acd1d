// Walks the folders that a run is given, and compares its outputs with its inputs.
#include "app/input_files.hpp"

#include <algorithm>
#include <deque>
#include <set>
#include <stdexcept>

#include "app/output_files.hpp"
#include "app/spelling.hpp"
#include "app/terminal.hpp"

namespace rst::app {
namespace {

namespace fs = std::filesystem;

bool holds(const fs::path& folder, const fs::path& path) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
           folder.end();
}

// Linked folders come last, so that a file is known by its own path if it has one here.
void add_files_under(const fs::path& top, const std::function<bool(const fs::path&)>& is_wanted,
                     FoundFiles& found) {
    std::set<fs::path> seen;
    for (std::deque<fs::path> pending{top}; !pending.empty();) {
        const fs::path folder = pending.front();
        pending.pop_front();
        if (!seen.insert(resolved(folder)).second) {
            continue;
        }
        if (seen.size() > 1 && holds(resolved(folder), resolved(top))) {
            print_warning("the link '" + folder.u8string() + "' leads to a folder above '" +
                          top.u8string() + "', and is not followed");
            continue;
        }
        std::error_code error;
        for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
             entry.increment(error)) {
            const fs::path& path = entry->path();
            std::error_code unreachable;
            if (path.filename().u8string()[0] == '.') {
                continue;
            }
            if (entry->is_directory(unreachable)) {
                pending.insert(entry->is_symlink(unreachable) ? pending.end() : pending.begin(),
                               path);
            } else if (is_wanted(path)) {
                found.paths.push_back(path);
            } else if (unreachable) {
                print_warning("'" + path.u8string() +
                              "' is passed over: " + platform::cause_of(unreachable));
            }
        }
        if (error) {
            print_error(std::runtime_error("cannot read the folder '" + folder.u8string() +
                                           "': " + platform::cause_of(error)));
            found.lacks_some = true;
        }
    }
}

}  // namespace

InputFiles::Stamp InputFiles::stamp_of(const fs::path& path) {
    std::error_code missing;
    return {fs::file_size(path, missing), fs::last_write_time(path, missing)};
}

void InputFiles::add(const fs::path& path) {
    files_.emplace(stamp_of(path), path);
}

void InputFiles::add_missing(const fs::path& path) {
    missing_.emplace(lower_case(path.filename().u8string()), path);
}

// The readers find a file in any letter case.
bool InputFiles::is_missed(const fs::path& path) const {
    const auto key_of = [](const fs::path& each) { return lower_case(resolved(each).u8string()); };
    for (const fs::path& name : {path.filename(), resolved(path).filename()}) {
        const auto [first, last] = missing_.equal_range(lower_case(name.u8string()));
        if (std::any_of(first, last,
                        [&](const auto& each) { return key_of(each.second) == key_of(path); })) {
            return true;
        }
    }
    return false;
}

fs::path InputFiles::free_name_like(const fs::path& path) const {
    std::error_code ignored;
    fs::path name = with_suffix(path, "_render");
    for (int number = 2; fs::exists(name, ignored) || is_missed(name); ++number) {
        name = with_suffix(path, "_render" + std::to_string(number));
    }
    return name;
}

void InputFiles::protect_from(const fs::path& output) const {
    const auto refuse = [&](const std::string& cause) {
        cannot_save(output, cause + "; choose another name, such as '" +
                                free_name_like(output).u8string() + "'");
    };
    const auto [first, last] = files_.equal_range(stamp_of(output));
    for (auto file = first; file != last; ++file) {
        if (std::error_code missing; fs::equivalent(output, file->second, missing)) {
            refuse("it would overwrite the input '" + file->second.u8string() + "'");
        }
    }
    if (!missing_.empty() && is_missed(output)) {
        refuse(
            "a model looks for a texture under that name, and would wear this picture from now on");
    }
}

FoundFiles files_in(const std::vector<fs::path>& given,
                    const std::function<bool(const fs::path&)>& is_wanted,
                    const std::string& if_none) {
    FoundFiles found;
    for (const fs::path& path : given) {
        const auto before = static_cast<std::ptrdiff_t>(found.paths.size());
        if (std::error_code ignored; !fs::is_directory(path, ignored)) {
            found.paths.push_back(path);
            continue;
        }
        add_files_under(path, is_wanted, found);
        if (found.paths.begin() + before == found.paths.end() && !found.lacks_some) {
            throw std::runtime_error("'" + path.u8string() + "' " + if_none);
        }
        std::sort(found.paths.begin() + before, found.paths.end());
    }
    return found;
}

}  // namespace rst::app
