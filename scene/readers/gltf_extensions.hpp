// Checks the extensions that a glTF file declares, since Assimp ignores those it does not know.
#pragma once

#include <algorithm>
#include <array>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "scene/readers/input.hpp"
#include "scene/readers/text.hpp"

namespace rst::readers {

/// All of a .gltf file, or the first chunk of a .glb, which opens with five 4-byte fields:
/// magic, version, file length, chunk length and chunk type.
inline std::string_view gltf_json(Input& input) {
    if (input.peek(4) != "glTF") {
        return input.take(input.remaining());
    }
    const std::uint64_t file_size = input.remaining();
    const std::string_view header = input.take(20);
    if (unsigned_from(header.substr(8, 4), ByteOrder::Little) > file_size) {
        input.fail("the file is shorter than its header says; it is cut short or damaged");
    }
    return input.take(unsigned_from(header.substr(12, 4), ByteOrder::Little));
}

/// The strings in the array called `key`. Extension names hold no brackets or escapes.
inline std::vector<std::string_view> json_names(std::string_view json, const std::string& key) {
    std::vector<std::string_view> names;
    json.remove_prefix(std::min(json.find('"' + key + '"'), json.size()));
    json.remove_prefix(std::min(json.find('['), json.size()));
    json = json.substr(0, json.find(']'));
    for (bool is_name = false; json.find('"') != std::string_view::npos; is_name = !is_name) {
        const std::size_t quote = json.find('"');
        if (is_name) {
            names.push_back(json.substr(0, quote));
        }
        json.remove_prefix(quote + 1);
    }
    return names;
}

/// Those that Assimp reads or refuses by itself, and those that only change the lighting.
inline bool is_harmless_extension(std::string_view name) {
    constexpr std::array<std::string_view, 6> prefixes{"KHR_materials_",  "KHR_texture_transform",
                                                       "KHR_lights_",     "KHR_technique",
                                                       "KHR_binary_glTF", "KHR_draco_"};
    return std::any_of(prefixes.begin(), prefixes.end(),
                       [&](std::string_view prefix) { return starts_with(name, prefix); });
}

inline void check_gltf_extensions(const std::filesystem::path& path, Report& report) {
    Input input(path);
    const std::string_view json = gltf_json(input);
    for (const std::string_view name : json_names(json, "extensionsRequired")) {
        if (!is_harmless_extension(name)) {
            throw ReadError("it requires the unsupported extension " + in_quotes(name) +
                            "; export it without that");
        }
    }
    for (const std::string_view name : json_names(json, "extensionsUsed")) {
        if (name == "EXT_mesh_gpu_instancing") {
            report.warn("EXT_mesh_gpu_instancing is unsupported, so each such mesh is drawn once");
        }
    }
}

}  // namespace rst::readers
