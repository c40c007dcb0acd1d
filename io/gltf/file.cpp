// Opens a glTF or GLB file. It reads each buffer at its first use, so a buffer that holds only
// animation may be missing.
#include "io/gltf/file.hpp"

#include <array>
#include <cstdint>
#include <utility>

#include "base/input.hpp"
#include "base/text.hpp"
#include "io/gltf/compression.hpp"

namespace rst::io::gltf {
namespace {

std::size_t word_at(std::string_view bytes, std::size_t place) {
    return unsigned_from(bytes.substr(std::min(place, bytes.size()), 4), ByteOrder::Little);
}

/// A chunk is its length, its type and its bytes.
std::string_view take_chunk(std::string_view& rest) {
    const std::size_t length = word_at(rest, 0);
    if (rest.size() < 8 || length > rest.size() - 8) {
        throw ReadError("the file is shorter than its header says; it is cut short or damaged");
    }
    const std::string_view chunk = rest.substr(8, length);
    rest.remove_prefix(8 + length);
    return chunk;
}

}  // namespace

std::optional<std::string> data_of(std::string_view uri) {
    if (!starts_with(uri, "data:")) {
        return std::nullopt;
    }
    static constexpr auto values = [] {
        constexpr std::string_view digits =
            "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        std::array<std::uint8_t, 256> plus_one{};
        for (std::size_t i = 0; i < digits.size(); ++i) {
            plus_one[static_cast<unsigned char>(digits[i])] = static_cast<std::uint8_t>(i + 1);
        }
        return plus_one;
    }();
    std::string bytes;
    bytes.reserve(uri.size() / 4 * 3);
    std::uint32_t bits = 0;
    int count = 0;
    for (const char digit : uri.substr(uri.find(',') + 1)) {
        if (const std::uint32_t value = values[static_cast<unsigned char>(digit)]; value > 0) {
            bits = bits << 6U | (value - 1);
            count += 6;
        } else if (digit != '=' && !is_space(digit)) {
            throw ReadError("a data URI is not base64");
        }
        if (count >= 8) {
            count -= 8;
            bytes += static_cast<char>(bits >> count);
        }
    }
    return bytes;
}

void report_uris(std::string_view text, const std::filesystem::path& folder, Report& report) {
    constexpr std::string_view key = "\"uri\"";
    FileFinder finder(report);
    for (std::size_t at = 0; (at = text.find(key, at)) != std::string_view::npos;) {
        at = std::min(text.find_first_not_of(": \t\r\n", at + key.size()), text.size());
        const std::string_view value = text.substr(at, text.find('"', at + 1) + 1 - at);
        try {
            if (starts_with(value, "\"") && !starts_with(value, "\"data:")) {
                finder.search(folder, Json(parse_json(value).get(), "").text(), FileKind::Texture);
            }
        } catch (const ReadError&) {  // NOLINT(bugprone-empty-catch): it is no name.
        }
    }
}

File::File(const std::filesystem::path& path, Report& report)
    : folder_(path.parent_path()), report_(report), finder_(report), bytes_(read_whole(path)) {
    if (has_utf16_mark(bytes_)) {
        throw ReadError(not_text);
    }
    std::string_view text = bytes_;
    if (starts_with(bytes_, "glTF")) {
        // The header is the magic word, the version and the file's length.
        std::string_view rest = word_at(bytes_, 8) <= bytes_.size() ? std::string_view(bytes_) : "";
        rest.remove_prefix(std::min<std::size_t>(12, rest.size()));
        text = take_chunk(rest);
        if (rest.size() >= 8 && rest.substr(4, 3) == "BIN") {
            binary_chunk_ = take_chunk(rest);
        }
    }
    json_ = parse_json(text);
    report_uris(text, folder_, report);  // Even the files that are not drawn belong to the model.
    if (binary_chunk_.empty()) {
        std::string().swap(bytes_);
    }
}

std::string File::read_buffer(std::string_view uri) {
    const FileFinder::Result found = finder_.search(folder_, uri, FileKind::Buffer);
    if (!found.path) {
        throw ReadError(found.remark);
    }
    if (!found.remark.empty()) {
        report_.warn(found.remark);
    }
    return read_whole(*found.path);
}

std::string_view File::buffer(std::size_t index) {
    const std::string_view uri = (*this)["buffers"].at(index)["uri"].text();
    if (uri.empty()) {
        return index == 0 ? binary_chunk_ : "";
    }
    if (buffers_.count(index) == 0) {
        std::optional<std::string> bytes = data_of(uri);
        buffers_[index] = bytes ? std::move(*bytes) : read_buffer(uri);
    }
    return buffers_[index];
}

std::string_view File::range_of(const Json& view) {
    const std::string_view bytes = buffer(view["buffer"].whole());
    const std::size_t offset = view["byteOffset"].whole(0);
    const std::size_t length = view["byteLength"].whole();
    if (offset + length > bytes.size()) {
        throw ReadError(
            "a buffer view reaches past the end of its buffer, which is cut short or damaged");
    }
    return bytes.substr(offset, length);
}

std::string_view File::view(const Json& index) {
    const Json view = (*this)["bufferViews"].at(index);
    Json meshopt = view.extension("EXT_meshopt_compression");
    meshopt = meshopt ? meshopt : view.extension("KHR_meshopt_compression");
    if (!meshopt || (!has_meshopt() && (*this)["buffers"].at(view["buffer"])["uri"])) {
        return range_of(view);
    }
    std::string& bytes = decompressed_[index.whole()];
    if (bytes.empty()) {
        bytes = decode_meshopt(range_of(meshopt), meshopt);
    }
    return bytes;
}

}  // namespace rst::io::gltf
