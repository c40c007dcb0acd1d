// Binds the parts of a mesh that Python builds from arrays. A part's material is read by the rules
// of the format that it came from.
#include "python/mesh_parts.hpp"

#include <pybind11/stl.h>

#include "io/pictures/textures.hpp"
#include "mesh/mesh_arrays.hpp"
#include "mesh/pbr.hpp"

namespace rst::python {
namespace {

MeshArrays part_of(const Array<double>& vertices, const Array<int>& faces,
                   const Array<float>& colors, const Array<float>& face_colors,
                   const Array<float>& normals, const Array<float>& uv) {
    MeshArrays part;
    part.vertices = rows_of<Eigen::Vector3d>(vertices);
    part.faces = rows_of<Eigen::Vector3i>(faces);
    part.colors = rows_of<Eigen::Vector3f>(colors);
    part.face_colors = rows_of<Eigen::Vector3f>(face_colors);
    part.normals = rows_of<Eigen::Vector3f>(normals);
    part.tex_coords = rows_of<Eigen::Vector2f>(uv);
    return part;
}

Material textured_material(const Array<uchar>& bgra) {
    Material material;
    material.texture = view_of(bgra).clone();
    return material;
}

Material mtl_material(const Array<float>& color, const Array<float>& emission, float opacity,
                      const Array<uchar>& bgra, bool maps_opacity) {
    Material material;
    material.color = rows_of<Eigen::Vector3f>(color).at(0);
    material.emission = rows_of<Eigen::Vector3f>(emission).at(0);
    material.opacity = opacity;
    if (const io::Image image{"", view_of(bgra)}; !image.pixels.empty()) {
        Report report;
        io::Textures(report).apply(&image, maps_opacity ? &image : nullptr, material);
        material.texture = material.texture.clone();
    }
    return material;
}

Material pbr_material(const Array<float>& factor, const Array<uchar>& bgra,
                      const Array<float>& emissive, const Array<uchar>& emissive_bgra,
                      const std::string& alpha_mode, float alpha_cutoff, bool has_vertex_alphas) {
    Material material;
    apply_pbr({rows_of<Eigen::Vector4f>(factor).at(0), view_of(bgra).clone(),
               rows_of<Eigen::Vector3f>(emissive).at(0), view_of(emissive_bgra), alpha_mode,
               alpha_cutoff, has_vertex_alphas},
              material);
    return material;
}

}  // namespace

void bind_parts(py::module_& module) {
    const py::class_<Material> material(module, "Material");
    module.def("textured_material", textured_material);
    module.def("mtl_material", mtl_material);
    module.def("pbr_material", pbr_material);
    py::class_<MeshArrays>(module, "Part")
        .def(py::init(&part_of))
        .def_readwrite("opacities", &MeshArrays::opacities)
        .def_readwrite("materials", &MeshArrays::materials)
        .def_readwrite("face_materials", &MeshArrays::face_materials)
        .def_readwrite("one_sided", &MeshArrays::one_sided)
        .def_readwrite("is_gltf", &MeshArrays::is_gltf)
        .def_readwrite("is_flat", &MeshArrays::is_flat);
}

}  // namespace rst::python
