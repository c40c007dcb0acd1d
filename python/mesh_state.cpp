// Turns a mesh into plain Python values and back, for pickle. Each type's fields are listed once,
// for both ways.
#include "python/mesh_state.hpp"

#include <pybind11/stl.h>

#include <map>
#include <type_traits>

namespace rst::python {
namespace {

template <class Own, class Visit>
void for_each_field(Own& own, const Visit& visit) {
    using Type = std::remove_const_t<Own>;
    // clang-format off
    if constexpr (std::is_same_v<Type, Mesh>) {
        visit("origin", own.origin); visit("positions", own.positions); visit("normals", own.normals);
        visit("colors", own.colors); visit("tex_coords", own.tex_coords); visit("triangles", own.triangles);
        visit("materials", own.materials); visit("parts", own.parts);
        visit("file_vertex_count", own.file_vertex_count); visit("file_vertices", own.file_vertices);
        visit("unused_vertices", own.unused_vertices); visit("opacities", own.opacities);
        visit("one_sided", own.one_sided); visit("up", own.up);
        visit("computed_normals", own.computed_normals); visit("mixes_linear_colors", own.mixes_linear_colors);
        visit("clouds", own.clouds);
    } else if constexpr (std::is_same_v<Type, Material>) {
        visit("name", own.name); visit("color", own.color); visit("texture", own.texture);
        visit("wrap_u", own.wrap_u); visit("wrap_v", own.wrap_v); visit("alpha_cutoff", own.alpha_cutoff);
        visit("opacity", own.opacity); visit("blends", own.blends); visit("emission", own.emission);
        visit("emission_texture", own.emission_texture); visit("unlit", own.unlit);
        visit("nearest", own.nearest); visit("mipmaps", own.mipmaps);
    } else if constexpr (std::is_same_v<Type, MeshPart>) {
        visit("first_triangle", own.first_triangle); visit("triangle_count", own.triangle_count);
        visit("material", own.material); visit("color_source", own.color_source);
    } else {
        visit("index", own.first); visit("position", own.second);
    }
    // clang-format on
}

template <class Type>
constexpr bool is_eigen = std::is_base_of_v<Eigen::EigenBase<Type>, Type>;
template <class Type>
constexpr bool is_list = false;
template <class Item>
constexpr bool is_list<std::vector<Item>> = true;

// Materials that share a texture still do afterwards.
class Converter {
public:
    template <class Type>
    py::object save(const Type& value) {
        if constexpr (std::is_enum_v<Type>) {
            return py::int_(static_cast<int>(value));
        } else if constexpr (std::is_arithmetic_v<Type> || std::is_same_v<Type, std::string>) {
            return py::cast(value);
        } else if constexpr (is_eigen<Type>) {
            return array_of(std::vector{value});
        } else if constexpr (std::is_same_v<Type, cv::Mat>) {
            const auto [place, is_new] = saved_.try_emplace(value.data, py::none());
            return place->second = is_new && !value.empty() ? py::object(array_of(value.clone()))
                                                            : place->second;
        } else if constexpr (is_list<Type>) {
            return save_list(value);
        } else {
            py::dict fields;
            for_each_field(value,
                           [&](const char* key, const auto& field) { fields[key] = save(field); });
            return fields;
        }
    }

    template <class Type>
    void load(const py::object& from, Type& value) {
        if constexpr (std::is_enum_v<Type>) {
            value = static_cast<Type>(from.cast<int>());
        } else if constexpr (std::is_arithmetic_v<Type> || std::is_same_v<Type, std::string>) {
            value = from.cast<Type>();
        } else if constexpr (is_eigen<Type>) {
            value = rows_of<Type>(from).at(0);
        } else if constexpr (std::is_same_v<Type, cv::Mat>) {
            cv::Mat& known = loaded_[from.ptr()];
            value = known = known.empty() && !from.is_none() ? view_of<uchar>(from).clone() : known;
        } else if constexpr (is_list<Type>) {
            load_list(from, value);
        } else {
            for_each_field(value, [&](const char* key, auto& field) {
                if (from.contains(key)) {
                    load(from[key], field);
                }
            });
        }
    }

private:
    template <class Item>
    py::object save_list(const std::vector<Item>& items) {
        if constexpr (is_eigen<Item>) {
            return array_of(items);
        } else if constexpr (std::is_arithmetic_v<Item>) {
            return flat_array_of(items);
        } else {
            py::list list;
            for (const Item& item : items) {
                list.append(save(item));
            }
            return list;
        }
    }

    template <class Item>
    void load_list(const py::object& from, std::vector<Item>& items) {
        if constexpr (is_eigen<Item>) {
            items = rows_of<Item>(from);
        } else if constexpr (std::is_arithmetic_v<Item>) {
            const Array<Item> array(from);
            items.assign(array.data(), array.data() + array.size());
        } else {
            for (const py::handle item : from) {
                load(py::reinterpret_borrow<py::object>(item), items.emplace_back());
            }
        }
    }

    std::map<const void*, py::object> saved_;
    std::map<const void*, cv::Mat> loaded_;
};

}  // namespace

py::dict state_of(const Mesh& mesh) {
    return Converter().save(mesh);
}

Mesh mesh_of(const py::dict& state) {
    Mesh mesh;
    Converter().load(state, mesh);
    return mesh;
}

}  // namespace rst::python
