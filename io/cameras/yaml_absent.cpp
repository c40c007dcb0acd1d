// Stands in for yaml.cpp in a build without yaml-cpp.
#include "io/cameras/tree.hpp"

namespace rst::io {

std::optional<Tree> parse_yaml(const std::string& /*text*/) {
    return std::nullopt;
}

}  // namespace rst::io
