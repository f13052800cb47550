"""Imports what kernels need when it is first needed, or says why they cannot be used."""

import threading

from .. import memory
from ..limits import Limits
from ..progress import Progress
from . import Unavailable, cached_kernels

_RESIDENT_BYTES = 170 * 2**20  # NumPy, Numba and a compilation
_ADDRESS_BYTES = 600 * 2**20  # LLVM aborts the process if it cannot map what it wants

# The Python engine generates about this many nodes in the time that loading the kernels takes.
_WORTH_LOADING = 25_000
_WORTH_COMPILING = 70_000  # that takes seconds, which no 8-puzzle's A* should wait for

_importing = threading.Lock()
_loaded = threading.Event()  # sys.modules also holds an import that has only begun, and may fail

is_loaded = _loaded.is_set


def worth_nodes() -> int:
    return _WORTH_LOADING if cached_kernels() else _WORTH_COMPILING


def load(limits: Limits, progress: Progress) -> None:
    if is_loaded():
        return
    if limits.memory_left() < _RESIDENT_BYTES or memory.address_room() < _ADDRESS_BYTES:
        raise Unavailable("Numba does not fit in the memory limit")
    progress.update("Loading the compiled engine")
    try:
        with _importing:
            from . import compiler

            if not compiler.has_compiled():  # callers plan by whether Numba works
                from . import codegen  # noqa: F401
    except Exception as error:  # a broken install fails in many ways
        raise Unavailable(f"Numba could not be loaded ({error})") from error
    _loaded.set()
