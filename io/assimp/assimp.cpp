// Reads FBX, Collada, 3DS and glTF 1: runs Assimp under a guard, then decodes the textures.
#include <mutex>
#include <utility>

#include "base/guarded_parse.hpp"
#include "io/assimp/model.hpp"
#include "io/pictures/textures.hpp"
#include "io/readers.hpp"

namespace rst::io {
namespace assimp {
namespace {

Model parse_under_guard(const std::filesystem::path& path, Source source, const Report& report) {
    // A caller's own guard watches the whole process, so the loads that have one take turns.
    static std::mutex turn;
    std::unique_lock lock(turn, std::defer_lock);
    if (report.callbacks().around_assimp) {
        lock.lock();
    }
    return parse_guarded(
        path, "Assimp", [&] { return run_assimp(std::move(source)); },
        report.callbacks().around_assimp);
}

void add_materials(Model& model, Format format, const std::filesystem::path& folder,
                   Report& report) {
    Textures textures(report);
    std::map<std::string_view, std::string_view> embedded;
    for (const EmbeddedPicture& picture : model.pictures) {
        embedded.emplace(picture.name, picture.bytes);
    }
    const auto image_of = [&](const std::string& name) {
        return name.empty()                ? nullptr
               : embedded.count(name) != 0 ? textures.from_bytes("embedded " + name, embedded[name])
                                           : textures.from_file(folder, name);
    };
    for (const MaterialRecord& record : model.materials) {
        RawMaterial& added = model.raw.materials.emplace_back();
        Material& material = added.material;
        const Image* color = image_of(record.color_texture);
        const Image* opacity = image_of(record.opacity_texture);
        textures.apply(color, opacity, material);
        // In Collada, only <transparent> makes holes.
        if (format == Format::Collada && opacity == nullptr) {
            material.alpha_cutoff = 0;
        }
        // Only in glTF does the colour tint the texture; elsewhere the texture replaces it.
        if (format == Format::Gltf || color == nullptr) {
            material.color = record.values.color;
        }
        material.name = record.name;
        material.opacity = record.values.opacity;
        material.unlit = record.values.unlit;
        material.wrap_u = record.values.wrap_u;
        material.wrap_v = record.values.wrap_v;
        added.tex_coord_transform = record.values.tex_coord_transform;
    }
}

RawMesh read(const std::filesystem::path& path, Source source, Report& report) {
    const Format format = source.format;
    Model model = parse_under_guard(path, std::move(source), report);
    report.progress(reading_share);
    for (const std::string& warning : model.warnings) {
        report.warn(warning);
    }
    add_materials(model, format, path.parent_path(), report);
    model.raw.is_gltf = format == Format::Gltf;
    return std::move(model.raw);
}

}  // namespace
}  // namespace assimp

RawMesh read_with_assimp(const std::filesystem::path& path, Report& report) {
    using assimp::Format;
    const std::string extension = lower_case(path.extension().u8string());
    const Format format = extension == ".fbx"   ? Format::Fbx
                          : extension == ".dae" ? Format::Collada
                                                : Format::ThreeDs;
    std::string bytes = read_whole(path);
    if (format != Format::Collada && has_utf16_mark(bytes)) {
        throw ReadError(not_text);
    }
    FileFinder(report).report_pictures_in(bytes, path.parent_path());
    return assimp::read(path, {format, extension, std::move(bytes), {}}, report);
}

RawMesh read_gltf_1(const std::filesystem::path& path, std::map<std::string, std::string> buffers,
                    Report& report) {
    std::string bytes = read_whole(path);
    const std::string extension = starts_with(bytes, "glTF") ? ".glb" : ".gltf";
    return assimp::read(
        path, {assimp::Format::Gltf, extension, std::move(bytes), std::move(buffers)}, report);
}

}  // namespace rst::io
