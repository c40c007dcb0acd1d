"""A calibrated camera, and poses."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import coefficients, doubles, frozen, integers, pose_matrix


def make_pose(rvec: ArrayLike, tvec: ArrayLike) -> NDArray[np.float64]:
    """The 4x4 pose for the rvec and tvec of cv2.solvePnP."""
    shapes = (3,), (3, 1), (1, 3)
    return _core.make_pose(
        doubles(rvec, "rvec", *shapes).ravel().tolist(),
        doubles(tvec, "tvec", *shapes).ravel().tolist(),
    )


def look_at(eye: ArrayLike, target: ArrayLike, up: ArrayLike = (0, 1, 0)) -> NDArray[np.float64]:
    """The pose of a camera at `eye`, with `up` upwards in its picture.

    If it looks along `up`, as from straight above, then x runs to the right.
    """
    named = {"eye": eye, "target": target, "up": up}
    return _core.look_at(np.stack([doubles(value, name, (3,)) for name, value in named.items()]))


class Camera:
    """A point lands where cv2.projectPoints puts it.

    Args:
        K: The 3x3 camera matrix. Unlike there, its skew counts.
        size: The width and height.
        distortion: OpenCV's 4, 5, 8, 12 or 14 coefficients.
        pose: 4x4 or 3x4, from the world to the camera, as cv2.solvePnP gives it. It can be
            assigned to.
        near, far: It sees only what lies between these depths, in the colour and in every map.
            They can be assigned to.
    """

    __slots__ = ("_core", "_distortion", "_is_orthographic", "_k", "_planes", "_pose", "_size")

    def __init__(
        self,
        K: ArrayLike,
        size: ArrayLike,
        distortion: ArrayLike | None = None,
        pose: ArrayLike | None = None,
        near: float | None = None,
        far: float | None = None,
    ) -> None:
        self._k = frozen(doubles(K, "K", (3, 3)))
        width, height = integers(size, "size", (2,)).tolist()
        self._size = (width, height)
        self._distortion = frozen(coefficients([] if distortion is None else distortion))
        self._is_orthographic = False
        self._place(pose_matrix(pose), near, far)

    @classmethod
    def orthographic(
        cls,
        scale: float,
        size: ArrayLike,
        pose: ArrayLike | None = None,
        near: float | None = None,
        far: float | None = None,
    ) -> Camera:
        """With `scale` pixels to a unit, and its axis through the middle of the frame.

        (x, y, z) lands at K (x, y, 1). Like any camera, it sees what has a positive z in its frame.
        """
        pixels = float(doubles(scale, "scale", ()))
        if not 0 < pixels < 1e12:
            raise ValueError("scale: give the pixels to a unit, above 0 and below 1e12")
        x, y = (integers(size, "size", (2,)) - 1) / 2
        camera = cls([[pixels, 0, x], [0, pixels, y], [0, 0, 1]], size)
        camera._is_orthographic = True
        camera._place(pose_matrix(pose), near, far)
        return camera

    @property
    def K(self) -> NDArray[np.float64]:
        """The 3x3 camera matrix."""
        return self._k

    @property
    def size(self) -> tuple[int, int]:
        """The width and height."""
        return self._size

    @property
    def distortion(self) -> NDArray[np.float64]:
        """OpenCV's coefficients; empty for none."""
        return self._distortion

    @property
    def pose(self) -> NDArray[np.float64]:
        """4x4, from the world to the camera."""
        return self._pose

    @pose.setter
    def pose(self, value: ArrayLike) -> None:
        self._place(pose_matrix(value), *self._planes)

    @property
    def near(self) -> float | None:
        """The depth before which it sees nothing; None for no such plane."""
        return self._planes[0]

    @near.setter
    def near(self, value: float | None) -> None:
        self._place(self._pose, value, self.far)

    @property
    def far(self) -> float | None:
        """The depth beyond which it sees nothing; None for no such plane."""
        return self._planes[1]

    @far.setter
    def far(self, value: float | None) -> None:
        self._place(self._pose, self.near, value)

    def project(self, points: ArrayLike) -> NDArray[np.float64]:
        """For N x 3 points of the world, N x 3 numbers: each one's pixel x and y, and its depth.

        x and y are NaN where a perspective camera has the point behind it, or the distortion
        folds over.
        """
        rows = doubles(points, "points", (None, 3), (3,))
        return self._core.project(rows).reshape(rows.shape)

    def _place(self, pose: NDArray[np.float64], near: float | None, far: float | None) -> None:
        near = None if near is None else float(doubles(near, "near", ()))
        far = None if far is None else float(doubles(far, "far", ()))
        self._core = _core.Camera(
            self._k.ravel().tolist(),
            *self._size,
            self._distortion.tolist(),
            pose,
            self._is_orthographic,
            near or 0,
            np.inf if far is None else far,
        )
        self._pose, self._planes = frozen(pose), (near, far)

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        if self._is_orthographic:
            return self.orthographic, (self._k[0, 0], self._size, self._pose, *self._planes)
        return type(self), (self._k, self._size, self._distortion, self._pose, *self._planes)

    def __repr__(self) -> str:
        if self._is_orthographic:
            return f"Camera.orthographic({self._k[0, 0]}, size={self._size})"
        return (
            f"Camera({self._k.tolist()}, size={self._size}, distortion={self._distortion.tolist()})"
        )
