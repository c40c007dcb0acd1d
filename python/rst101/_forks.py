"""A fork copies no threads, so the child must not depend on any."""

from __future__ import annotations

import os
import threading
import weakref
from contextlib import ExitStack

from . import _core

_locks: weakref.WeakSet[threading.RLock] = weakref.WeakSet()
_listing = threading.RLock()
_held: list[ExitStack] = []


def fork_safe_lock() -> threading.RLock:
    """A lock that a fork waits for, so that the child finds what it guards whole and free."""
    lock = threading.RLock()
    with _listing:
        _locks.add(lock)
    return lock


def _hold_all() -> None:
    stack = ExitStack()
    stack.enter_context(_listing)
    _held.append(stack)
    for lock in _locks:
        stack.enter_context(lock)


def _release_all() -> None:
    _held.pop().close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_hold_all, after_in_parent=_release_all, after_in_child=_release_all)
    # OpenCV's OpenMP build would wait for its threads for ever.
    os.register_at_fork(after_in_child=_core.use_one_thread)
