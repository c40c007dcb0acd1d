// Keeps the outputs of a run from taking the place of any input.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <utility>

namespace rst::io {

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

}  // namespace rst::io
