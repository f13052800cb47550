"""Limits on nodes, time and memory, and the running account of one search against them."""

import math
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from ..rules.support.errors import LimitError, OptionError
from . import memory
from .outcome import Ending
from .progress import SILENT, Progress

OUT_OF_MEMORY = "ran out of memory"

_PATIENCE_SECONDS = 10
_SLICE_SECONDS = 0.015
_SHORTEST_SLICE = 128  # visits


class Stopped(LimitError):
    """Work has reached one of its Limits."""

    def __init__(self, reason: str, ending: Ending = Ending.MEMORY_LIMIT) -> None:
        super().__init__(reason)
        self.ending = ending

    @staticmethod
    def cause(error: "Stopped | MemoryError") -> tuple[Ending, str]:
        stopped = error if isinstance(error, Stopped) else Stopped(OUT_OF_MEMORY)
        return stopped.ending, str(stopped)


def whole_number(value: Any, name: str, least: int = 1) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__") or value < least:
        raise OptionError(f"{name} must be a whole number from {least}, not {value!r}")
    return min(int(value), sys.maxsize // 4)


def positive_number(value: Any, name: str) -> float:
    try:
        if 0 < value < math.inf:
            return float(value)
    except (TypeError, OverflowError):
        pass
    raise OptionError(f"{name} must be a number above 0, not {value!r}")


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def thread_count(wanted: Any, name: str = "the number of threads") -> int:
    """All cores by default. Many times more would only take up memory."""
    return core_count() if wanted is None else min(whole_number(wanted, name), 4 * core_count())


@dataclass(frozen=True)
class Limits:
    nodes: int = sys.maxsize // 4
    seconds: float = math.inf
    memory: int | None = None  # bytes, for the whole process; None is the default share

    @classmethod
    def of(
        cls, nodes: int | None = None, seconds: float | None = None, size: int | str | None = None
    ) -> "Limits":
        """Limits from what a user gave, checked."""
        return cls(
            cls.nodes if nodes is None else whole_number(nodes, "the node limit"),
            cls.seconds if seconds is None else positive_number(seconds, "the time limit"),
            None if size is None else memory.parse_bytes(size),
        )

    def out_of_nodes(self) -> Stopped:
        return Stopped(f"reached the limit of {self.nodes:,} visited nodes", Ending.NODE_LIMIT)

    def out_of_time(self) -> Stopped:
        return Stopped(f"reached the time limit of {self.seconds:g} seconds", Ending.TIME_LIMIT)

    def memory_limit(self) -> int:
        return self.memory or memory.default_limit()

    def memory_left(self) -> int:
        return min(self.memory_limit() - memory.in_use(), memory.address_room())

    def afford(self, size: int, tables: str, way_out: str) -> None:
        """Refuse, before starting, to build tables that would not fit."""
        if size > self.memory_left():
            limit, more = map(memory.format_bytes, (self.memory_limit(), size))
            raise Stopped(
                f"{OUT_OF_MEMORY} at the limit of {limit}: {tables} take {more} more to build. "
                f"Raise --max-memory, or {way_out}"
            )


class Budget:
    """A search calls this now and then. Past a limit it raises Stopped."""

    def __init__(
        self, limits: Limits, activity: str, progress: Progress = SILENT, way_out: str = ""
    ) -> None:
        """`way_out` is said once, if the search turns out to be long."""
        self._way_out = way_out
        self.limits = limits
        self._activity = activity
        self.progress = progress
        self._began = time.perf_counter()
        self._visits_a_second = 0.0

    def restart(self) -> None:
        """For a search that begins again on another engine."""
        self._began = time.perf_counter()

    def elapsed(self) -> float:
        return time.perf_counter() - self._began

    @contextmanager
    def preparing(self) -> Iterator[None]:
        """Stops the clock, for work such as compiling that later searches will not repeat."""
        before = self.elapsed()
        try:
            yield
        finally:
            self._began = time.perf_counter() - before

    def check(self, visited: int, lower_bound: float | None = None) -> None:
        """Called before one more visit."""
        if visited >= self.limits.nodes:
            raise self.limits.out_of_nodes()
        if self.elapsed() >= self.limits.seconds:
            raise self.limits.out_of_time()
        self._keep_pace(visited, self.elapsed())
        proven = "" if lower_bound is None else f", cost at least {lower_bound}"
        counted = f": {visited:,} nodes visited" if visited else ""
        if self._way_out and self.elapsed() > _PATIENCE_SECONDS:
            self.progress.note(f"Still searching{counted}{proven}. {self._way_out}")
            self._way_out = ""
        self.progress.update(f"{self._activity}{counted}{proven}")

    def slice(self, most: int) -> int:
        """The visits to make before the next check: under a time limit, a moment's worth."""
        if self.limits.seconds == math.inf:
            return most
        return min(most, _SHORTEST_SLICE + int(self._visits_a_second * _SLICE_SECONDS))

    def _keep_pace(self, visited: int, seconds: float) -> None:
        self._visits_a_second = visited / max(seconds, _SLICE_SECONDS / 10)

    def reserve(self, size: int) -> None:
        """Called before taking `size` more bytes."""
        if size > self.limits.memory_left():
            limit = memory.format_bytes(self.limits.memory_limit())
            raise Stopped(f"{OUT_OF_MEMORY} at the limit of {limit}")
