// Finds the files that a model names, although it was written on another machine, and keeps it from
// reading any others.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/report.hpp"

namespace rst::io {

/// A buffer becomes vertices whatever it holds, so it may not come from a neighbouring folder.
enum class FileKind { Buffer, Material, Texture };

class FileFinder {
public:
    /// Reports each path that it tries, whether or not a file is there and may be read.
    explicit FileFinder(Report& report);

    struct Result {
        std::optional<std::filesystem::path> path;
        /// Why there is none; or, with a path, that it stands in for another. Else empty.
        std::string remark;
        bool is_forbidden = false;
    };
    /// Looks for an ordinary file: at `name` as written, then at ever shorter tails of it under
    /// `folder`, then in its textures and materials/textures; then likewise in the folder above,
    /// and in the assets. Quotes, backslashes, the wrong letter case, URL escapes, GBK and a
    /// trailing comment do not hide it.
    Result search(const std::filesystem::path& folder, std::string_view name, FileKind kind);
    /// The same, and any remark is a warning.
    std::optional<std::filesystem::path> find(const std::filesystem::path& folder,
                                              std::string_view name, FileKind kind);

    /// Reports each picture whose name is anywhere in these bytes. No parser is asked, as one
    /// passes over what is unused or damaged.
    void report_pictures_in(std::string_view bytes, const std::filesystem::path& folder);

private:
    /// A path that a name may mean: `start` as it is, and then steps in any letter case.
    struct Place {
        std::filesystem::path start;
        std::vector<std::string> steps;
        bool stands_in;
    };

    std::vector<Place> places(const std::filesystem::path& folder, std::string name) const;
    std::optional<std::filesystem::path> look_in(const Place& place);
    bool may_read(const std::filesystem::path& file, FileKind kind) const;

    Report& report_;
    std::vector<std::filesystem::path> model_folders_;  ///< If it is a link, its target's too.
    std::filesystem::path assets_;
};

}  // namespace rst::io
