// Unpacks the parts of a 3MF file with libzip.
#include "io/3mf/package.hpp"

#include <zip.h>

#include "base/input.hpp"

namespace rst::io::three_mf {
namespace {

constexpr std::uint64_t max_unpacked_bytes = std::uint64_t{1} << 31U;

zip_t* open_archive(const std::string& bytes) {
    zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
    zip_t* archive =
        source != nullptr ? zip_open_from_source(source, ZIP_RDONLY, nullptr) : nullptr;
    if (archive == nullptr) {
        zip_source_free(source);
        throw ReadError(starts_with(bytes, "PK")
                            ? "its zip archive is cut short or damaged"
                            : "this is not a 3MF file, which is a zip archive");
    }
    return archive;
}

}  // namespace

std::string part_key(std::string_view name) {
    std::string key = lower_case(without_url_escapes(name));
    std::replace(key.begin(), key.end(), '\\', '/');
    return key.erase(0, key.find_first_not_of("./"));
}

Package::Package(const std::filesystem::path& path, const Report& report)
    : report_(report), bytes_(read_whole(path)), archive_(open_archive(bytes_), zip_discard) {
    for (zip_int64_t index = 0; index < zip_get_num_entries(archive_.get(), 0); ++index) {
        if (const char* name = zip_get_name(archive_.get(), index, ZIP_FL_ENC_GUESS)) {
            entries_.emplace(part_key(name), index);
        }
    }
}

std::string Package::unpack(std::string_view name) {
    const auto entry = entries_.find(part_key(name));
    zip_stat_t stated;
    if (entry == entries_.end() || zip_stat_index(archive_.get(), entry->second, 0, &stated) != 0) {
        throw ReadError("its part " + in_quotes(name) + " is missing");
    }
    if (stated.size > max_unpacked_bytes - unpacked_bytes_) {
        throw ReadError("it unpacks to more than the limit of 2 GiB; export it as STL or PLY");
    }
    unpacked_bytes_ += stated.size;
    report_.reserve(4 * stated.size);  // As XML, it takes that much once it is parsed.

    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
        zip_fopen_index(archive_.get(), entry->second, 0), zip_fclose);
    // The stated size may be a lie, so memory is touched only as the bytes come. The checksum is
    // compared at the read that finds the end.
    constexpr std::size_t chunk = 1 << 16;
    std::string bytes;
    bytes.reserve(stated.size + chunk);
    zip_int64_t count = file != nullptr ? 1 : -1;
    while (count > 0 && bytes.size() <= stated.size) {
        bytes.resize(bytes.size() + chunk);
        count = zip_fread(file.get(), &bytes[bytes.size() - chunk], chunk);
        bytes.resize(bytes.size() - chunk + std::max<zip_int64_t>(count, 0));
    }
    if (count < 0 || bytes.size() != stated.size) {
        const std::string cause = count >= 0        ? "its size is not as stated"
                                  : file != nullptr ? zip_file_strerror(file.get())
                                                    : zip_strerror(archive_.get());
        throw ReadError("its part " + in_quotes(name) + " cannot be unpacked: " + cause);
    }
    return bytes;
}

}  // namespace rst::io::three_mf
