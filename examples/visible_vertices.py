"""Which of an object's vertices a camera sees."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

import rst101


def visible_vertices(
    scene: rst101.Scene, camera: rst101.Camera, obj: rst101.Object
) -> NDArray[np.bool_]:
    """One for each vertex, to within a pixel."""
    projected = camera.project(obj.vertices @ obj.pose[:3, :3].T + obj.pose[:3, 3])
    pixels, z = np.rint(projected[:, :2]), projected[:, 2]
    visible: NDArray[np.bool_] = np.all((pixels >= 0) & (pixels < camera.size), axis=1)
    visible &= (z > (camera.near or 0)) & (z < (camera.far or np.inf))
    x, y = pixels[visible].astype(int).T
    # A vertex lies between pixels' centres, so it is hidden only if all those round it are nearer.
    depth = np.pad(scene.render(camera, "depth").depth, 1, mode="edge")
    depth[depth == 0] = np.inf
    farthest = np.max([depth[y + i, x + j] for i in range(3) for j in range(3)], axis=0)
    visible[visible] = z[visible] <= farthest * (1 + 1 / camera.K[0, 0])
    return visible
