// Reads the MTL files that an OBJ file names.
#include "scene/readers/mtl.hpp"

#include <array>
#include <vector>

#include "scene/readers/text.hpp"

namespace rst::readers {
namespace {

/// Reads the one to three numbers after `-s` or `-o`; the third is for solid textures.
void take_vector(std::string_view& text, const Input& input, Eigen::Vector2f& vector) {
    vector.x() = narrow(input.finite_number(take_word(text)));
    for (int axis = 1; axis < 3; ++axis) {
        std::string_view after = text;
        const std::optional<double> value = parse<double>(take_word(after));
        if (!value || trim(after).empty()) {
            return;
        }
        text = after;
        if (axis == 1) {
            vector.y() = narrow(input.finite(*value));
        }
    }
}

bool is_one_word_option(std::string_view option) {
    constexpr std::array<std::string_view, 9> options{"-blendu", "-blendv",  "-bm",
                                                      "-boost",  "-cc",      "-colorspace",
                                                      "-texres", "-imfchan", "-type"};
    return std::find(options.begin(), options.end(), option) != options.end();
}

/// Options come first. All that follows them is the file's name, which may hold spaces.
MaterialLibrary::Map parse_map(std::string_view text, const Input& input) {
    MaterialLibrary::Map map;
    Eigen::Vector2f unused;
    while (true) {
        const std::string_view rest = trim(text);
        const std::string option = lower_case(take_word(text));
        if (option == "-s") {
            take_vector(text, input, map.scale);
        } else if (option == "-o") {
            take_vector(text, input, map.offset);
        } else if (option == "-t" || option == "-mm") {
            take_vector(text, input, unused);
        } else if (option == "-clamp") {
            map.wrap = is_keyword(take_word(text), "on") ? Wrap::Clamp : Wrap::Repeat;
        } else if (is_one_word_option(option)) {
            take_word(text);
        } else {
            map.file_name = rest;
            return map;
        }
    }
}

/// One number is a grey.
Eigen::Vector3f parse_color(std::string_view text, const Input& input) {
    Eigen::Vector3f color;
    color.setConstant(narrow(input.finite_number(take_word(text))));
    if (!trim(text).empty()) {
        color.y() = narrow(input.finite_number(take_word(text)));
        color.z() = narrow(input.finite_number(take_word(text)));
    }
    return color * color_scale(color.maxCoeff());
}

void read_property(std::string_view keyword, std::string_view text, const Input& input,
                   MaterialLibrary::Definition& definition) {
    if (is_keyword(keyword, "kd")) {
        definition.color = parse_color(before_comment(text), input);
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

bool names_a_map(std::string_view keyword) {
    const std::string word = lower_case(keyword);
    return starts_with(word, "map_") || word == "bump" || word == "norm" || word == "disp" ||
           word == "decal" || word == "refl";
}

/// A '#' may begin a comment or belong to the name, as in "Material #25". The exact name is tried
/// first, and then this one.
std::string loose_name(std::string_view name) {
    return lower_case(trim(before_comment(name)));
}

}  // namespace

void MaterialLibrary::read(std::string_view file_names) {
    // The statement may name several files, but more often it names one with spaces in it.
    if (const auto path = finder_.find(model_folder_, file_names)) {
        read_file(*path);
        return;
    }
    std::vector<std::string_view> missing;
    bool found_any = false;
    std::string_view rest = before_comment(file_names);
    for (std::string_view name = take_word(rest); !name.empty(); name = take_word(rest)) {
        if (const auto path = finder_.find(model_folder_, name)) {
            read_file(*path);
            found_any = true;
        } else {
            missing.push_back(name);
        }
    }
    if (!found_any && !missing.empty()) {
        missing = {file_names};
    }
    for (const std::string_view name : missing) {
        lacks_a_file_ = true;
        report_.warn("material file " + in_quotes(name) +
                     " was not found; put it beside the model");
    }
}

void MaterialLibrary::read_file(const std::filesystem::path& path) {
    if (!files_read_.insert(path).second) {
        return;
    }
    try {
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
                if (names_a_map(keyword)) {
                    find_map(*current, parse_map(line, input));
                }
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

const std::filesystem::path& MaterialLibrary::find_map(const Definition& definition,
                                                       const Map& map) {
    const bool is_by_model = !finder_.find(definition.folder, map.file_name) &&
                             finder_.find(model_folder_, map.file_name);
    return is_by_model ? model_folder_ : definition.folder;
}

const Image* MaterialLibrary::load_image(const Definition& definition, const Map& map) {
    if (map.file_name.empty()) {
        return nullptr;
    }
    return textures_.from_file(find_map(definition, map), map.file_name);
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
    const Map& map = color != nullptr ? definition->color_map : definition->opacity_map;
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
    textures_.apply(color, opacity, raw.material);
    raw.material.wrap_u = map.wrap;
    raw.material.wrap_v = map.wrap;
    raw.tex_coord_transform.translate(map.offset).scale(map.scale);
    return raw;
}

}  // namespace rst::readers
