// Parses YAML with yaml-cpp, which reads JSON too.
#include <yaml-cpp/yaml.h>

#include "base/report.hpp"
#include "io/cameras/tree.hpp"

namespace rst::io {
namespace {

// Aliases can multiply a small file.
Tree tree_of(const YAML::Node& node, std::string key, int depth, std::size_t& room) {
    if (room-- == 0) {
        throw ReadError("it has more than the limit of 5 million values");
    }
    Tree tree{std::move(key), node.IsScalar() ? node.Scalar() : "", {}};
    if (node.Tag().find("python/object") != std::string::npos) {
        tree.text = "a pickled object, where NumPy's tolist() was needed";
    } else if (depth < max_tree_depth) {
        for (const auto& child : node) {
            tree.children.push_back(
                node.IsMap() ? tree_of(child.second, child.first.Scalar(), depth + 1, room)
                             : tree_of(child, "", depth + 1, room));
        }
    }
    return tree;
}

}  // namespace

std::optional<Tree> parse_yaml(const std::string& text) {
    // JSON spells an emoji as two surrogates, which YAML refuses. No key of ours has one.
    std::string plain = text;
    for (std::size_t at = 0; (at = plain.find("\\u", at)) != std::string::npos; at += 2) {
        plain[at + 2] = lower_case(plain[at + 2]) == 'd' ? '2' : plain[at + 2];
    }
    try {
        std::size_t room = 5'000'000;
        return tree_of(YAML::Load(plain), "", 0, room);
    } catch (const YAML::Exception& error) {
        throw ReadError("line " + std::to_string(error.mark.line + 1) +
                        ": it is not YAML or JSON: " + error.msg);
    }
}

}  // namespace rst::io
