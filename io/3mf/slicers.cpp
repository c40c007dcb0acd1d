// Reads the settings that PrusaSlicer and Bambu Studio keep beside a model.
#include "io/3mf/slicers.hpp"

#include "io/3mf/elements.hpp"

namespace rst::io::three_mf {
namespace {

bool is_printed(std::string_view kind, Report& report) {
    if (kind == "NegativeVolume" || kind == "negative_part") {
        report.warn("its negative volumes are left out, and the holes that they cut are not drawn");
    }
    return kind.empty() || kind == "ModelPart" || kind == "normal_part";
}

/// Before there were several kinds, PrusaSlicer had only a flag for modifiers.
std::string_view kind_of(Element volume) {
    const auto setting = [&](const char* key) {
        return text_of(volume.find_child_by_attribute("metadata", "key", key), "value");
    };
    return !setting("volume_type").empty() ? setting("volume_type")
           : setting("modifier") == "1"    ? "ParameterModifier"
                                           : "";
}

}  // namespace

bool Unprinted::has_component(int object, std::size_t place, int component_object) const {
    const auto listed = components.find(object);
    if (listed == components.end()) {
        return false;
    }
    // A part and a modifier may share one mesh, so the place in the list counts first.
    const std::vector<std::pair<int, bool>>& parts = listed->second;
    const auto is_it = [&](const auto& part) { return part.first == component_object; };
    const auto part = place < parts.size() && is_it(parts[place])
                          ? parts.begin() + static_cast<std::ptrdiff_t>(place)
                          : std::find_if(parts.begin(), parts.end(), is_it);
    return part != parts.end() && part->second;
}

Unprinted read_unprinted(Package& package, Report& report) {
    Unprinted unprinted;
    for (const char* name : {"Metadata/Slic3r_PE_model.config", "Metadata/model_settings.config"}) {
        if (!package.has(name)) {
            continue;
        }
        const XmlPart settings(package, name);
        for (const Element object : settings.root().children("object")) {
            for (const Element volume : object.children("volume")) {
                if (!is_printed(kind_of(volume), report)) {
                    unprinted.triangles.emplace(
                        index_of(object, "id"),
                        std::pair(index_of(volume, "firstid"), index_of(volume, "lastid")));
                }
            }
            for (const Element part : object.children("part")) {
                unprinted.components[index_of(object, "id")].emplace_back(
                    index_of(part, "id"), !is_printed(text_of(part, "subtype"), report));
            }
        }
    }
    return unprinted;
}

}  // namespace rst::io::three_mf
