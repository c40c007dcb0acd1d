// Mends a Collada document for Assimp.
#include <algorithm>
#include <iomanip>
#include <locale>
#include <sstream>
#include <vector>

#include "io/assimp/mend.hpp"
#include "io/readers.hpp"
#include "io/xml.hpp"
#include "mesh/bounds.hpp"

namespace rst::io::assimp {
namespace {

using Element = pugi::xml_node;

/// The elements with this name anywhere below `top`, in the file's order. With no name, all.
std::vector<Element> all_named(Element top, std::string_view name) {
    std::vector<Element> found;
    top.find_node([&](Element node) {
        if (name.empty() ? node.type() == pugi::node_element : name == node.name()) {
            found.push_back(node);
        }
        return false;
    });
    return found;
}

/// Assimp reads only the first piece of a text that a comment cuts in two, and cannot parse a
/// number that follows its tag after a space, as in `<color> 1 0 0 1`.
void join_and_trim_text(Element element) {
    std::string text;
    for (Element piece; (piece = element.text().data()); element.remove_child(piece)) {
        text += piece.value();
    }
    if (!text.empty()) {
        element.text() = std::string(trim(text)).c_str();
    }
}

/// Assimp refuses a whole file for a fault in these, and none of them is drawn.
void remove_unused(Element root) {
    for (const char* name : {"library_animations", "library_animation_clips", "library_cameras",
                             "library_lights", "instance_camera", "instance_light"}) {
        const std::vector<Element> unused = all_named(root, name);
        std::for_each(unused.rbegin(), unused.rend(),
                      [](Element element) { element.parent().remove_child(element); });
    }
}

/// Assimp finds a sampler's image only as version 1.4 names it, and crashes on one with no file.
void mend_images(Element root) {
    for (Element instance : all_named(root, "instance_image")) {
        const std::string_view url = instance.attribute("url").value();
        instance.text() = std::string(url.substr(url.find('#') + 1)).c_str();
        instance.set_name("source");
    }
    const bool has_hex = !all_named(root, "hex").empty();  // Only version 1.5 has those.
    if (!has_hex && starts_with(root.attribute("version").value(), "1.5")) {
        root.attribute("version") = "1.4.1";
    }
    for (Element image : all_named(root, "image")) {
        Element file =
            image.child("init_from") ? image.child("init_from") : image.append_child("init_from");
        if (!file.text() && !file.child("hex")) {
            const std::string name = file.child_value("ref");
            file.text() = !name.empty()         ? name.c_str()
                          : image.child("data") ? "(embedded as data)"
                                                : "(no name)";
        }
    }
}

/// The sets of texture coordinates of the first faces that have several, in their order.
std::vector<std::string> texture_sets(Element root) {
    std::vector<std::string> sets;
    Element faces;
    for (const Element input : all_named(root, "input")) {
        if (std::exchange(faces, input.parent()) != input.parent()) {
            if (sets.size() > 1) {
                break;
            }
            sets.clear();
        }
        if (input.attribute("semantic").value() == std::string_view("TEXCOORD")) {
            sets.emplace_back(input.attribute("set").value());
        }
    }
    sets.resize(std::min<std::size_t>(sets.size(), 8));  // Assimp keeps no more.
    return sets;
}

/// Assimp takes the digits in the name of a texture's coordinates for their place among a mesh's.
void number_texture_sets(Element root) {
    std::map<std::string, std::string> bound;
    const std::vector<Element> bindings = all_named(root, "bind_vertex_input");
    std::for_each(bindings.rbegin(), bindings.rend(), [&](Element binding) {
        bound[binding.attribute("semantic").value()] = binding.attribute("input_set").value();
        binding.parent().remove_child(binding);
    });
    const std::vector<std::string> sets = texture_sets(root);
    for (Element texture : all_named(root, "texture")) {
        const std::string name = texture.attribute("texcoord").value();
        const std::string set = bound.count(name) != 0
                                    ? bound[name]
                                    : name.substr(name.find_last_not_of("0123456789") + 1);
        const auto place = std::find(sets.begin(), sets.end(), set);
        texture.remove_attribute("texcoord");
        texture.append_attribute("texcoord") =
            static_cast<int>(place == sets.end() ? 0 : place - sets.begin());
    }
}

/// Assimp reads a sampler's wrap_s and wrap_t only as Maya repeats them in each texture.
void add_mayas_wraps(Element effect) {
    std::map<std::string, Element> samplers;
    for (const Element parameter : all_named(effect, "newparam")) {
        samplers[parameter.attribute("sid").value()] = parameter.child("sampler2D");
    }
    for (Element texture : all_named(effect, "texture")) {
        Element maya = texture.prepend_child("extra").append_child("technique");
        maya.append_attribute("profile") = "MAYA";
        for (const auto& [tag, axis] : {std::pair("wrap_s", "U"), {"wrap_t", "V"}}) {
            const std::string mode =
                samplers[texture.attribute("texture").value()].child_value(tag);
            if (mode == "MIRROR" || mode == "CLAMP" || mode == "BORDER") {
                const std::string name = std::string(mode == "MIRROR" ? "mirror" : "wrap") + axis;
                maya.append_child(name.c_str()).text() = mode == "MIRROR" ? 1 : 0;
            }
        }
    }
}

/// Moves a geometry's points to the origin if they are far off, and notes from where.
void recentre(Element geometry, Origins& origins) {
    const Element mesh = geometry.child("mesh");
    const std::string id = geometry.attribute("id").value();
    const std::string url = mesh.child("vertices")
                                .find_child_by_attribute("input", "semantic", "POSITION")
                                .attribute("source")
                                .value();
    const Element source =
        mesh.find_child_by_attribute("source", "id", url.c_str() + (url.empty() ? 0 : 1));
    std::vector<double> numbers;
    std::string_view text = source.child_value("float_array");
    while (const std::optional<double> number = parse<double>(take_word(text))) {
        numbers.push_back(*number);
    }
    const Eigen::Map<Eigen::Matrix3Xd> points(numbers.data(), 3,
                                              static_cast<Eigen::Index>(numbers.size() / 3));
    if (source.child("technique_common").child("accessor").attribute("stride").as_int() != 3 ||
        !trim(text).empty() || points.size() == 0 || !points.allFinite()) {
        return;
    }
    const Eigen::Vector3d origin =
        origin_for({points.rowwise().minCoeff(), points.rowwise().maxCoeff()});
    if (origin.isZero(0) || id.empty() || !origins.emplace(id, origin).second) {
        return;
    }
    std::ostringstream moved;
    moved.imbue(std::locale::classic());
    moved << std::setprecision(9);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        moved << numbers[i] - origin[static_cast<Eigen::Index>(i % 3)] << ' ';
    }
    source.child("float_array").text() = moved.str().c_str();
}

}  // namespace

Origins mend_collada(std::string& text) {
    pugi::xml_document document;
    const Element root = parse_xml(text, "its XML", document);
    if (!all_named(root, "ph").empty()) {
        throw ReadError(
            "it has polygons with holes, which Assimp leaves out; export it with triangles");
    }
    remove_unused(root);
    for (const Element element : all_named(root, "")) {
        join_and_trim_text(element);
    }
    mend_images(root);
    number_texture_sets(root);
    for (const Element effect : all_named(root, "effect")) {
        add_mayas_wraps(effect);
    }
    Origins origins;
    for (const Element geometry : all_named(root, "geometry")) {
        recentre(geometry, origins);
    }
    std::ostringstream mended;
    document.save(mended, "", pugi::format_raw, pugi::encoding_utf8);
    text = mended.str();
    return origins;
}

}  // namespace rst::io::assimp
