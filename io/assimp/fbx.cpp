// Mends an FBX file for Assimp. Binary FBX is full of offsets, so no change alters its length.
#include <opencv2/core.hpp>
#include <string_view>

#include "base/text.hpp"
#include "io/assimp/mend.hpp"

namespace rst::io::assimp {
namespace {

using namespace std::string_view_literals;

/// FBX joins a skin to its joints by their ids, but Assimp passes on only their names, which two
/// rigs may share. Each name has seven bytes that say it is a model's, and a number takes their
/// place.
void number_nodes(std::string& bytes, bool is_binary) {
    // In binary, the S begins the next value.
    const std::string_view mark = is_binary ? "\0\1ModelS"sv : "\"Model::"sv;
    unsigned number = 0;
    for (std::size_t at = 0; (at = bytes.find(mark, at)) != std::string::npos; at += mark.size()) {
        bytes.replace(at + (is_binary ? 0 : 1), 7, cv::format("#%05x ", number++ % 0x100000));
    }
}

/// Assimp drops a property whose type it does not know, and these have their own names for a type.
void retype(std::string& bytes, bool is_binary, const std::string& property, std::string type) {
    // A binary string ends at a zero for Assimp, and one in text may have spaces after its quote.
    type += is_binary ? "" : "\"";
    type.resize(property.size() + (is_binary ? 0 : 1), is_binary ? '\0' : ' ');
    const std::string string_mark = std::string{'S', static_cast<char>(property.size()), 0, 0, 0};
    const std::string old_type = is_binary ? string_mark + property : property + '"';
    for (std::size_t at = 0; (at = bytes.find(property, at)) != std::string::npos;) {
        at += property.size();
        at = is_binary ? at : std::min(bytes.find_first_not_of("\", \t", at), bytes.size());
        if (bytes.compare(at, old_type.size(), old_type) == 0) {
            bytes.replace(at + old_type.size() - type.size(), type.size(), type);
        }
    }
}

}  // namespace

void mend_fbx(std::string& bytes) {
    const bool is_binary = starts_with(bytes, "Kaydara FBX Binary");
    number_nodes(bytes, is_binary);
    retype(bytes, is_binary, "Visibility Inheritance", "int");
    retype(bytes, is_binary, "Visibility", "Number");
}

}  // namespace rst::io::assimp
