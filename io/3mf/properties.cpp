// Turns 3MF's base materials, colour groups, textures and layers into a mesh's.
#include "io/3mf/properties.hpp"

#include <charconv>

namespace rst::io::three_mf {
namespace {

using Rgba = Eigen::Vector4f;

/// #RRGGBB or #RRGGBBAA.
Rgba color_of(Element element, const char* name) {
    const std::string_view text = text_of(element, name);
    if ((text.size() != 7 && text.size() != 9) || text[0] != '#' ||
        text.find_first_not_of("0123456789abcdefABCDEF", 1) != std::string_view::npos) {
        refuse_value(element, name, "which is not a colour such as #FF8000");
    }
    Eigen::Vector4i bytes(0, 0, 0, 255);
    for (std::size_t i = 0; 2 * i + 1 < text.size(); ++i) {
        const char* const digits = text.data() + 2 * i + 1;
        std::from_chars(digits, digits + 2, bytes[static_cast<int>(i)], 16);
    }
    return bytes.cast<float>().cwiseQuotient(Rgba(1, 1, 1, 255));
}

Wrap wrap_of(std::string_view style) {
    return style == "mirror"                     ? Wrap::Mirror
           : style == "clamp" || style == "none" ? Wrap::Clamp
                                                 : Wrap::Repeat;
}

/// The colour that layers add up to. The first one is solid, whatever its alpha.
template <class Layers, class ColorOf>
Eigen::Vector3f blend(const Layers& layers, const ColorOf& color_of_layer) {
    Eigen::Vector3f sum = color_of_layer(layers[0]).template head<3>();
    for (std::size_t i = 1; i < layers.size(); ++i) {
        const Rgba top = color_of_layer(layers[i]);
        if (layers[i].multiplies) {
            sum = sum.cwiseProduct(top.head<3>() / 255);
        } else {
            sum += top.w() * (top.head<3>() - sum);
        }
    }
    return sum;
}

}  // namespace

Properties::Properties(Element resources, Package& package, Textures& textures, RawMesh& raw,
                       Report& report)
    : package_(package), textures_(textures), raw_(raw), report_(report) {
    for (const Element element : resources) {
        if (is_named(element, "texture2d")) {
            pictures_.emplace(index_of(element, "id"), element);
        } else {
            add_group(element);
        }
    }
}

void Properties::add_group(Element element) {
    using Kind = Group::Kind;
    static const std::array<std::tuple<std::string_view, std::string_view, Kind>, 5> kinds{{
        {"basematerials", "base", Kind::Materials},
        {"compositematerials", "composite", Kind::Materials},
        {"colorgroup", "color", Kind::Colors},
        {"texture2dgroup", "tex2coord", Kind::Texture},
        {"multiproperties", "multi", Kind::Layers},
    }};
    for (const auto& [name, entry_name, kind] : kinds) {
        if (!is_named(element, name)) {
            continue;
        }
        Group group;
        group.kind = kind;
        group.element = element;
        group.entries = children_named(element, entry_name);
        group.added.resize(group.entries.size(), none);
        if (entry_name == "composite") {
            group.colors = mix_materials(group);
        } else if (kind == Kind::Materials || kind == Kind::Colors) {
            for (const Element entry : group.entries) {
                group.colors.push_back(
                    color_of(entry, kind == Kind::Colors ? "color" : "displaycolor"));
            }
        }
        groups_.emplace(index_of(element, "id"), std::move(group));
    }
}

std::vector<Rgba> Properties::mix_materials(const Group& mixtures) {
    const std::vector<int> members = indices_of(mixtures.element, "matindices");
    std::vector<Rgba> colors;
    for (const Element mixture : mixtures.entries) {
        std::vector<double> shares = numbers_of(mixture, "values");
        shares.resize(std::min(shares.size(), members.size()));
        if (std::none_of(shares.begin(), shares.end(), [](double share) { return share > 0; })) {
            shares.assign(members.size(), 1);
        }
        Rgba sum = Rgba::Zero();
        float total = 0;
        for (std::size_t i = 0; i < shares.size(); ++i) {
            const Group* bases = find(index_of(mixtures.element, "matid"), {members[i]});
            if (bases != nullptr && !bases->colors.empty() && shares[i] > 0) {
                sum += static_cast<float>(shares[i]) * bases->colors[members[i]];
                total += static_cast<float>(shares[i]);
            }
        }
        colors.push_back(total > 0 ? Rgba(sum / total) : Rgba(255, 255, 255, 1));
    }
    return colors;
}

Properties::Group* Properties::find(int group_id, const Entries& entries) {
    const auto group = groups_.find(group_id);
    const auto last = static_cast<std::size_t>(*std::max_element(entries.begin(), entries.end()));
    if (group == groups_.end() || last >= group->second.entries.size()) {
        report_.warn("some faces name a colour or a material that the file does not have");
        return nullptr;
    }
    return &group->second;
}

int Properties::material_of(Group& group, int entry) {
    if (group.added[entry] == none) {
        group.added[entry] = static_cast<int>(raw_.materials.size());
        Material& material = raw_.materials.emplace_back().material;
        material.name = text_of(group.entries[entry], "name");
        material.color = group.colors[entry].head<3>();
        material.opacity = group.colors[entry].w();
    }
    return group.added[entry];
}

/// Adds a material with the group's picture. Any `layers` that the picture is one of are baked in.
int Properties::add_texture(const Group& group, const std::vector<Layer>& layers) {
    const Element picture = pictures_[index_of(group.element, "texid")];
    const std::string path(text_of(picture, "path"));
    Material& material = raw_.materials.emplace_back().material;
    material.name = path;
    material.wrap_u = wrap_of(text_of(picture, "tilestyleu"));
    material.wrap_v = wrap_of(text_of(picture, "tilestylev"));
    material.nearest = text_of(picture, "filter") == "nearest";
    if (package_.has(path)) {
        textures_.apply(textures_.from_bytes(path, [&] { return package_.unpack(path); }), nullptr,
                        material);
    } else {
        report_.warn("texture " + in_quotes(path) + " is not in the package");
    }
    material.alpha_cutoff = 0;  // A picture's alpha counts only over another layer.
    if (layers.size() > 1) {
        report_.reserve(4 * material.texture.total());
        cv::Mat4b baked = material.texture.clone();
        for (cv::Vec4b& texel : baked) {
            const Eigen::Vector3f rgb = blend(layers, [&](const Layer& layer) {
                return layer.group == &group
                           ? Rgba(texel[2], texel[1], texel[0], static_cast<float>(texel[3]) / 255)
                           : layer.group->colors[layer.entries[0]];
            });
            texel = cv::Vec4f(rgb.z(), rgb.y(), rgb.x(), 255);
        }
        material.texture = baked;
    }
    return static_cast<int>(raw_.materials.size() - 1);
}

void Properties::map_corners(Face& face, Group& texture, const Entries& entries) {
    for (int i = 0; i < 3; ++i) {
        int& added = texture.added[entries[i]];
        if (const Element uv = texture.entries[entries[i]]; added == none) {
            added = raw_.tex_coords.add({narrow(number_of(uv, "u")), narrow(number_of(uv, "v"))});
        }
        face.corners[i].tex_coord = added;
    }
}

/// A face has one texture at most, so that is the top one, with the plain colours baked into it.
void Properties::paint_layers(Face& face, Group& group, const Entries& entries) {
    constexpr const char* too_many = "of its layered textures and colours, only some are drawn";
    std::array<std::vector<int>, 3> picks;
    const std::vector<int> ids = indices_of(group.element, "pids");
    for (int i = 0; i < 3; ++i) {
        picks[i] = indices_of(group.entries[entries[i]], "pindices");
        picks[i].resize(ids.size());
    }
    std::vector<Layer> layers;
    std::optional<Layer> texture;
    std::string_view methods = text_of(group.element, "blendmethods");
    for (std::size_t i = 0; i < ids.size(); ++i) {
        const Entries own{picks[0][i], picks[1][i], picks[2][i]};
        const Layer layer{find(ids[i], own), own, i > 0 && take_word(methods) == "multiply"};
        if (layer.group == nullptr || layer.group->kind == Group::Kind::Layers) {
            continue;
        }
        if (layer.group->kind == Group::Kind::Texture) {
            if (texture) {
                report_.warn(too_many);
                layers.erase(std::find_if(layers.begin(), layers.end(), [&](const Layer& each) {
                    return each.group == texture->group;
                }));
            }
            texture = layer;
        }
        layers.push_back(layer);
    }
    std::vector<Rgba> plain;
    for (int i = 0; i < 3 && !layers.empty(); ++i) {
        const auto color_at_corner = [&](const Layer& layer) {
            return layer.group->colors.empty() ? Rgba(0, 0, 0, 0)
                                               : layer.group->colors[layer.entries[i]];
        };
        if (texture) {
            std::transform(layers.begin(), layers.end(), std::back_inserter(plain),
                           color_at_corner);
        } else {
            face.corners[i].color = raw_.colors.add(blend(layers, color_at_corner));
        }
    }
    if (texture) {
        if (group.material == none) {
            group.material = add_texture(*texture->group, layers);
            group.baked = plain;
        } else if (plain != group.baked) {
            report_.warn(too_many);
        }
        face.material = group.material;
        map_corners(face, *texture->group, texture->entries);
    }
}

void Properties::paint(Face& face, int group_id, const Entries& entries) {
    Group* const group = find(group_id, entries);
    if (group == nullptr) {
        return;
    }
    switch (group->kind) {
    case Group::Kind::Materials:
        face.material = material_of(*group, entries[0]);
        break;
    case Group::Kind::Colors:  // Their alpha counts only over another layer.
        for (int i = 0; i < 3; ++i) {
            int& added = group->added[entries[i]];
            added = added != none ? added : raw_.colors.add(group->colors[entries[i]].head<3>());
            face.corners[i].color = added;
        }
        break;
    case Group::Kind::Texture:
        group->material = group->material != none ? group->material : add_texture(*group, {});
        face.material = group->material;
        map_corners(face, *group, entries);
        break;
    case Group::Kind::Layers:
        paint_layers(face, *group, entries);
        break;
    }
}

}  // namespace rst::io::three_mf
