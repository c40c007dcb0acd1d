// Finds the files in the folders that the command line names.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace rst::app {

struct FoundFiles {
    std::vector<std::filesystem::path> paths;
    bool lacks_some = false;  // A folder could not be read, and an error has said so.
};

// Those given, with each folder replaced by the wanted files in it and in its subfolders, in order,
// but for those that are hidden. Links are followed, to each folder once. A folder with none is an
// error: its name, and then `if_none`.
FoundFiles files_in(const std::vector<std::filesystem::path>& given,
                    const std::function<bool(const std::filesystem::path&)>& is_wanted,
                    const std::string& if_none);

}  // namespace rst::app
