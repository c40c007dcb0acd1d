// Walks folders, through their links too, and says which it cannot read.
#include "app/options/folders.hpp"

#include <algorithm>
#include <deque>
#include <set>
#include <stdexcept>

#include "app/terminal.hpp"
#include "io/output/save.hpp"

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
        if (!seen.insert(io::resolved(folder)).second) {
            continue;
        }
        if (seen.size() > 1 && holds(io::resolved(folder), io::resolved(top))) {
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
