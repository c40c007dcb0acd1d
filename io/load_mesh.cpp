// Picks the reader for a file, and puts the file's name on what the reader has to say.
#include "io/load_mesh.hpp"

#include <array>

#include "base/text.hpp"
#include "io/file_finder.hpp"
#include "io/readers.hpp"

namespace rst {
namespace {

struct Format {
    std::string_view extension;
    RawMesh (*read)(const std::filesystem::path&, Report&);
    /// Null if the format names no other files.
    void (*report_files)(const std::filesystem::path&, Report&);
};

void report_pictures(const std::filesystem::path& path, Report& report) {
    io::FileFinder(report).report_pictures_in(read_whole(path), path.parent_path());
}

void report_pictures_in_header(const std::filesystem::path& path, Report& report) {
    Input input(path);
    const std::string_view start = input.peek(1 << 18);
    io::FileFinder(report).report_pictures_in(start.substr(0, start.find("end_header")),
                                              path.parent_path());
}

constexpr std::array<Format, 10> formats{{
    {"obj", io::read_obj, io::report_files_of_obj},
    {"ply", io::read_ply, report_pictures_in_header},
    {"stl", io::read_stl, nullptr},
    {"off", io::read_off, nullptr},
    {"gltf", io::read_gltf, io::report_files_of_gltf},
    {"glb", io::read_gltf, io::report_files_of_gltf},
    {"fbx", io::read_with_assimp, report_pictures},
    {"dae", io::read_with_assimp, report_pictures},
    {"3ds", io::read_with_assimp, report_pictures},
    {"3mf", io::read_3mf, nullptr},
}};

const Format* find_format(const std::filesystem::path& path) {
    const std::string extension = lower_case(path.extension().u8string());
    for (const Format& format : formats) {
        if (extension == "." + std::string(format.extension)) {
            return &format;
        }
    }
    return nullptr;
}

Mesh read_any_format(const std::filesystem::path& path, Report& report) {
    const Format* format = find_format(path);
    if (format == nullptr) {
        std::string message = "the extension is not that of a model format; this build reads";
        for (const std::string& extension : model_formats()) {
            message += " ." + extension;
        }
        throw ReadError(message);
    }
    const std::uintmax_t size = readable_size(path);
    if (size == 0) {
        throw ReadError("the file is empty");
    }
    // A clone or a zip of a repository has these in the place of its large files.
    if (size < 1024 && starts_with(read_whole(path), "version https://git-lfs.github.com/spec/")) {
        throw ReadError("it is only Git LFS's pointer to the model; get that with `git lfs pull`");
    }
    if (std::error_code ignored;
        !report.assets().empty() && !std::filesystem::is_directory(report.assets(), ignored)) {
        throw ReadError("the assets '" + report.assets().u8string() + "' are no folder");
    }
    report.uses_file(path);
    report.progress(0);
    Mesh mesh = build_mesh(format->read(path, report), report);
    report.progress(1);
    return mesh;
}

}  // namespace

void io::report_files_of_model(Report& report) {
    try {
        report.uses_file(report.model());
        if (const Format* format = find_format(report.model()); format && format->report_files) {
            format->report_files(report.model(), report);
        }
    } catch (const ReadError&) {  // NOLINT(bugprone-empty-catch): loading it will say so.
    }
}

Mesh io::load_mesh(Report& report) {
    return report.naming_the_file([&] { return read_any_format(report.model(), report); });
}

Mesh load_mesh(const std::filesystem::path& path, const LoadCallbacks& callbacks,
               const std::filesystem::path& assets) {
    Report report(path, callbacks, assets);
    return io::load_mesh(report);
}

bool is_model_path(const std::filesystem::path& path) {
    return find_format(path) != nullptr;
}

std::vector<std::string> model_formats() {
    return {RST_MODEL_FORMATS};  // CMake knows which libraries were found.
}

}  // namespace rst
