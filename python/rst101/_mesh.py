"""Meshes from arrays."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import alpha_values, bgra_picture, color_values, doubles, frozen, integers, numbers


class Mesh:
    """Triangles or points, with their colours. It never changes, so scenes can share one.

    Colours are RGB from 0 to 255, or as floats from 0 to 1. A fourth channel is the opacity of
    the faces; points are always solid.

    Args:
        vertices: N x 3.
        faces: M x 3 indices into them. Without any, it is a point cloud.
        colors: N x 3, or one colour for all.
        face_colors: M x 3, in place of `colors`.
        uv: N x 2, with (0, 0) at the bottom left of the texture.
        texture: A grey, RGB or RGBA picture, in place of colours. It repeats, and its alpha cuts
            holes.
        normals: N x 3. Without them, it is lit as smooth but for sharp edges.
    """

    __slots__ = ("_core",)

    def __init__(
        self,
        vertices: ArrayLike,
        faces: ArrayLike | None = None,
        *,
        colors: ArrayLike | None = None,
        face_colors: ArrayLike | None = None,
        uv: ArrayLike | None = None,
        texture: ArrayLike | None = None,
        normals: ArrayLike | None = None,
    ) -> None:
        if texture is not None and uv is None:
            raise ValueError("uv: a texture needs them")
        part = part_of(vertices, faces, colors, face_colors, normals, uv)
        for name, value in ("colors", colors), ("face_colors", face_colors):
            if value is not None and faces is not None and np.shape(value)[-1] == 4:
                alphas = alpha_values(np.asarray(value), name)
                count = np.shape(vertices if name == "colors" else faces)[0]
                if np.any(alphas < 1):
                    part.opacities = np.broadcast_to(alphas, count).tolist()
        if texture is not None:
            part.materials = [_core.textured_material(bgra_picture(texture, "texture"))]
        self._core = _core.Mesh([part])

    @property
    def vertices(self) -> NDArray[np.float64]:
        """N x 3, in the order and the coordinates of the file."""
        return frozen(self._core.vertices())

    @property
    def faces(self) -> NDArray[np.int32]:
        """M x 3 indices into `vertices`."""
        return frozen(self._core.faces())

    @property
    def colors(self) -> NDArray[np.uint8] | None:
        """N x 3, the RGB of each vertex; or None if it has none, as with a plain material.

        If faces give one vertex several colours, this raises ValueError: use `corner_colors`.
        A vertex that no face uses gets zeros, here and in `uv`.
        """
        values = self._per_vertex("colors", "corner_colors")
        return None if values is None else frozen(np.rint(values).astype(np.uint8))

    @property
    def corner_colors(self) -> NDArray[np.uint8] | None:
        """M x 3 x 3, the RGB at each corner of each face; or None."""
        state = self._core.state()
        rows = np.rint(state["colors"]).astype(np.uint8)
        return frozen(rows[state["triangles"]]) if len(rows) else None

    @property
    def uv(self) -> NDArray[np.float32] | None:
        """N x 2, with (0, 0) at the bottom left of the texture; or None.

        If a seam gives one vertex several, as in most OBJ files, this raises ValueError: use
        `corner_uv`.
        """
        return self._per_vertex("tex_coords", "corner_uv")

    @property
    def corner_uv(self) -> NDArray[np.float32] | None:
        """M x 3 x 2, at each corner of each face; or None."""
        state = self._core.state()
        return frozen(state["tex_coords"][state["triangles"]]) if len(state["tex_coords"]) else None

    @property
    def texture(self) -> NDArray[np.uint8] | None:
        """H x W x 4, RGBA; or None. If its materials have several, this raises ValueError."""
        every = [each["texture"] for each in self._core.state()["materials"]]
        textures = list({id(each): each for each in every if each is not None}.values())
        if len(textures) > 1:
            raise ValueError(f"texture: the mesh has {len(textures)}, in several materials")
        return frozen(textures[0][..., [2, 1, 0, 3]]) if textures else None

    def _per_vertex(self, key: str, otherwise: str) -> NDArray[Any] | None:
        state = self._core.state()
        values, vertices = state[key], state["file_vertices"]
        if len(values) == 0 or len(vertices) == 0:
            return frozen(values) if len(values) else None
        rows = np.zeros((state["file_vertex_count"], values.shape[1]), values.dtype)
        rows[vertices] = values
        if not np.array_equal(rows[vertices], values):
            raise ValueError(f"mesh: some vertices have several values, so use {otherwise}")
        return frozen(rows)

    def __getstate__(self) -> dict[str, object]:
        return self._core.state()

    def __setstate__(self, state: dict[str, object]) -> None:
        self._core = _core.mesh_of(state)


def mesh_of(core: _core.Mesh) -> Mesh:
    """Wraps what the library has made."""
    mesh = Mesh.__new__(Mesh)
    mesh._core = core
    return mesh


def part_of(
    vertices: ArrayLike,
    faces: ArrayLike | None,
    colors: ArrayLike | None,
    face_colors: ArrayLike | None,
    normals: ArrayLike | None,
    uv: ArrayLike | None,
) -> _core.Part:
    """Checks Mesh's arguments."""
    points = doubles(vertices, "vertices", (None, 3))
    triangles = integers(np.empty((0, 3)) if faces is None else faces, "faces", (None, 3))
    return _core.Part(
        points,
        triangles,
        _color_rows(colors, "colors", len(points)),
        _color_rows(face_colors, "face_colors", len(triangles)),
        _finite_rows(normals, "normals", (len(points), 3)),
        _finite_rows(uv, "uv", (len(points), 2)),
    )


def _finite_rows(value: ArrayLike | None, name: str, shape: tuple[int, int]) -> NDArray[np.float64]:
    rows = np.empty(0) if value is None else doubles(value, name, shape)
    if not np.all(np.abs(rows) < 1e38):
        raise ValueError(f"{name}: a value is not finite")
    return rows


def _color_rows(value: ArrayLike | None, name: str, count: int) -> NDArray[np.float64]:
    if value is None:
        return np.empty(0)
    rgb = numbers(value, name, (count, 3), (count, 4), (3,), (4,))[..., :3]
    return np.broadcast_to(color_values(rgb, name, rgb.shape), (count, 3))
