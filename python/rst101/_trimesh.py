"""Takes trimesh's meshes and scenes, by the rules by which load_mesh reads their files."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arrays import bgra_picture, doubles, integers
from ._mesh import Mesh, mesh_of, part_of

# Meshes share materials. The key is a trimesh material's id, and whether alphas go with it.
_Materials = dict[tuple[int, bool], _core.Material]


def as_mesh(source: Any) -> Mesh:
    """Takes anything with the attributes of a trimesh.Trimesh or a trimesh.Scene too."""
    if isinstance(source, Mesh):
        return source
    if hasattr(source, "graph") and hasattr(source, "geometry"):
        nodes = (source.graph[node] for node in source.graph.nodes_geometry)
        placed = [(source.geometry[name], matrix) for matrix, name in nodes]
    else:
        placed = [(source, np.eye(4))]
    drawn = [
        each for each in placed if hasattr(each[0], "vertices") and not hasattr(each[0], "entities")
    ]
    if not drawn:
        raise TypeError(
            "mesh: it must be a Mesh, or trimesh's Trimesh, PointCloud or Scene, "
            f"not {type(source).__name__}"
        )
    made: _Materials = {}
    return mesh_of(_core.Mesh([_part(mesh, matrix, made) for mesh, matrix in drawn]))


def _part(mesh: Any, matrix: NDArray[np.float64], made: _Materials) -> _core.Part:
    visual: Any = getattr(mesh, "visual", None)
    kind = getattr(visual, "kind", None)
    vertices = doubles(mesh.vertices, "vertices", (None, 3))
    faces = np.asarray(getattr(mesh, "faces", np.empty((0, 3))))
    materials, face_materials = _materials_of(visual if kind == "texture" else None, len(faces))
    is_from_gltf = "from_gltf_primitive" in getattr(mesh, "metadata", {})
    is_gltf = is_from_gltf or any(map(_is_pbr, materials))

    colors = visual.vertex_colors if kind == "vertex" and len(visual.vertex_colors) else None
    if kind == "texture":
        colors = getattr(visual, "vertex_attributes", {}).get("color")
    face_colors = visual.face_colors if kind == "face" else None
    normals = _own_normals(mesh, vertices, faces)
    linear_map = matrix[:3, :3]
    part = part_of(
        vertices @ linear_map.T + matrix[:3, 3],
        faces[..., ::-1] if np.linalg.det(linear_map) < 0 else faces,
        _srgb(_fractions(colors)[:, :3]) if colors is not None and is_gltf else colors,
        face_colors,
        None if normals is None else np.nan_to_num(normals @ np.linalg.pinv(linear_map)),
        visual.uv if kind == "texture" else None,
    )
    part.is_gltf, part.is_flat = is_gltf, is_from_gltf
    if is_from_gltf:
        one_sided = [not getattr(each, "doubleSided", False) for each in materials or [None]]
        part.one_sided = np.take(one_sided, face_materials).tolist()

    # In glTF, the material says whether the colours' alpha counts.
    modes = {getattr(each, "alphaMode", None) for each in materials}
    rgba = colors if colors is not None else face_colors
    alphas = np.ones(0) if rgba is None else _fractions(rgba)[..., 3:].ravel()
    has_alphas = bool(np.any(alphas < 1) and (not is_gltf or modes & {"MASK", "BLEND"}))
    if has_alphas:
        part.opacities = alphas.tolist()

    for each in materials:
        if (id(each), has_alphas) not in made:
            made[id(each), has_alphas] = _pbr(each, has_alphas) if _is_pbr(each) else _mtl(each)
    part.materials = [made[id(each), has_alphas] for each in materials]
    if len(materials) > 1:
        part.face_materials = face_materials.tolist()
    return part


def _materials_of(visual: Any, face_count: int) -> tuple[list[Any], NDArray[np.int32]]:
    """The materials, and the index of each face's."""
    materials = [] if visual is None else getattr(visual.material, "materials", [visual.material])
    if len(materials) < 2:
        return materials, np.zeros(face_count, np.int32)
    if visual.face_materials is None:
        raise ValueError("face_materials: a trimesh with a MultiMaterial needs one for each face")
    indices = integers(visual.face_materials, "face_materials", (face_count,))
    if indices.max(initial=0) >= len(materials):
        raise ValueError(f"face_materials: there are only {len(materials)} materials")
    return materials, indices


def _own_normals(
    mesh: Any, vertices: NDArray[np.float64], faces: NDArray[Any]
) -> NDArray[np.float64] | None:
    """The normals that came from a file or were assigned, if any.

    trimesh keeps those that it computed when asked in the same place, and does not say which it
    has. So some are computed again as it does, to see whether every digit agrees.
    """
    if "vertex_normals" not in getattr(mesh, "_cache", ()):
        return None
    held = np.array(mesh.vertex_normals, np.float64)
    is_tried = np.arange(len(vertices)) % (len(vertices) // 1000 + 1) == 0
    near = faces[is_tried[faces].any(axis=1)]
    sides = _unit(np.roll(vertices[near], -1, axis=1) - vertices[near])
    angles = np.arccos(np.clip(-np.sum(sides * np.roll(sides, 1, axis=1), axis=2), -1, 1))
    sums = np.zeros_like(vertices)
    np.add.at(sums, near, angles[..., None] * _unit(np.cross(sides[:, :1], sides[:, 1:2])))
    agrees = np.abs(_unit(sums) - held).max(axis=1) < 1e-11
    # A normal along an axis has every digit even in a file.
    telling = is_tried & (np.count_nonzero(np.abs(held) > 1e-6, axis=1) > 1)
    is_computed = np.mean(agrees[telling]) > 0.5 if telling.any() else agrees[is_tried].all()
    return None if is_computed else held


def _unit(vectors: NDArray[np.float64]) -> NDArray[np.float64]:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    result: NDArray[np.float64] = vectors / np.where(lengths > 0, lengths, 1)
    return result


def _is_pbr(material: Any) -> bool:
    return hasattr(material, "baseColorFactor")


def _fractions(values: Any) -> NDArray[np.float64]:
    array = np.asarray(values)
    most = {"u": 256**array.itemsize - 1, "i": 255}.get(array.dtype.kind, 1)
    result: NDArray[np.float64] = np.clip(np.nan_to_num(array / most), 0, 1)
    return result


def _srgb(linear: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.where(linear <= 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)


def _texture(image: Any) -> NDArray[np.uint8]:
    return bgra_picture(None if image is None else image.convert("RGBA"), "texture")


def _pbr(material: Any, has_vertex_alphas: bool) -> _core.Material:
    factor, emissive, cutoff = (
        material.baseColorFactor,
        material.emissiveFactor,
        material.alphaCutoff,
    )
    return _core.pbr_material(
        np.ones(4) if factor is None else _fractions(factor),
        _texture(material.baseColorTexture),
        np.zeros(3) if emissive is None else np.nan_to_num(doubles(emissive, "emission", (3,))),
        _texture(material.emissiveTexture),
        material.alphaMode or "OPAQUE",
        0.5 if cutoff is None else cutoff,
        has_vertex_alphas,
    )


def _mtl(material: Any) -> _core.Material:
    statements = getattr(material, "kwargs", {})
    image = getattr(material, "image", None)

    def given(name: str, otherwise: float) -> NDArray[np.float64]:
        try:
            return np.resize(np.array(statements.get(name, otherwise), np.float64), 3)
        except ValueError:
            return np.full(3, otherwise)

    rgba = _fractions(material.main_color)
    color = given("kd", 0) if "kd" in statements else rgba[:3]
    # trimesh's grey stands for no colour, and exporters' black for one that a texture replaces.
    is_unset = "kd" not in statements and np.all(material.main_color[:3] == 102)
    if image is not None and (is_unset or not color.any()):
        color = np.ones(3)
    opacity = float(given("d", 1 - given("tr", 1 - rgba[3])[0])[0])
    emission = given("ke", 0) * ("map_ke" not in statements)  # trimesh loads no other map.
    scale = 1 if color.max() > 16 else 255
    return _core.mtl_material(
        scale * color, 255 * emission, opacity, _texture(image), "map_d" in statements
    )
