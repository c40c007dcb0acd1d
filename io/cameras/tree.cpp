// Parses a calibration file. Only cv::FileStorage reads OpenCV's own XML and YAML, and it reads
// little else.
#include "io/cameras/tree.hpp"

#include <opencv2/core.hpp>

#include "base/guarded_parse.hpp"
#include "base/input.hpp"
#include "base/text.hpp"

namespace rst::io {
namespace {

Tree tree_of(const cv::FileNode& node, int depth) {
    Tree tree{node.isNamed() ? node.name() : "",
              node.isInt() || node.isReal() ? cv::format("%.17g", node.real()) : node.string(),
              {}};
    if ((node.isMap() || node.isSeq()) && depth < max_tree_depth) {
        for (const cv::FileNode& child : node) {
            tree.children.push_back(tree_of(child, depth + 1));
        }
    }
    return tree;
}

}  // namespace

Tree read_tree(const std::filesystem::path& path) {
    if (readable_size(path) > 100'000'000) {
        throw ReadError("it is larger than the limit of 100 MB");
    }
    std::string text;
    Input input(path);
    for (std::string_view line; input.next_line(line);) {
        // OpenCV puts comments into JSON.
        text.append(starts_with(trim(line), "//") ? "" : line).append("\n");
    }
    const std::string_view start = trim(text);
    const bool is_opencvs = starts_with(start, "<") || starts_with(start, "%YAML:");
    return parse_guarded(path, "its parser", [&] {
        if (std::optional<Tree> tree = is_opencvs ? std::nullopt : parse_yaml(text)) {
            return std::move(*tree);
        }
        try {
            // It knows the format by the first bytes.
            const bool is_marked = is_opencvs || starts_with(start, "%") || starts_with(start, "{");
            const cv::FileStorage storage(
                (is_marked ? "" : "%YAML:1.0\n") + std::string(start) + "\n",
                cv::FileStorage::READ | cv::FileStorage::MEMORY);
            return tree_of(storage.root(), 0);
        } catch (const cv::Exception&) {
            throw ReadError(is_opencvs
                                ? "it is damaged: OpenCV cannot read it"
                                : "OpenCV cannot read it, and this build lacks yaml-cpp; install "
                                  "that (libyaml-cpp-dev on Debian) and build again");
        }
    });
}

}  // namespace rst::io
