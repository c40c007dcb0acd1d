"""A renderer for BOP's toolkit: return one from its create_renderer()."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

import rst101


class Renderer:
    """With the methods of bop_toolkit_lib's Renderer."""

    def __init__(
        self,
        width: int,
        height: int,
        shading: Literal["phong", "flat"] = "phong",
        *,
        mode: Literal["rgb+depth", "rgb", "depth"] = "rgb+depth",
        bg_color: Sequence[float] = (0.0, 0.0, 0.0, 0.0),
    ) -> None:
        self.size = (width, height)
        self.maps: dict[str, rst101.MapName] = {
            name: "color" if name == "rgb" else "depth" for name in mode.split("+")
        }
        self.scene = rst101.Scene(
            shading="flat" if shading == "flat" else "lit",
            anti_aliasing="off",
            background=np.asarray(bg_color, float)[:3],
        )
        self.objects: dict[int, rst101.Object] = {}
        self.light_position, self.ambient = np.zeros(3), 0.5

    def set_light_cam_pos(self, light_cam_pos: ArrayLike) -> None:
        self.light_position = np.multiply(light_cam_pos, (1, -1, -1))  # It has OpenGL's axes.

    def set_light_ambient_weight(self, light_ambient_weight: float) -> None:
        self.ambient = light_ambient_weight

    def add_object(self, obj_id: int, model_path: str, surf_color: ArrayLike | None = None) -> None:
        color = None if surf_color is None else np.asarray(surf_color, float)
        self.objects[obj_id] = self.scene.add(rst101.load_mesh(model_path), color=color)

    def remove_object(self, obj_id: int) -> None:
        self.scene.remove(self.objects.pop(obj_id))

    def render_object(
        self, obj_id: int, R: ArrayLike, t: ArrayLike, fx: float, fy: float, cx: float, cy: float
    ) -> dict[str, NDArray[Any]]:
        for number, obj in self.objects.items():
            obj.visible = number == obj_id
        self.objects[obj_id].pose = np.column_stack([R, t])
        self.scene.light = rst101.Light(
            position=self.light_position, ambient=self.ambient, strength=1
        )
        # The toolkit's pixel centres are at +0.5, as pyrender's are.
        K = np.array([[fx, 0, cx - 0.5], [0, fy, cy - 0.5], [0, 0, 1]])
        frame = self.scene.render(rst101.Camera(K, self.size), self.maps.values())
        return {name: getattr(frame, kind) for name, kind in self.maps.items()}
