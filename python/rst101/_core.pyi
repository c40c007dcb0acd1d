from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

MAP_BITS: dict[str, int]
VERSION: str

class Material: ...

def textured_material(bgra: NDArray[np.uint8], /) -> Material: ...
def mtl_material(
    color: NDArray[np.float64],
    emission: NDArray[np.float64],
    opacity: float,
    bgra: NDArray[np.uint8],
    maps_opacity: bool,
    /,
) -> Material: ...
def pbr_material(
    factor: NDArray[np.float64],
    bgra: NDArray[np.uint8],
    emissive: NDArray[np.float64],
    emissive_bgra: NDArray[np.uint8],
    alpha_mode: str,
    alpha_cutoff: float,
    has_vertex_alphas: bool,
    /,
) -> Material: ...

class Part:
    opacities: list[float]
    materials: list[Material]
    face_materials: list[int]
    one_sided: list[bool]
    is_gltf: bool
    is_flat: bool
    def __init__(
        self,
        vertices: NDArray[np.float64],
        faces: NDArray[np.int32],
        colors: NDArray[np.float64],
        face_colors: NDArray[np.float64],
        normals: NDArray[np.float64],
        uv: NDArray[np.float64],
        /,
    ) -> None: ...

class Mesh:
    def __init__(self, parts: Sequence[Part], /) -> None: ...
    def vertices(self) -> NDArray[np.float64]: ...
    def faces(self) -> NDArray[np.int32]: ...
    def state(self) -> dict[str, Any]: ...

class Camera:
    def __init__(
        self,
        k: Sequence[float],
        width: int,
        height: int,
        distortion: Sequence[float],
        pose: NDArray[np.float64],
        is_orthographic: bool,
        near: float,
        far: float,
        /,
    ) -> None: ...
    def project(self, points: NDArray[np.float64], /) -> NDArray[np.float64]: ...

class Light:
    def __init__(
        self,
        vector: NDArray[np.float64],
        is_position: bool,
        ambient: float,
        strength: float | None,
        /,
    ) -> None: ...

class Scene:
    def copy(self) -> Scene: ...
    def configure(
        self,
        shading: int,
        pattern: int,
        background: NDArray[np.float64],
        culling: int,
        threads: int,
        light: Light | None,
        edges: bool,
        point_size: float,
        point_shape: int,
        wireframe: bool,
        filter: int,
        interpolation: int,
        outlines: bool,
        /,
    ) -> None: ...
    def set_color(self, number: int, color: NDArray[np.float64], /) -> None: ...
    def color(self, number: int, /) -> list[float] | None: ...
    def set_opacity(self, number: int, opacity: float, /) -> None: ...
    def opacity(self, number: int, /) -> float: ...
    def bounds(self) -> NDArray[np.float64]: ...
    def framing_camera(
        self,
        width: int,
        height: int,
        up: NDArray[np.float64],
        side: int,
        direction: NDArray[np.float64],
        is_orthographic: bool,
        /,
    ) -> tuple[NDArray[np.float64], NDArray[np.float64], list[str]]: ...
    def identities(self) -> tuple[list[tuple[int, int]], int]: ...
    def set_identities(self, identities: tuple[list[tuple[int, int]], int], /) -> None: ...
    def add(self, mesh: Mesh, pose: NDArray[np.float64], /) -> int: ...
    def remove(self, number: int, /) -> None: ...
    def set_pose(self, number: int, pose: NDArray[np.float64], /) -> None: ...
    def pose(self, number: int, /) -> NDArray[np.float64]: ...
    def set_visible(self, number: int, is_visible: bool, /) -> None: ...
    def is_visible(self, number: int, /) -> bool: ...
    def set_vertices(self, number: int, vertices: NDArray[np.float64], /) -> None: ...
    def vertices(self, number: int, /) -> NDArray[np.float64]: ...
    def render(
        self, camera: Camera, poses: NDArray[np.float64], wanted: int, /
    ) -> list[dict[str, NDArray[Any]]]: ...
    def silhouette(self, camera: Camera, number: int, /) -> NDArray[np.uint8]: ...
    def interpolate(
        self,
        object_ids: NDArray[np.int32],
        triangle_ids: NDArray[np.int32],
        barycentrics: NDArray[np.float32],
        keys: NDArray[np.uint64],
        number: int,
        values: NDArray[np.float32],
        /,
    ) -> NDArray[np.float32]: ...

def load_mesh(path: bytes, assets: bytes, /) -> tuple[Mesh | None, list[bytes]]: ...
def load_camera(
    path: bytes, distortion: Sequence[float] | None, name: str, /
) -> tuple[tuple[list[float], tuple[int, int], list[float]] | None, list[bytes]]: ...
def load_poses(path: bytes, /) -> tuple[NDArray[np.float64] | None, list[bytes]]: ...
def mesh_of(state: dict[str, object], /) -> Mesh: ...
def check_pose(pose: NDArray[np.float64], name: str, /) -> None: ...
def make_pose(rvec: Sequence[float], tvec: Sequence[float], /) -> NDArray[np.float64]: ...
def look_at(rows: NDArray[np.float64], /) -> NDArray[np.float64]: ...
def overlay(
    color: NDArray[np.uint8], opacity: float, photograph: NDArray[np.uint8], /
) -> NDArray[np.uint8]: ...
def encode_png(bgra: NDArray[np.uint8], /) -> bytes: ...
def thread_count() -> int: ...
def use_one_thread() -> None: ...
