"""Cameras from COLMAP's text files and from NeRF's transforms.json."""

from __future__ import annotations

from typing import Any

import numpy as np

import rst101


def _matrix(fx: float, fy: float, cx: float, cy: float) -> list[list[float]]:
    """Both have their pixel centres at +0.5."""
    return [[fx, 0, cx - 0.5], [0, fy, cy - 0.5], [0, 0, 1]]


def from_colmap(camera_line: str, image_line: str) -> rst101.Camera:
    """From a line of cameras.txt, and the first of an image's two in images.txt."""
    _, model, width, height, *words = camera_line.split()
    numbers = [float(word) for word in words]
    if model in ("SIMPLE_PINHOLE", "SIMPLE_RADIAL", "RADIAL"):
        numbers.insert(0, numbers[0])  # One focal length serves for both.
    elif model not in ("PINHOLE", "OPENCV", "FULL_OPENCV"):
        raise ValueError(f"the lens model {model} is not known")
    fx, fy, cx, cy, *distortion = numbers

    w, x, y, z, *tvec = map(float, image_line.split()[1:8])
    sine = float(np.linalg.norm([x, y, z]))
    rvec = np.array([x, y, z]) * (2 * np.arctan2(sine, w) / sine if sine else 0)
    return rst101.Camera(
        _matrix(fx, fy, cx, cy),
        (int(width), int(height)),
        distortion + [0] * (8 - len(distortion)),
        rst101.make_pose(rvec, tvec),
    )


def from_nerf(
    transforms: dict[str, Any], index: int, size: tuple[int, int], original_world: bool = True
) -> rst101.Camera:
    """For one of the frames, whose picture has this size.

    nerfstudio turns COLMAP's world, and notes that as `applied_transform`. The camera is in the
    original world, as COLMAP's meshes are. Give `original_world=False` for a model that is in the
    turned one, as the sparse_pc.ply beside the file is.
    """
    own = transforms | transforms["frames"][index]
    names = ("k1", "k2", "k3", "k4", "p1", "p2")  # nerfstudio's order is not OpenCV's.
    k1, k2, k3, k4, p1, p2 = own.get("distortion_params", [own.get(name, 0) for name in names])
    model = own.get("camera_model", "OPENCV")
    if own.get("is_fisheye") or k4 or model not in ("OPENCV", "PINHOLE", "SIMPLE_PINHOLE"):
        raise ValueError("the lens model is not known")
    across = size[0] / own.get("w", size[0])
    down = size[1] / own["h"] if "h" in own else across
    fx = own["fl_x"] * across if "fl_x" in own else size[0] / 2 / np.tan(own["camera_angle_x"] / 2)
    fy = own["fl_y"] * down if "fl_y" in own else fx
    cx, cy = (own["cx"] * across, own["cy"] * down) if "cx" in own else np.divide(size, 2)

    # Its matrix takes the camera to the world, in OpenGL's axes.
    to_world, applied = np.eye(4), np.eye(4)
    to_world[:3] = own["transform_matrix"][:3]
    if original_world:
        to_world[:3, 3] /= own.get("applied_scale", 1)
        applied[:3] = own.get("applied_transform", applied)[:3]
    pose = np.diag([1, -1, -1, 1]) @ np.linalg.inv(to_world) @ applied
    return rst101.Camera(_matrix(fx, fy, cx, cy), size, [k1, k2, p1, p2, k3], pose)
