"""Meshes from files, from arrays and from trimesh."""

from __future__ import annotations

import os
import warnings
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import color_values, doubles, frozen, integers, numbers, picture


class Mesh:
    """Triangles with their colours. It never changes, so objects and scenes can share one.

    Colours are RGB from 0 to 255, or as floats from 0 to 1. A fourth channel is ignored.

    Args:
        vertices: N x 3.
        faces: M x 3 indices into them.
        colors: N x 3, or one colour for all.
        face_colors: M x 3, in place of `colors`.
        uv: N x 2, with (0, 0) at the bottom left of the texture.
        texture: A grey, RGB or RGBA picture, in place of colours. It repeats, and its alpha cuts
            holes.
    """

    __slots__ = ("_core",)

    def __init__(
        self,
        vertices: ArrayLike,
        faces: ArrayLike,
        *,
        colors: ArrayLike | None = None,
        face_colors: ArrayLike | None = None,
        uv: ArrayLike | None = None,
        texture: ArrayLike | None = None,
    ) -> None:
        points = doubles(vertices, "vertices", (None, 3))
        triangles = integers(faces, "faces", (None, 3))
        if texture is not None and uv is None:
            raise ValueError("uv: a texture needs them")
        bgra = (
            np.empty(0, np.uint8)
            if texture is None
            else picture(texture, "texture", 4)[..., [2, 1, 0, 3]]
        )
        coordinates = np.empty(0) if uv is None else doubles(uv, "uv", (len(points), 2))
        if not np.all(np.abs(coordinates) < 1e38):
            raise ValueError("uv: a value is not finite")
        self._core = _core.Mesh(
            points,
            triangles,
            _color_rows(colors, "colors", len(points)),
            _color_rows(face_colors, "face_colors", len(triangles)),
            coordinates,
            bgra,
        )

    @property
    def vertices(self) -> NDArray[np.float64]:
        """N x 3, in the order and the coordinates of the file."""
        return frozen(self._core.vertices())

    @property
    def faces(self) -> NDArray[np.int32]:
        """M x 3 indices into `vertices`."""
        return frozen(self._core.faces())

    def __getstate__(self) -> dict[str, object]:
        return self._core.state()

    def __setstate__(self, state: dict[str, object]) -> None:
        self._core = _core.mesh_of(state)


def _color_rows(value: ArrayLike | None, name: str, count: int) -> NDArray[np.float64]:
    if value is None:
        return np.empty(0)
    rgb = numbers(value, name, (count, 3), (count, 4), (3,), (4,))[..., :3]
    return np.broadcast_to(color_values(rgb, name, rgb.shape), (count, 3))


def load_mesh(path: str | bytes | os.PathLike[str] | os.PathLike[bytes]) -> Mesh:
    """Reads OBJ, PLY, STL, glTF, GLB, FBX, Collada or 3DS, as far as the build has their libraries.

    What is passed over, such as a missing texture, is a UserWarning. Raises OSError if there is no
    such file, and ValueError if it cannot be read truly.
    """
    if not isinstance(path, (str, bytes, os.PathLike)):
        raise TypeError(f"path: it must be a string or a path, not {type(path).__name__}")
    os.stat(path)
    loaded, lines = _core.load_mesh(os.fsencode(path))
    if loaded is None:
        raise ValueError(lines[0].decode(errors="replace"))
    for line in lines:
        warnings.warn(line.decode(errors="replace"), stacklevel=2)
    mesh = Mesh.__new__(Mesh)
    mesh._core = loaded
    return mesh


def as_mesh(mesh: Any) -> Mesh:
    """Takes anything with a trimesh.Trimesh's attributes too."""
    if isinstance(mesh, Mesh):
        return mesh
    if not (hasattr(mesh, "vertices") and hasattr(mesh, "faces")):
        raise TypeError(f"mesh: it must be a Mesh or a trimesh.Trimesh, not {type(mesh).__name__}")
    visual: Any = getattr(mesh, "visual", None)
    kind = getattr(visual, "kind", None)
    if kind == "vertex":
        return Mesh(mesh.vertices, mesh.faces, colors=visual.vertex_colors)
    if kind == "face":
        return Mesh(mesh.vertices, mesh.faces, face_colors=visual.face_colors)
    if kind == "texture":
        material = visual.material
        image = getattr(material, "image", None) or getattr(material, "baseColorTexture", None)
        if image is None or visual.uv is None:
            return Mesh(mesh.vertices, mesh.faces, colors=material.main_color)
        is_opaque = getattr(material, "alphaMode", "MASK") in (None, "OPAQUE")
        return Mesh(
            mesh.vertices,
            mesh.faces,
            uv=visual.uv,
            texture=image.convert("RGB" if is_opaque else "RGBA"),
        )
    return Mesh(mesh.vertices, mesh.faces)
