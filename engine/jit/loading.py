"""Imports what kernels need when it is first needed, or says why they cannot be used."""

import os
import threading
from importlib.util import find_spec

from ...rules.support import cache
from .. import memory
from ..limits import Limits
from ..progress import Progress
from . import Unavailable

_RESIDENT_BYTES = 170 * 2**20  # NumPy, Numba and a compilation
_ADDRESS_BYTES = 600 * 2**20  # LLVM aborts the process if it cannot map what it wants

# The Python engine generates about this many nodes in the time that loading the kernels takes.
WORTH_NODES = 70_000

_importing = threading.Lock()
_loaded = threading.Event()  # sys.modules also holds an import that has only begun, and may fail

is_loaded = _loaded.is_set


def load(limits: Limits, progress: Progress) -> None:
    if is_loaded():
        return
    if limits.memory_left() < _RESIDENT_BYTES or memory.address_room() < _ADDRESS_BYTES:
        raise Unavailable("Numba does not fit in the memory limit")
    progress.update("Loading the compiled engine")
    try:
        with _importing:
            from . import compiler  # noqa: F401

            if not _has_compiled():  # better to learn now than in mid-search whether Numba works
                from . import codegen  # noqa: F401
    except Exception as error:  # a broken install fails in many ways
        raise Unavailable(f"Numba could not be loaded ({error})") from error
    _loaded.set()


def _has_compiled() -> bool:
    """Whether the kernels that are wanted are likely to be in the cache."""
    enabled = find_spec("numba") and "NUMBA_DISABLE_JIT" not in os.environ
    return bool(enabled and any((cache.folder() / "kernels").glob("*.kernel")))
