// Compares a run's outputs with its inputs.
#include "io/output/input_files.hpp"

#include <algorithm>

#include "base/spelling.hpp"
#include "io/output/save.hpp"

namespace rst::io {
namespace fs = std::filesystem;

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

}  // namespace rst::io
