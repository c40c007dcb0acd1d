// Finds the files that a run is given, and keeps its outputs from taking the place of any input.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace rst::app {

// The files that this run reads, and the paths at which it looked for one.
class InputFiles {
public:
    void add(const std::filesystem::path& path);
    void add_missing(const std::filesystem::path& path);
    // Throws if the output is one of them, under any spelling or link.
    void protect_from(const std::filesystem::path& output) const;

private:
    using Stamp = std::pair<std::uintmax_t, std::filesystem::file_time_type>;
    static Stamp stamp_of(const std::filesystem::path& path);
    bool is_missed(const std::filesystem::path& path) const;
    std::filesystem::path free_name_like(const std::filesystem::path& path) const;

    // These are keyed so that thousands of outputs are not each compared with thousands of inputs:
    // by size and time, and by the last name in lower case.
    std::multimap<Stamp, std::filesystem::path> files_;
    std::multimap<std::string, std::filesystem::path> missing_;
};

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
