// cv::imwrite reports success on a full disk, so this encodes in memory and checks each write.
#include "app/picture_file.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <list>
#include <opencv2/imgcodecs.hpp>
#include <random>
#include <stdexcept>

#include "app/flag_value.hpp"
#include "app/system.hpp"

namespace rst::app {
namespace {

namespace fs = std::filesystem;

std::vector<std::string_view> formats_for(Content content) {
    switch (content) {
    case Content::Picture:
        return {"png", "jpg", "jpeg", "bmp", "tif", "tiff", "webp", "ppm"};
    case Content::PictureWithAlpha:
        return {"png", "tif", "tiff", "webp"};
    case Content::Depth:
        return {"tif", "tiff", "pfm", "exr", "png"};
    case Content::Ids:
        return {"tif", "tiff"};
    case Content::Mask:
        break;
    }
    return {"png", "bmp", "tif", "tiff", "pgm"};
}

std::string format_of(const fs::path& path) {
    return lower_case(path.extension().string()).erase(0, 1);
}

[[noreturn]] void fail(const fs::path& path, const std::string& cause_and_remedy) {
    throw std::runtime_error("cannot save '" + path.string() + "': " + cause_and_remedy);
}

[[noreturn]] void fail_with(const fs::path& path, int error) {
    const bool no_room = error == ENOSPC || error == EFBIG;
    fail(path, std::strerror(error) +
                   std::string(no_room ? "; free some space" : "; choose another name or folder"));
}

std::size_t pfm_size(const cv::Mat& depth) {
    return cv::format("Pf\n%d %d\n-1\n", depth.cols, depth.rows).size() +
           depth.total() * sizeof(float);
}

std::vector<uchar> encode(const PictureFile& file) {
    const std::string format = format_of(file.path);
    std::vector<uchar> bytes;
    try {
        // OpenCV passes PFM through a temporary file, and does not notice if that is cut short.
        const std::size_t least = format == "pfm" ? pfm_size(file.picture) : 1;
        if (cv::imencode("." + format, file.picture, bytes) && bytes.size() >= least) {
            return bytes;
        }
    } catch (const cv::Exception& error) {
        if (error.code == cv::Error::StsNoMem) {
            throw;
        }
    }
    fail(file.path, "OpenCV could not encode it as " + format +
                        "; use png or tiff, or free some space for temporary files");
}

// Returns errno, or 0.
int write(const fs::path& path, const char* mode, const std::vector<uchar>& bytes) {
    std::FILE* file = std::fopen(path.string().c_str(), mode);
    if (file == nullptr) {
        return errno;
    }
    const bool written =
        bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
    const int error = written ? 0 : errno;
    return std::fclose(file) != 0 && written ? errno : error;
}

// A complete copy that waits beside its destination, and is removed unless it is moved there.
class StagedFile {
public:
    // Through a symbolic link, it is the file at the other end that is replaced.
    explicit StagedFile(const fs::path& path) : name_(path), target_(fs::weakly_canonical(path)) {}
    StagedFile(const StagedFile&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;
    ~StagedFile() {
        std::error_code ignored;
        fs::remove(temporary_, ignored);
    }

    void stage(const std::vector<uchar>& bytes) {
        const fs::file_status old = fs::status(target_);
        if (fs::exists(old) && !fs::is_regular_file(old)) {
            check(write(target_, "wb", bytes));  // A pipe or a device must not be replaced.
            return;
        }
        if (fs::exists(old)) {
            check(write(target_, "ab", {}));  // Nor must a file that is read-only.
        }
        temporary_ = target_.parent_path() / (".saving-" + std::to_string(std::random_device()()));
        check(write(temporary_, "wbx", bytes));
        if (fs::exists(old)) {
            std::error_code ignored;  // Some file systems have no permissions.
            fs::permissions(temporary_, old.permissions(), ignored);
        }
    }

    void commit() {
        if (!temporary_.empty()) {
            std::error_code error;
            fs::rename(temporary_, target_, error);
            check(error.value());
        }
    }

private:
    void check(int error) const {
        if (error != 0) {
            fail_with(name_, error);
        }
    }

    fs::path name_;
    fs::path target_;
    fs::path temporary_;
};

}  // namespace

bool has_extension_for(const fs::path& path, Content content) {
    const std::vector<std::string_view> formats = formats_for(content);
    return std::find(formats.begin(), formats.end(), format_of(path)) != formats.end();
}

std::string extensions_for(Content content) {
    return alternatives(formats_for(content));
}

bool is_png(const fs::path& path) {
    return format_of(path) == "png";
}

bool is_same_file(const fs::path& a, const fs::path& b) {
    std::error_code missing;
    return fs::equivalent(a, b, missing) ||
           fs::weakly_canonical(fs::absolute(a)) == fs::weakly_canonical(fs::absolute(b));
}

void check_destination(const fs::path& path, Content content) {
    if (!has_extension_for(path, content)) {
        constexpr std::array names{"a picture", "a transparent picture", "a depth map",
                                   "32-bit ids", "a mask"};
        fail(path, std::string("its extension is not that of a format for ") +
                       names.at(static_cast<std::size_t>(content)) + "; use " +
                       extensions_for(content));
    }
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (status.type() == fs::file_type::none) {
        fail_with(path, error.value());
    }
    if (fs::is_directory(status)) {
        fail(path, "it is a folder; choose another name");
    }
    if (path.has_parent_path() && !fs::is_directory(path.parent_path(), error)) {
        fail(path,
             "the folder '" + path.parent_path().string() + "' does not exist; make it first");
    }
}

void save(const std::vector<PictureFile>& files) {
    survive_file_size_limit();
    std::list<StagedFile> staged;
    for (const PictureFile& file : files) {
        staged.emplace_back(file.path).stage(encode(file));
    }
    for (StagedFile& file : staged) {
        file.commit();
    }
}

}  // namespace rst::app
