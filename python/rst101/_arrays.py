"""Turns what users pass into the arrays that the library takes, or says what is wrong with it."""

from __future__ import annotations

from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Number = TypeVar("Number", bound=np.generic)


def numbers(value: ArrayLike, name: str, *shapes: tuple[int | None, ...]) -> NDArray[Any]:
    """An array of real numbers with one of the shapes, in which None is any length."""
    try:
        array = np.asarray(value)
    except ValueError as error:
        raise ValueError(f"{name}: its rows differ in length") from error
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name}: it must hold real numbers, not {array.dtype}")
    for shape in shapes:
        if len(shape) == array.ndim and all(
            n in (None, array.shape[i]) for i, n in enumerate(shape)
        ):
            return array
    wanted = " or ".join(str(shape).replace("None", "N") for shape in shapes)
    raise ValueError(f"{name}: its shape must be {wanted}, not {array.shape}")


def doubles(value: ArrayLike, name: str, *shapes: tuple[int | None, ...]) -> NDArray[np.float64]:
    """Those numbers, in a new array."""
    return np.array(numbers(value, name, *shapes), dtype=np.float64, order="C")


def integers(value: ArrayLike, name: str, *shapes: tuple[int | None, ...]) -> NDArray[np.int32]:
    """Those numbers, which must be whole and not negative."""
    array = numbers(value, name, *shapes)
    if array.dtype.kind == "b" or not np.all(array == np.floor(array)):
        raise ValueError(f"{name}: it must hold whole numbers")
    if array.size and not (array.min() >= 0 and float(array.max()) < 2**31):
        raise ValueError(f"{name}: its values from {array.min()} to {array.max()} are out of range")
    return array.astype(np.int32)


def coefficients(value: ArrayLike) -> NDArray[np.float64]:
    """A lens's distortion, from a list or from OpenCV's row or column."""
    return doubles(value, "distortion", (None,), (1, None), (None, 1)).ravel()


def pose_matrix(value: ArrayLike | None, name: str = "pose") -> NDArray[np.float64]:
    """A 4x4 matrix, from that or its first three rows; the identity for None."""
    return np.eye(4) if value is None else with_last_row(doubles(value, name, (4, 4), (3, 4)))


def with_last_row(poses: NDArray[np.float64]) -> NDArray[np.float64]:
    """Completes matrices of 3x4."""
    whole = np.zeros((*poses.shape[:-2], 4, 4))
    whole[..., 3, 3] = 1
    whole[..., : poses.shape[-2], :] = poses
    return whole


def color_values(
    value: ArrayLike, name: str, *shapes: tuple[int | None, ...]
) -> NDArray[np.float64]:
    """Channels from 0 to 255. Floats run to 1, unless one reaches 2."""
    array = numbers(value, name, *shapes)
    is_float = array.dtype.kind in "bf"
    if (
        not is_float
        and array.dtype != np.uint8
        and array.min(initial=0) == 0 < array.max(initial=0) == 1
    ):
        first = array.reshape(-1, array.shape[-1])[0, :3].tolist()
        raise ValueError(
            f"{name}: whole numbers that are all 0 or 1 are ambiguous. For full colours write "
            f"floats such as {tuple(map(float, first))}, or {tuple(255 * n for n in first)}; "
            "for nearly black, give an array of uint8"
        )
    scale = 255 if is_float and array.max(initial=0) < 2 else 1
    values = array.astype(np.float64) * scale
    # A filter can take floats a little past their range.
    least, most = (-64, max(320, 2 * scale)) if is_float else (0, 255)
    if values.size and not (values.min() >= least and values.max() <= most):
        raise ValueError(f"{name}: colours run from 0 to 255, or as floats from 0 to 1")
    if is_float and scale == 1 and np.sum((array > 0.01) & (array < 1)) > np.sum(array >= 2):
        raise ValueError(f"{name}: most of it runs to 1, but some to {array.max():g}; clip it")
    result: NDArray[np.float64] = np.clip(values, 0, 255)
    return result


def alpha_values(rgba: NDArray[Any], name: str) -> NDArray[np.float64]:
    """The fourth channel, from 0 to 1. Floats run to 1 unless one reaches 2, whatever RGB does."""
    alphas = rgba[..., 3]
    if rgba.dtype.kind in "iu" and rgba.dtype != np.uint8 and alphas.max(initial=0) == 1:
        raise ValueError(f"{name}: an alpha of 1 is ambiguous. For solid, write 255 or 1.0")
    return color_values(alphas[..., None], name, (*alphas.shape, 1))[..., 0] / 255


def picture(value: ArrayLike, name: str, channels: int) -> NDArray[np.uint8]:
    """Grey, RGB or RGBA, as RGB or RGBA of 8 bits."""
    shapes = [(None, None), (None, None, 1), (None, None, 3), (None, None, 4)]
    array = numbers(value, name, *shapes)
    if not all(1 <= side <= 16384 for side in array.shape[:2]):
        raise ValueError(f"{name}: each side must be from 1 to 16384, not {array.shape[:2]}")
    array = np.atleast_3d(array)[..., :channels]
    if array.dtype != np.uint8:
        array = np.rint(color_values(array, name, *shapes))
    result = np.full((*array.shape[:2], channels), 255, np.uint8)
    result[..., : max(array.shape[2], 3)] = array
    return result


def bgra_picture(value: ArrayLike | None, name: str) -> NDArray[np.uint8]:
    """As the library takes a texture; empty for None."""
    return np.empty(0, np.uint8) if value is None else picture(value, name, 4)[..., [2, 1, 0, 3]]


def frozen(array: NDArray[Number]) -> NDArray[Number]:
    """Read-only, as changing a copy in place would silently do nothing."""
    array.flags.writeable = False
    return array
