// Picks the reader for a file, and puts the file's name on what the reader has to say.
#include "scene/load_mesh.hpp"

#include <array>
#include <new>
#include <stdexcept>

#include "scene/readers/file_finder.hpp"
#include "scene/readers/readers.hpp"
#include "scene/readers/text.hpp"

namespace rst {
namespace {

constexpr const char* no_memory = "there is not enough memory to load it";

struct Format {
    std::string_view extension;
    readers::RawMesh (*read)(const std::filesystem::path&, readers::Report&);
    bool (*is_built_in)();
    /// Null if the format names no other files.
    void (*report_files)(const std::filesystem::path&, readers::Report&);
};

bool always() {
    return true;
}

void report_pictures(const std::filesystem::path& path, readers::Report& report) {
    readers::FileFinder(report).report_pictures_in(readers::read_whole(path), path.parent_path());
}

void report_pictures_in_header(const std::filesystem::path& path, readers::Report& report) {
    readers::Input input(path);
    const std::string_view start = input.peek(1 << 18);
    readers::FileFinder(report).report_pictures_in(start.substr(0, start.find("end_header")),
                                                   path.parent_path());
}

constexpr std::array<Format, 10> formats{{
    {"obj", readers::read_obj, always, readers::report_files_of_obj},
    {"ply", readers::read_ply, always, report_pictures_in_header},
    {"stl", readers::read_stl, always, nullptr},
    {"off", readers::read_off, always, nullptr},
    {"gltf", readers::read_gltf, readers::has_gltf_reader, readers::report_files_of_gltf},
    {"glb", readers::read_gltf, readers::has_gltf_reader, readers::report_files_of_gltf},
    {"fbx", readers::read_with_assimp, readers::has_assimp, report_pictures},
    {"dae", readers::read_with_assimp, readers::has_collada_reader, report_pictures},
    {"3ds", readers::read_with_assimp, readers::has_assimp, report_pictures},
    {"3mf", readers::read_3mf, readers::has_3mf_reader, nullptr},
}};

const Format* find_format(const std::filesystem::path& path) {
    const std::string extension = readers::lower_case(path.extension().u8string());
    for (const Format& format : formats) {
        if (extension == "." + std::string(format.extension)) {
            return &format;
        }
    }
    return nullptr;
}

Mesh read_any_format(const std::filesystem::path& path, readers::Report& report) {
    const Format* format = find_format(path);
    if (format == nullptr) {
        std::string message = "the extension is not that of a model format; this build reads";
        for (const std::string& extension : model_formats()) {
            message += " ." + extension;
        }
        throw readers::ReadError(message);
    }
    if (readers::readable_size(path) == 0) {
        throw readers::ReadError("the file is empty");
    }
    if (std::error_code ignored;
        !report.assets().empty() && !std::filesystem::is_directory(report.assets(), ignored)) {
        throw readers::ReadError("the assets '" + report.assets().u8string() + "' are no folder");
    }
    report.uses_file(path);
    report.progress(0);
    Mesh mesh = readers::build_mesh(format->read(path, report), report);
    report.progress(1);
    return mesh;
}

}  // namespace

void readers::report_files_of_model(Report& report) {
    try {
        report.uses_file(report.model());
        if (const Format* format = find_format(report.model()); format && format->report_files) {
            format->report_files(report.model(), report);
        }
    } catch (const ReadError&) {  // NOLINT(bugprone-empty-catch): loading it will say so.
    }
}

Mesh readers::load_mesh(Report& report) {
    try {
        return read_any_format(report.model(), report);
    } catch (const readers::ReadError& error) {
        throw std::runtime_error(report.with_file_name(error.what()));
    } catch (const std::bad_alloc&) {
        throw std::runtime_error(report.with_file_name(no_memory));
    } catch (const cv::Exception& error) {
        throw std::runtime_error(
            report.with_file_name(error.code == cv::Error::StsNoMem ? no_memory : error.err));
    }
}

Mesh load_mesh(const std::filesystem::path& path, const LoadCallbacks& callbacks,
               const std::filesystem::path& assets) {
    readers::Report report(path, callbacks, assets);
    return readers::load_mesh(report);
}

bool is_model_path(const std::filesystem::path& path) {
    return find_format(path) != nullptr;
}

std::vector<std::string> model_formats() {
    std::vector<std::string> extensions;
    for (const Format& format : formats) {
        if (format.is_built_in()) {
            extensions.emplace_back(format.extension);
        }
    }
    return extensions;
}

}  // namespace rst
