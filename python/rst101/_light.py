"""A light of one's own."""

from __future__ import annotations

from numpy.typing import ArrayLike

from . import _core
from ._arrays import doubles


class Light:
    """One white light in the camera's frame, in place of the built-in ones.

    A surface shows its colour times min(1, ambient + strength max(0, n.l)), at any distance.

    Args:
        direction: The way that it shines. The default is the way that the camera looks.
        position: Where it is, in place of a direction.
        ambient: The share that reaches every side, from 0 to 1.
        strength: What it adds where it falls square-on. The default is 1 - ambient.
    """

    __slots__ = ("_arguments", "_core")

    def __init__(
        self,
        direction: ArrayLike | None = None,
        position: ArrayLike | None = None,
        ambient: float = 0.2,
        strength: float | None = None,
    ) -> None:
        if direction is not None and position is not None:
            raise ValueError("light: give a direction or a position, and not both")
        name, given = ("direction", direction) if position is None else ("position", position)
        vector = doubles((0, 0, 1) if given is None else given, name, (3,))
        share = float(doubles(ambient, "ambient", ()))
        gain = None if strength is None else float(doubles(strength, "strength", ()))
        self._core = _core.Light(vector, position is not None, share, gain)
        own = tuple(vector.tolist())
        self._arguments = (own, None, share, gain) if position is None else (None, own, share, gain)

    def __reduce__(self) -> tuple[type[Light], tuple[object, ...]]:
        return type(self), self._arguments

    def __repr__(self) -> str:
        return "Light(direction={}, position={}, ambient={}, strength={})".format(*self._arguments)
