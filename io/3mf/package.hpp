// The zip archive that a 3MF file is. 3MF calls the files in it parts.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "base/report.hpp"

struct zip;

namespace rst::io::three_mf {

/// One spelling for all that name the same part: no slash in front, no escapes, and lower case.
std::string part_key(std::string_view name);

class Package {
public:
    Package(const std::filesystem::path& path, const Report& report);

    bool has(std::string_view name) const { return entries_.count(part_key(name)) != 0; }
    /// Throws ReadError if the part is missing or damaged, or if too much has been unpacked.
    std::string unpack(std::string_view name);

private:
    const Report& report_;
    std::string bytes_;
    std::unique_ptr<zip, void (*)(zip*)> archive_;
    std::map<std::string, std::uint64_t> entries_;  ///< By part_key.
    std::uint64_t unpacked_bytes_ = 0;
};

}  // namespace rst::io::three_mf
