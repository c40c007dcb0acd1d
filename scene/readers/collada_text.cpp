// None of the elements that are changed can hold another of its kind, so a search finds their ends.
#include "scene/readers/collada_text.hpp"

#include <algorithm>
#include <functional>
#include <string_view>

#include "scene/readers/report.hpp"
#include "scene/readers/text.hpp"

namespace rst::readers {
namespace {

using Change = std::function<std::string(std::string_view element)>;

/// Replaces each element with this name, tags and all.
void change_each(std::string& text, const std::string& name, const Change& change) {
    const std::string start = "<" + name;
    const std::string end = "</" + name + ">";
    std::string result;
    std::size_t copied = 0;
    for (std::size_t at = 0; (at = text.find(start, at)) != std::string::npos;) {
        const char next = text[at + start.size()];
        if (!is_space(next) && next != '>' && next != '/') {
            ++at;
            continue;
        }
        std::size_t stop = text.find('>', at);
        if (stop != std::string::npos && text[stop - 1] != '/') {
            stop = text.find(end, stop);
        }
        if (stop == std::string::npos) {
            break;
        }
        stop = text.find('>', stop) + 1;
        result.append(text, copied, at - copied)
            .append(change(std::string_view(text).substr(at, stop - at)));
        copied = at = stop;
    }
    if (copied > 0) {
        text = result.append(text, copied);
    }
}

std::string between(std::string_view text, std::string_view start, std::string_view ends) {
    const std::size_t at = text.find(start);
    text = at == std::string_view::npos ? "" : text.substr(at + start.size());
    return std::string(trim(text.substr(0, text.find_first_of(ends))));
}

/// An image that names no file is refused, or crashes Assimp.
std::string with_a_file(std::string_view image) {
    const auto has = [&](std::string_view tag) {
        return image.find(tag) != std::string_view::npos;
    };
    if (has("<hex") || has("<ref>") || has("<data") || has("<![CDATA[") ||
        !between(image.substr(std::min(image.find("<init_from"), image.size())), ">", "<")
             .empty()) {
        return std::string(image);
    }
    return std::string(
               image.substr(0, image.find('>') - (image[image.find('>') - 1] == '/' ? 1 : 0))) +
           "><init_from>(no name)</init_from></image>";
}

}  // namespace

std::string collada_for_assimp(std::string text) {
    if (text.find("<ph>") != std::string::npos) {
        throw ReadError(
            "it has polygons with holes, which Assimp leaves out; export it with triangles");
    }
    // Assimp 5 cannot parse a number that follows its tag after a space, as in `<color> 1 0 0 1`.
    text.erase(std::unique(text.begin(), text.end(),
                           [](char kept, char next) { return kept == '>' && is_space(next); }),
               text.end());
    for (const char* unused : {"library_animations", "library_animation_clips", "library_cameras",
                               "library_lights", "instance_camera", "instance_light"}) {
        change_each(text, unused, [](std::string_view) { return ""; });
    }
    // Assimp finds a sampler's image only as version 1.4 names it.
    change_each(text, "instance_image", [](std::string_view element) {
        return "<source>" + between(element, "#", "\"'") + "</source>";
    });
    change_each(text, "init_from", [](std::string_view element) {
        const std::string file = between(element, "<ref>", "<");
        return file.empty() ? std::string(element) : "<init_from>" + file + "</init_from>";
    });
    if (const std::size_t version = text.find("version=\"1.5");
        version < text.find("<library_") && text.find("<hex") == std::string::npos) {
        text[version + 11] = '4';
    }
    change_each(text, "image", with_a_file);
    return text;
}

}  // namespace rst::readers
