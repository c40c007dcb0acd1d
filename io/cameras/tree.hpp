// A calibration file's values, whichever library parsed them.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

namespace rst::io {

// A scalar, a list, or a map, whose children have keys.
struct Tree {
    auto fields() { return std::tie(key, text, children); }

    std::string key;
    std::string text;
    std::vector<Tree> children;
};

// No calibration lies deeper, and the rest is left out.
constexpr int max_tree_depth = 12;

// These throw ReadError.

Tree read_tree(const std::filesystem::path& path);
// YAML or JSON. Nothing, in a build without yaml-cpp.
std::optional<Tree> parse_yaml(const std::string& text);

}  // namespace rst::io
