// Finds a folder's entries in any letter case, and lists each folder only once to do so.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "base/text.hpp"

namespace rst {

/// Several threads may share one.
class FolderListings {
public:
    /// The entry of `folder` that has this name, whatever the case of its letters.
    std::optional<std::filesystem::path> find(const std::filesystem::path& folder,
                                              const std::string& name) {
        const std::scoped_lock lock(listing_);
        // Many paths lead to one folder, as a/b/.. and a/c/.. do.
        std::error_code error;
        const std::filesystem::path real = std::filesystem::canonical(folder / ".", error);
        const auto [place, is_new] = entries_.try_emplace(real);
        if (is_new) {
            for (std::filesystem::directory_iterator entry(real, error), end;
                 !error && entry != end; entry.increment(error)) {
                const std::filesystem::path own = entry->path().filename();
                place->second.emplace(lower_case(own.u8string()), own);
            }
        }
        const auto entry = place->second.find(lower_case(name));
        return entry != place->second.end() ? std::optional(folder / entry->second) : std::nullopt;
    }

private:
    std::mutex listing_;
    std::map<std::filesystem::path, std::map<std::string, std::filesystem::path>> entries_;
};

}  // namespace rst
