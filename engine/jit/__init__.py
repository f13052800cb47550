"""Turning Python functions into kernels: the only place that touches Numba's internals."""

from contextlib import suppress

from ...rules.support import cache


class Unavailable(Exception):
    """Why compiled code cannot serve, worded to follow "because"."""


def cached_kernels(name: str = "*") -> bool:
    """Whether the cache has any whose name matches."""
    with suppress(OSError):
        return any((cache.folder() / "kernels").glob(f"{name}.kernel"))
    return False
