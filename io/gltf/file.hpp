// A glTF or GLB file's JSON, and the bytes of its buffers.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "io/file_finder.hpp"
#include "io/gltf/json.hpp"

namespace rst::io::gltf {

class File {
public:
    File(const std::filesystem::path& path, Report& report);
    File(const File&) = delete;
    File& operator=(const File&) = delete;

    Json operator[](std::string_view key) const { return Json(json_.get(), "")[key]; }
    bool is_version_2() const { return (*this)["asset"]["version"].text().substr(0, 1) == "2"; }
    const std::filesystem::path& folder() const { return folder_; }

    /// The bytes of a buffer view, decompressed. They last as long as the file.
    std::string_view view(const Json& index);
    /// The bytes of the file that a buffer names.
    std::string read_buffer(std::string_view uri);

private:
    std::string_view range_of(const Json& view);
    std::string_view buffer(std::size_t index);

    std::filesystem::path folder_;
    Report& report_;
    FileFinder finder_;
    std::string bytes_;
    std::string_view binary_chunk_;
    std::shared_ptr<const nlohmann::json> json_;
    std::map<std::size_t, std::string> buffers_, decompressed_;
};

/// Reports the file that each "uri" in the text names, even if the rest is not valid JSON.
void report_uris(std::string_view text, const std::filesystem::path& folder, Report& report);

/// The bytes of a `data:` URI; nothing for any other.
std::optional<std::string> data_of(std::string_view uri);

}  // namespace rst::io::gltf
