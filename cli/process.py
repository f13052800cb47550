"""Settings that suit a whole process, and that a library has no right to change."""

import _thread
import gc
import io
import os
import sys
import threading
from contextlib import suppress

from ..engine import memory
from ..engine.limits import OUT_OF_MEMORY
from ..rules.support.errors import LimitError
from ..rules.support.files import Stream
from . import status, terminal

_ADDRESS_BYTES_FOR_NUMPY = 110 * 2**20
_ADDRESS_BYTES_FOR_A_THREAD = 8 * 2**20  # besides its stack
_AFTER_A_CALLBACK = 0.01  # seconds
_M_ARENA_MAX = -8
_COMPILER = ("numba", "llvmlite")


def tune() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads cost time and memory
    gc.set_threshold(400_000, 50, 100)  # search nodes form no cycles, so collecting is wasted
    if (
        sys.platform == "win32"
        and (out := sys.__stdout__)
        and out is sys.stdout
        and not out.isatty()
    ):
        buffer = io.BufferedWriter(Stream(out.fileno(), "w", closefd=False))
        sys.stdout = io.TextIOWrapper(buffer, out.encoding, line_buffering=out.write_through)
    for stream in (sys.stdout, sys.stderr):
        with suppress(AttributeError):
            stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    if memory.address_room() < sys.maxsize:
        _adapt_to_ulimit()
    report = sys.unraisablehook

    def unraisable(event: "sys.UnraisableHookArgs") -> None:
        """Ctrl-C inside one of the compiler's callbacks would be ignored, so it is sent again."""
        if isinstance(event.exc_value, KeyboardInterrupt):
            threading.Timer(_AFTER_A_CALLBACK, _thread.interrupt_main).start()
        else:
            report(event)

    sys.unraisablehook = unraisable


def has_room_for_a_thread() -> bool:
    """Python has only a plain RuntimeError for a thread that `ulimit -v` keeps from starting."""
    if (room := memory.address_room()) == sys.maxsize or sys.platform == "win32":
        return True
    import resource

    stack = max(resource.getrlimit(resource.RLIMIT_STACK)[0], _ADDRESS_BYTES_FOR_A_THREAD)
    return room >= stack + _ADDRESS_BYTES_FOR_A_THREAD


def leave_if_compiling(interrupt: KeyboardInterrupt) -> None:
    """Ctrl-C can leave LLVM's objects half freed, and then Python would crash as it exits."""
    import traceback

    frames = traceback.walk_tb(interrupt.__traceback__)
    if any(frame.f_globals.get("__name__", "").startswith(_COMPILER) for frame, _ in frames):
        terminal.note("Interrupted.")
        os._exit(status.INTERRUPTED)


class _NumpyGuard:
    """Without room for its buffers, NumPy's import ends the process, and cannot be caught."""

    def find_spec(self, name: str, *_: object) -> None:
        if name == "numpy" and memory.address_room() < _ADDRESS_BYTES_FOR_NUMPY:
            raise LimitError(f"{OUT_OF_MEMORY}: ulimit -v leaves no room to load NumPy")


def _adapt_to_ulimit() -> None:
    import ctypes

    sys.meta_path.insert(0, _NumpyGuard())
    # glibc would reserve 64 MB for each thread's heap, here and in the processes that we start.
    os.environ["MALLOC_ARENA_MAX"] = "1"
    with suppress(AttributeError):
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
