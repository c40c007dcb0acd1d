// Finds the files that a model names, although it was written on another machine.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scene/readers/report.hpp"

namespace rst::readers {

class FileFinder {
public:
    /// Every file that is found is reported as a part of the model.
    explicit FileFinder(Report& report) : report_(report) {}

    /// Looks for an ordinary file: at `name` as written, then at ever shorter tails of it under
    /// `folder`, then in its textures and materials/textures; then likewise in the folder above.
    /// Quotes, backslashes, the wrong letter case, URL escapes, GBK and a trailing comment do not
    /// hide it.
    std::optional<std::filesystem::path> find(const std::filesystem::path& folder,
                                              std::string_view name);

private:
    /// A folder's entries by their lower-case names.
    using Listing = std::map<std::string, std::filesystem::path>;

    std::optional<std::filesystem::path> find_spelling(const std::filesystem::path& folder,
                                                       std::string name);
    std::optional<std::filesystem::path> descend(std::filesystem::path at,
                                                 const std::vector<std::string>& steps);
    const Listing& listing(const std::filesystem::path& folder);

    Report& report_;
    std::map<std::filesystem::path, Listing> listings_;
};

}  // namespace rst::readers
