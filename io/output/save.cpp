// Checks destinations, and writes each file beside its own before it takes its place.
#include "io/output/save.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <list>
#include <random>

#include "base/platform.hpp"

namespace rst::io {
namespace {

namespace fs = std::filesystem;

void check(const fs::path& path, const std::error_code& error) {
    if (error) {
        const bool no_room =
            error == std::errc::no_space_on_device || error == std::errc::file_too_large;
        cannot_save(path, platform::cause_of(error) +
                              (no_room ? "; free some space" : "; choose another name or folder"));
    }
}

std::error_code append(const fs::path& path, const std::vector<uchar>& bytes) {
    errno = 0;
    std::ofstream file(path, std::ios::binary | std::ios::app);
    file.write(reinterpret_cast<const char*>(bytes.data()),
               static_cast<std::streamsize>(bytes.size()));
    file.close();
    return {file ? 0 : errno != 0 ? errno : EIO, std::generic_category()};
}

// A complete copy that waits beside its destination, and is removed unless it is moved there.
class StagedFile {
public:
    explicit StagedFile(const fs::path& path) : name_(path), target_(resolved(path)) {
        std::random_device random;
        temporary_ = target_.parent_path() /
                     (".saving-" + std::to_string(random()) + std::to_string(random()));
    }
    StagedFile(const StagedFile&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;
    ~StagedFile() {
        std::error_code ignored;
        fs::remove(temporary_, ignored);
    }

    void stage(const std::vector<uchar>& bytes) const {
        std::error_code ignored;  // There may be no old file, or no permissions on this disk.
        const fs::file_status old = fs::status(target_, ignored);
        check(name_, append(temporary_, bytes));
        if (fs::exists(old)) {
            check(name_, append(target_, {}));  // A file that is read-only must not be replaced.
            fs::permissions(temporary_, old.permissions(), ignored);
        }
    }

    void commit() const {
        std::error_code error;
        fs::rename(temporary_, target_, error);
        check(name_, error);
    }

private:
    fs::path name_;
    fs::path target_;
    fs::path temporary_;
};

}  // namespace

fs::path resolved(const fs::path& path) {
    std::error_code error;
    fs::path result = fs::weakly_canonical(fs::absolute(path, error), error);
    return error ? path : result;
}

bool is_same_file(const fs::path& a, const fs::path& b) {
    std::error_code missing;
    return fs::equivalent(a, b, missing) || resolved(a) == resolved(b);
}

fs::path with_suffix(fs::path path, const std::string& suffix) {
    return path.replace_filename(path.stem().concat(suffix).concat(path.extension().native()));
}

void check_destination(const fs::path& path, Content content) {
    check_format(path, content);
    check_place(path);
}

void check_place(const fs::path& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (status.type() == fs::file_type::none) {
        check(path, error);
    }
    if (fs::is_directory(status)) {
        cannot_save(path, "it is a folder; choose another name");
    }
    if (path.has_parent_path() && !fs::is_directory(path.parent_path(), error)) {
        cannot_save(path, "the folder '" + path.parent_path().u8string() +
                              "' does not exist; make it first");
    }
}

void save(const std::vector<OutputFile>& files, const InputFiles& inputs) {
    std::vector<std::pair<fs::path, std::vector<uchar>>> encoded;
    for (const OutputFile& file : files) {
        inputs.protect_from(file.path);
        std::vector<uchar> bytes = file.text.empty()
                                       ? encode(file.path, file.picture)
                                       : std::vector<uchar>(file.text.begin(), file.text.end());
        // A pipe or a device must not be replaced, and may keep us waiting for ever.
        if (std::error_code missing; fs::is_other(file.path, missing)) {
            check(file.path, append(file.path, bytes));
        } else {
            encoded.emplace_back(file.path, std::move(bytes));
        }
    }
    platform::without_interruption([&] {
        std::list<StagedFile> staged;
        for (const auto& [path, bytes] : encoded) {
            staged.emplace_back(path).stage(bytes);
        }
        for (const StagedFile& file : staged) {
            file.commit();
        }
    });
}

}  // namespace rst::io
