"""Reads models, calibrations and poses.

What is passed over, such as a missing texture, is a UserWarning. Each reader raises OSError if
there is no such file, and ValueError if it cannot be read truly.
"""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable
from typing import TypeVar, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import coefficients, integers
from ._camera import Camera
from ._forks import fork_safe_lock
from ._mesh import Mesh, mesh_of

FileName = Union[str, bytes, "os.PathLike[str]", "os.PathLike[bytes]"]
Loaded = TypeVar("Loaded")


def load_mesh(path: FileName, assets: FileName | None = None) -> Mesh:
    """Reads OBJ, PLY, STL, OFF, glTF, GLB, FBX, Collada, 3DS or 3MF, as far as the build can.

    A model's files are read only from its own folder and below. Materials and pictures may also
    come from a neighbour that is meant for them, such as ../textures. `assets` is a further folder
    that may be read, and is searched.
    """
    folder = b"" if assets is None else _encoded(assets, "assets")
    return mesh_of(_read(path, lambda name: _core.load_mesh(name, folder)))


def load_camera(
    path: FileName,
    *,
    name: str = "",
    size: ArrayLike | None = None,
    distortion: ArrayLike | None = None,
) -> Camera:
    """Reads a calibration in YAML, JSON or OpenCV's XML.

    Args:
        name: Which camera of a file that has several, such as "cam0". The error lists them.
        size: The width and height, for a file that gives none.
        distortion: Coefficients in place of the file's.
    """
    if not isinstance(name, str):
        raise TypeError(f"name: it must be a string, not {type(name).__name__}")
    given = None if distortion is None else coefficients(distortion).tolist()
    matrix, own_size, lens = _read(path, lambda file: _core.load_camera(file, given, name))
    chosen = own_size if size is None else tuple(integers(size, "size", (2,)).tolist())
    if chosen == (0, 0):
        raise ValueError(f"size: {os.fsdecode(path)} gives none, so give (width, height)")
    if own_size not in ((0, 0), chosen):
        raise ValueError(f"size: {os.fsdecode(path)} was calibrated at {own_size}, not {chosen}")
    return Camera(np.reshape(matrix, (3, 3)), chosen, lens)


def load_poses(path: FileName) -> NDArray[np.float64]:
    """Reads N x 4 x 4 camera poses from a text file: rvecs and tvecs, or matrices by rows."""
    return _read(path, _core.load_poses).reshape(-1, 4, 4)


def _encoded(path: FileName, name: str) -> bytes:
    if not isinstance(path, (str, bytes, os.PathLike)):
        raise TypeError(f"{name}: it must be a string or a path, not {type(path).__name__}")
    return os.fsencode(path)


def _read(path: FileName, read: Callable[[bytes], tuple[Loaded | None, list[bytes]]]) -> Loaded:
    name = _encoded(path, "path")
    os.stat(path)
    with fork_safe_lock():  # The libraries under a reader have locks of their own.
        loaded, lines = read(name)
    if loaded is None:
        raise ValueError(lines[0].decode(errors="replace"))
    for line in lines:
        warnings.warn(line.decode(errors="replace"), stacklevel=3)
    return loaded
