// Reads the MTL files that an OBJ file names.
#include "io/obj/mtl.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "base/text.hpp"

namespace rst::io {
namespace {

constexpr std::uint64_t max_library_bytes = std::uint64_t{1} << 30U;

/// Reads the one to three numbers after `-s` or `-o`; the third is for solid textures.
void take_vector(std::string_view& text, const Input& input, Eigen::Vector2f& vector) {
    vector.x() = narrow(input.finite_number(take_word(text)));
    for (int axis = 1; axis < 3; ++axis) {
        std::string_view after = text;
        const std::optional<double> value = parse<double>(take_word(after));
        if (!value) {
            return;
        }
        text = after;
        if (axis == 1) {
            vector.y() = narrow(input.finite(*value));
        }
    }
}

bool is_one_word_option(std::string_view option) {
    constexpr std::array<std::string_view, 8> options{"-blendu", "-blendv",     "-bm",     "-boost",
                                                      "-cc",     "-colorspace", "-texres", "-type"};
    return std::find(options.begin(), options.end(), option) != options.end();
}

/// Options belong before the file's name, which may hold spaces, but some exporters put them after.
MaterialLibrary::Map parse_map(std::string_view text, const Input& input) {
    MaterialLibrary::Map map;
    Eigen::Vector2f unused;
    for (std::string_view name, word = take_word(text); !word.empty(); word = take_word(text)) {
        const std::string option = lower_case(word);
        if (option == "-s") {
            take_vector(text, input, map.scale);
        } else if (option == "-o") {
            take_vector(text, input, map.offset);
        } else if (option == "-t" || option == "-mm") {
            take_vector(text, input, unused);
        } else if (option == "-clamp") {
            map.wrap = is_keyword(take_word(text), "on") ? Wrap::Clamp : Wrap::Repeat;
        } else if (option == "-imfchan") {
            const char letter = lower_case(take_word(text))[0];
            map.channel = letter == 'm' ? 'a' : letter;  // The matte.
        } else if (is_one_word_option(option)) {
            take_word(text);
        } else {
            const char* const start = name.empty() ? word.data() : name.data();
            map.file_name = name = {start, static_cast<std::size_t>(text.data() - start)};
        }
    }
    return map;
}

/// One number is a grey.
Eigen::Vector3f parse_color(std::string_view text, const Input& input) {
    Eigen::Vector3f color;
    color.setConstant(narrow(input.finite_number(take_word(text))));
    if (!trim(text).empty()) {
        color.y() = narrow(input.finite_number(take_word(text)));
        color.z() = narrow(input.finite_number(take_word(text)));
    }
    return color * color_scale({color});
}

void read_property(std::string_view keyword, std::string_view text, const Input& input,
                   MaterialLibrary::Definition& definition) {
    if (is_keyword(keyword, "kd")) {
        definition.color = parse_color(before_comment(text), input);
    } else if (is_keyword(keyword, "ke")) {
        definition.emission = parse_color(before_comment(text), input);
    } else if (is_keyword(keyword, "map_ke")) {
        definition.emission_map = parse_map(text, input);
    } else if (is_keyword(keyword, "d") || is_keyword(keyword, "tr")) {
        text = before_comment(text);
        const std::string_view first = take_word(text);
        const float value =
            narrow(input.finite_number(is_keyword(first, "-halo") ? take_word(text) : first));
        (keyword.size() == 1 ? definition.opacity : definition.transparency) = value;
    } else if (is_keyword(keyword, "map_kd")) {
        definition.color_map = parse_map(text, input);
    } else if (is_keyword(keyword, "map_d")) {
        definition.opacity_map = parse_map(text, input);
    }
}

/// A '#' may begin a comment or belong to the name, as in "Material #25". The exact name is tried
/// first, and then this one.
std::string loose_name(std::string_view name) {
    return lower_case(trim(before_comment(name)));
}

}  // namespace

void MaterialLibrary::read(std::string_view file_names) {
    const auto exists = [&](std::string_view name) {
        const FileFinder::Result result = finder_.search(model_folder_, name, FileKind::Material);
        return result.path || result.is_forbidden;
    };
    // The statement may name several files, but more often it names one with spaces in it.
    std::vector<std::string_view> names;
    for (std::string_view rest = before_comment(file_names); !trim(rest).empty();) {
        names.push_back(take_word(rest));
    }
    const auto is_whole_name = [](std::string_view word) {
        return word.size() > 4 && is_keyword(word.substr(word.size() - 4), ".mtl");
    };
    if (!std::all_of(names.begin(), names.end(), is_whole_name) &&
        (exists(file_names) || std::none_of(names.begin(), names.end(), exists))) {
        names = {file_names};
    }
    for (const std::string_view name : names) {
        if (const auto path = finder_.find(model_folder_, name, FileKind::Material)) {
            read_file(*path);
        } else {
            lacks_a_file_ = true;
        }
    }
}

void MaterialLibrary::read_file(const std::filesystem::path& path) {
    if (!files_read_.insert(path.lexically_normal()).second) {
        return;
    }
    try {
        if (readable_size(path) > max_library_bytes) {
            throw ReadError("it is larger than the limit of 1 GiB");
        }
        const std::string text = read_whole(path);
        finder_.report_pictures_in(text, path.parent_path());
        if (path.parent_path() != model_folder_) {
            finder_.report_pictures_in(text, model_folder_);
        }
        read_statements(path);
    } catch (const ReadError& error) {
        lacks_a_file_ = true;
        report_.warn(path.filename().u8string() + ": " + error.what());
    }
}

void MaterialLibrary::read_statements(const std::filesystem::path& path) {
    Input input(path);
    Definition* current = nullptr;
    for (std::string_view line; input.next_line(line);) {
        const std::string_view keyword = take_word(line);
        if (is_keyword(keyword, "newmtl")) {
            current = &definitions_[std::string(trim(line))];
            *current = Definition();
            current->folder = path.parent_path();
            by_loose_name_.emplace(loose_name(line), current);
        } else if (current != nullptr) {
            try {
                read_property(keyword, line, input, *current);
            } catch (const ReadError& error) {
                report_.warn(path.filename().u8string() + ": " + error.what());
            }
        }
    }
}

const MaterialLibrary::Definition* MaterialLibrary::find(const std::string& name) const {
    if (const auto exact = definitions_.find(name); exact != definitions_.end()) {
        return &exact->second;
    }
    // A '#' with no space after it is part of the name: "Material #2" is not "Material #1".
    const std::size_t mark = name.find('#');
    if (mark != std::string::npos && mark + 1 < name.size() && !is_space(name[mark + 1])) {
        return nullptr;
    }
    const auto loose = by_loose_name_.find(loose_name(name));
    return loose != by_loose_name_.end() ? loose->second : nullptr;
}

/// Its name counts from the material's file, or failing that from the model's.
const Image* MaterialLibrary::load_image(const Definition& definition, const Map& map) {
    if (map.file_name.empty()) {
        return nullptr;
    }
    const auto rank = [&](const std::filesystem::path& folder) {
        const FileFinder::Result result = finder_.search(folder, map.file_name, FileKind::Texture);
        return !result.path ? 0 : result.remark.empty() ? 2 : 1;
    };
    return textures_.from_file(
        rank(model_folder_) > rank(definition.folder) ? model_folder_ : definition.folder,
        map.file_name);
}

void MaterialLibrary::load_emission(const Definition& definition, const Map& leading,
                                    Material& material) {
    const Map& map = definition.emission_map;
    if (map.file_name.empty()) {
        material.emission = definition.emission;
    } else if (map.scale != leading.scale || map.offset != leading.offset) {
        report_.warn("the emission of " + in_quotes(material.name) +
                     " is not drawn, as it is not mapped like its colour");
    } else if (const Image* image = load_image(definition, map)) {
        // As with Kd, exporters write black for a colour that a texture replaces.
        material.emission =
            definition.emission.isZero() ? Eigen::Vector3f(255, 255, 255) : definition.emission;
        material.emission_texture = image->pixels;
    }
}

std::optional<std::string> MaterialLibrary::only_textured() const {
    std::vector<std::string> names;
    for (const auto& [name, definition] : definitions_) {
        if (!definition.color_map.file_name.empty()) {
            names.push_back(name);
        }
    }
    return names.size() == 1 ? std::optional(names[0]) : std::nullopt;
}

std::optional<RawMaterial> MaterialLibrary::load(const std::string& name) {
    const Definition* definition = find(name);
    if (definition == nullptr) {
        // Blender writes "(null)" or "None" for faces that have no material.
        if (!lacks_a_file_ && !name.empty() && name != "(null)" && name != "None") {
            report_.warn("material " + in_quotes(name) +
                         " is in no .mtl file that the model names; it gets the default colour");
        }
        return std::nullopt;
    }
    const Image* color = load_image(*definition, definition->color_map);
    const Image* opacity = load_image(*definition, definition->opacity_map);
    const Map& map = color != nullptr     ? definition->color_map
                     : opacity != nullptr ? definition->opacity_map
                                          : definition->emission_map;
    if (const Map& own = definition->opacity_map;
        opacity != nullptr && opacity != color &&
        (own.scale != map.scale || own.offset != map.offset)) {
        report_.warn("material " + in_quotes(name) +
                     " has its map_d placed as its map_Kd is, and not by its own -s and -o");
    }

    RawMaterial raw;
    raw.material.name = name;
    // Maya writes black for a colour that a texture replaces.
    if (definition->color_map.file_name.empty() || !definition->color.isZero()) {
        raw.material.color = definition->color;
    }
    raw.material.opacity = definition->opacity.value_or(1 - definition->transparency.value_or(0));
    textures_.apply(color, opacity, raw.material, definition->opacity_map.channel);
    load_emission(*definition, map, raw.material);
    raw.material.wrap_u = map.wrap;
    raw.material.wrap_v = map.wrap;
    raw.tex_coord_transform.translate(map.offset).scale(map.scale);
    return raw;
}

}  // namespace rst::io
