"""The maps that one render gives."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, NoReturn, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import bgra_picture, numbers, picture

MapName = Literal[
    "color",
    "alpha",
    "depth",
    "mask",
    "object_ids",
    "triangle_ids",
    "barycentrics",
    "normals",
    "points",
]
MAP_NAMES = get_args(MapName)


class Frame:
    """What a camera sees: the maps that were asked for, in arrays that no later call changes.

    Attributes:
        color: H x W x 3, RGB; or with "alpha" H x W x 4, with the background left out.
        depth: H x W: z in the camera's frame; 0 for none.
        mask: H x W.
        object_ids: H x W; -1 for none.
        triangle_ids: H x W: a row of the object's own faces, or of a point cloud's vertices;
            -1 for none.
        barycentrics: H x W x 3: the shares of that face's corners; 0 for none.
        normals: H x W x 3, in the camera's frame, of the visible side; 0 for none.
        points: H x W x 3, likewise.
    """

    color: NDArray[np.uint8]
    depth: NDArray[np.float32]
    mask: NDArray[np.bool_]
    object_ids: NDArray[np.int32]
    triangle_ids: NDArray[np.int32]
    barycentrics: NDArray[np.float32]
    normals: NDArray[np.float32]
    points: NDArray[np.float32]

    def __init__(self, maps: dict[str, NDArray[Any]]) -> None:
        vars(self).update(maps)
        vars(self).pop("_is_empty", None)
        if "mask" in maps:
            self.mask = maps["mask"].view(np.bool_)

    if not TYPE_CHECKING:  # A type checker should still catch a misspelt map.

        def __getattr__(self, name: str) -> NoReturn:
            cure = "it is color[..., 3]" if name == "alpha" else "ask for it in render's `maps`"
            raise AttributeError(f"this frame has no {name!r}: {cure}")

    def overlay(self, photograph: ArrayLike, opacity: float = 1.0) -> NDArray[np.uint8]:
        """The colour over a copy of an RGB photograph of its size. The frame needs "alpha"."""
        if "color" not in vars(self) or self.color.shape[2] != 4:
            raise ValueError('frame: an overlay needs the map "alpha"')
        share = float(numbers(opacity, "opacity", ()))
        return _core.overlay(self.color, share, picture(photograph, "photograph", 3))

    def _repr_png_(self) -> bytes | None:
        """For notebooks: the colour; or else the depth, with the nearest white; or the mask."""
        maps = vars(self)
        shown = maps.get("color", maps.get("mask"))
        if "depth" in maps and "color" not in maps:
            seen = self.depth > 0
            least, most = self.depth.min(where=seen, initial=np.inf), self.depth.max()
            shown = np.zeros(seen.shape)
            shown[seen] = 1 - 0.8 * (self.depth[seen] - least) / ((most - least) or 1)
        return None if shown is None else _core.encode_png(bgra_picture(shown, "frame"))

    def __repr__(self) -> str:
        return f"<Frame with {', '.join(name for name in vars(self) if name in MAP_NAMES)}>"
